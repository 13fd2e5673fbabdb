package oracle

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/compilers"
	"github.com/offdrv/offdrv/planner/internal/dryrun"
)

var nvcc = Family{
	Name:    "nvcc",
	Banner:  regexp.MustCompile(`Cuda compilation tools, release (\d+\.\d+), V\S+`),
	Prepare: prepareNVCC,
	Ask:     askNVCC,
	Machine: regexp.MustCompile(`^Failed to preprocess host compiler properties`),
	Differ:  differFromNVCC,
	Pools:   []Pool{{"pipelines", drawNVCCPipeline}, {"options", drawNVCCOptions}, {"tile", drawNVCCTile}},
}

func prepareNVCC(s *Sandbox) error {
	s.First = []string{"--dryrun"}
	s.Hidden = append(s.Hidden, filepath.Dir(filepath.Dir(s.Program)), cuda)
	return nil
}

var (
	assignment = regexp.MustCompile(`(?m)^#\$ ([A-Z]|_[A-GI-Z])[A-Z_]*=.*\n`)
	processID  = regexp.MustCompile(`tmpxft_[0-9a-f]+_`)
	nvccTemp   = regexp.MustCompile(`(/tmp/)?tmpxft_[0-9a-f_-]*_`)
)

// askNVCC returns the dry run, without the variables that describe the machine. _HERE_ stays, since it marks a real log.
func askNVCC(s *Sandbox, args []string) (string, error) {
	run, err := s.Run(args...)
	if err != nil || run.Crashed() {
		return Crashed, err
	}
	return processID.ReplaceAllString(assignment.ReplaceAllString(run.Output, ""), "tmpxft_0_"), nil
}

// differFromNVCC finds missing words as diff does. Since diff lets the order
// pass where it has no meaning, it also wants each job's words in nvcc's order.
func differFromNVCC(answer string, ours *compilers.Result) string {
	real := dryrun.Parse(answer).Jobs
	var want, got []string
	for _, argv := range real {
		want = append(want, path.Base(argv[0]))
	}
	for _, j := range ours.Jobs {
		got = append(got, path.Base(j.Tool()))
	}
	if report := differ("tools", want, got); report != "" || len(real) == 0 {
		return report
	}
	for i, j := range ours.Jobs {
		if word, ok := firstAstray(j.Argv()[1:], real[i][1:]); ok {
			return differ("words from "+word, []string{strings.Join(real[i], " ")}, []string{strings.Join(j.Argv(), " ")})
		}
	}
	return differAsDiff(answer, ours)
}

// firstAstray returns the first of our words that does not follow the one before it among the real ones.
func firstAstray(ours, real []string) (string, bool) {
	for _, word := range ours {
		plain := nvccTemp.ReplaceAllString(strings.Replace(word, "<cuda>", cuda, 1), "")
		i := slices.IndexFunc(real, func(other string) bool { return nvccTemp.ReplaceAllString(other, "") == plain })
		if i < 0 {
			return word, true
		}
		real = real[i+1:]
	}
	return "", false
}
