package dryrun

import (
	"regexp"
	"strings"
	"sync"
)

func (r *reader) readBanner(line string) {
	if name, major := bannerOf(line); name != "" {
		// A log may show other compilers' versions; the one that counts comes just before the jobs.
		if len(r.Jobs) == 0 || r.Release == "" {
			r.Release = name + "-" + major
		}
	} else if _, folder, ok := strings.Cut(line, "InstalledDir: "); ok && (len(r.Jobs) == 0 || r.Folder == "") {
		r.Folder = strings.TrimSpace(folder)
	}
}

// banners are the words before a version, and the compiler that prints them.
var banners = [...]struct{ words, name string }{{"clang version ", "clang"}, {"flang version ", "flang"}, {"flang-new version ", "flang"}}

// bannerOf returns the compiler and the major version that a line announces, or "".
func bannerOf(line string) (name, major string) {
	for _, b := range &banners {
		if _, version, ok := strings.Cut(line, b.words); ok {
			major, _, _ = strings.Cut(version, ".")
			return b.name, major
		}
	}
	return "", ""
}

// readDiagnostic reads a line such as "clang: error: no input files" or "nvcc fatal   : …".
func (r *reader) readDiagnostic(line string) {
	if strings.Contains(line, "[0m") {
		line = colourRemnants().ReplaceAllString(line, "")
	}
	if text, ok := r.diagnostic(line, "fatal error: ", "error: ", "nvcc fatal   : ", "nvcc error   : ", "fatal   : "); ok {
		r.Errors = append(r.Errors, Message{r.line, text})
	} else if text, ok := r.diagnostic(line, "warning: ", "nvcc warning : "); ok {
		r.Warnings = append(r.Warnings, Message{r.line, text})
	}
}

// colourRemnants matches a colour whose escape character was spelled out or lost in copying.
var colourRemnants = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\^\[|ESC|#033|\\033|\\e|\\x1b|\\u001b|[\x{241b}\x{fffd}])?\[[0-9;]+m`)
})

// diagnostic returns what follows a severity, before which only a prefix and a
// program's name may stand.
func (r *reader) diagnostic(line string, severities ...string) (string, bool) {
	for _, severity := range severities {
		before, text, ok := strings.Cut(line, severity)
		if !ok {
			continue
		}
		before = strings.TrimSuffix(before, ": ")
		start := strings.LastIndexAny(before, " \t") + 1
		prefix, program := before[:start], before[start:]
		// Clang speaks before it lists, so what follows the jobs is another program's unless it has a compiler's name.
		mayBeDrivers := len(r.Jobs) == 0 || strings.HasSuffix(severity, " : ") || strings.HasSuffix(program, "cc") || strings.HasSuffix(program, "++")
		if r.isPrefix(prefix) && mayBeDrivers || strings.HasPrefix(severity, "nvcc") || isDriver(program) {
			return strings.TrimSpace(text), true
		}
	}
	return "", false
}

func isDriver(program string) bool {
	return strings.Contains(program, "clang") || strings.Contains(program, "flang") || strings.Contains(program, "offdrv")
}
