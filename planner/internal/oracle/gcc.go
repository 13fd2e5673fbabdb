package oracle

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/compilers"
)

// GCC shows its device jobs only in a real link, so its lines name real sources.
var gcc = Family{
	Name:   "gcc",
	Banner: regexp.MustCompile(`gcc\S* \(.*\) (\d+)\.\S+`),
	Ask:    askGCC,
	Differ: differFromGCC,
	Pools:  []Pool{{"targets", drawGCCTargets}, {"options", drawGCCOptions}},
}

var (
	deviceJob  = regexp.MustCompile(`accel/[\w-]+/(lto1|as)$`)
	deviceLink = regexp.MustCompile(`^\S*(accel/[\w-]+/ld) `) // its words show only if the line gives it -Wl,-v
	gccMessage = regexp.MustCompile(`^[\w +.-]+: (?:fatal )?(error|warning): (.*?)(; did you mean .*| in /usr/.*)?$`)
	// After such an error the link ends for want of a library, or in a tool that is not GCC.
	gccMachine = regexp.MustCompile(`^ld: |without library support|returned \d+ exit status|lto-wrapper failed`)
)

// cutShort ends the answer of a link that failed through no fault of its line.
const cutShort = "cut short\n"

// askGCC returns the first error, or else the driver's warnings and each device's lto1 and as, and ld if it shows.
func askGCC(s *Sandbox, args []string) (string, error) {
	run, err := s.Run(append([]string{"-v"}, args...)...)
	if err != nil || run.Crashed() {
		return Crashed, err
	}
	var answer strings.Builder
	for line := range strings.Lines(colour.ReplaceAllString(run.Output, "")) {
		words, message := strings.Fields(line), gccMessage.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		switch {
		case strings.HasPrefix(line, " /") && deviceJob.MatchString(words[0]):
			answer.WriteString(gccJob(words) + "\n")
		case deviceLink.MatchString(line):
			answer.WriteString(gccLink(line) + "\n")
		case message == nil || gccMachine.MatchString(line):
		case message[1] == "error":
			return "error: " + message[2] + "\n", nil
		case strings.HasPrefix(line, "gcc"):
			answer.WriteString("warning: " + message[2] + "\n")
		}
	}
	if run.Status != 0 {
		answer.WriteString(cutShort)
	}
	return answer.String(), nil
}

// gccJob returns a device job without its files and what -v adds. Of a repeated
// word the last is kept, and the order only among words that set the same thing.
func gccJob(argv []string) string {
	var words []string
	for i, word := range argv[1:] {
		isValue := slices.Contains([]string{"-o", "-dumpbase"}, argv[i])
		if !isValue && strings.HasPrefix(word, "-") && !slices.Contains([]string{"-o", "-dumpbase", "-quiet", "-v", "-version"}, word) {
			words = append(slices.DeleteFunc(words, func(old string) bool { return old == word }), word)
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(settingOf(a), settingOf(b)) })
	return strings.Join(append([]string{deviceJob.FindString(argv[0])}, words...), " ")
}

// gccLink returns a device's linker with its libraries, each where it first stands.
func gccLink(line string) string {
	words := []string{deviceLink.FindStringSubmatch(line)[1]}
	for word := range strings.FieldsSeq(line) {
		if strings.HasPrefix(word, "-l") && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func settingOf(word string) string {
	if strings.HasPrefix(word, "-O") {
		return "-O"
	}
	name, _, _ := strings.Cut(word, "=")
	return strings.Replace(name, "no-", "", 1)
}

func differFromGCC(answer string, ours *compilers.Result) string {
	var real, planned []string
	for line := range strings.Lines(answer) {
		if strings.HasPrefix(line, "accel/") {
			real = append(real, strings.TrimSpace(line))
		}
	}
	for _, j := range ours.Jobs {
		if deviceJob.MatchString(j.Tool()) {
			planned = append(planned, gccJob(j.Argv()))
		} else if line := strings.Join(j.Argv(), " "); deviceLink.MatchString(line) && slices.Contains(j.Argv(), "-v") {
			planned = append(planned, gccLink(line))
		}
	}
	if strings.HasSuffix(answer, cutShort) {
		planned = planned[:min(len(real), len(planned))]
	}
	return differ("jobs", real, planned)
}
