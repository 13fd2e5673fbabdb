package diff

import (
	"fmt"
	"slices"
	"strings"
)

// readListing picks the jobs and the banner out of what -### printed. Warnings,
// "(in-process)" and whatever else a log holds are passed over.
func readListing(name, text string) (*Side, error) {
	s := &Side{Name: name}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, `"`) {
			argv, ok := unquote(line)
			if !ok && strings.HasPrefix(line, `"version":`) {
				return nil, fmt.Errorf("%s: damaged plan: something stands before the '{' that opens the JSON", name)
			} else if !ok {
				return nil, fmt.Errorf("%s:%d: damaged listing: a job is cut short or wrapped, or has words without quotes", name, number)
			}
			s.jobs = append(s.jobs, argv)
			s.Real = s.Real || slices.Contains(argv, "-resource-dir")
		} else if message, ok := errorIn(line); ok {
			return nil, fmt.Errorf("%s:%d: the saved command was refused: %s", name, number, message)
		} else {
			s.readBanner(line)
		}
	}
	if len(s.jobs) == 0 {
		return nil, fmt.Errorf("%s: neither a JSON plan nor a listing with jobs; save Clang's with 'clang -### ARGS 2> FILE'", name)
	}
	return s, nil
}

// errorIn returns the message of a line such as "clang: error: no input files".
func errorIn(line string) (string, bool) {
	program, message, ok := strings.Cut(line, "error: ")
	program = strings.TrimSuffix(strings.TrimSuffix(program, "fatal "), ": ")
	return message, ok && !strings.Contains(program, " ")
}

func (s *Side) readBanner(line string) {
	if _, version, ok := strings.Cut(line, "clang version "); ok {
		major, _, _ := strings.Cut(version, ".")
		s.Release, s.Real = "clang-"+major, true
	} else if dir, ok := strings.CutPrefix(line, "InstalledDir: "); ok {
		s.installedDir = dir
	}
}

// unquote returns the words of a job. Each is in double quotes, inside which a
// backslash comes before a quote, a dollar or a backslash.
func unquote(line string) (words []string, ok bool) {
	var word []byte
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			if quoted = !quoted; !quoted {
				words, word = append(words, string(word)), word[:0]
			}
		case !quoted && c != ' ' && c != '\t':
			return nil, false
		case c == '\\' && i+1 < len(line) && strings.IndexByte(`"$\`, line[i+1]) >= 0:
			i++
			word = append(word, line[i])
		case quoted:
			word = append(word, c)
		}
	}
	return words, !quoted
}
