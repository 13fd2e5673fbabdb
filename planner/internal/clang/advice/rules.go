package advice

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// Unmatched returns the notes on one of Clang's rules that matches no target.
func Unmatched(c *options.Command, s *options.Scope) []string {
	if s.Flag.Is("-Xopenmp-target", "-Xopenmp-target=") && c.Host.Model&options.OpenMP == 0 {
		return []string{"the devices are not OpenMP's; write -Xarch_device " + diag.Shell(s.Args[0].Words...)}
	}
	near, _ := options.Matching(s.Pattern, c.Targets)
	if len(near) == 0 || !s.Flag.Is("-Xarch_") {
		return nil
	}
	// It would match if it were a pattern.
	word := s.Args[0].Words[0]
	if slices.ContainsFunc(near, func(t options.Target) bool { return t.Arch == "" }) {
		return []string{fmt.Sprintf("Clang %d binds no arch to %s that -Xarch_ could match; write -Xarch_device %s", c.Release.Number, near[0], diag.Shell(word))}
	}
	var exact []string
	for _, t := range near {
		exact = append(exact, "-Xarch_"+t.Arch, word)
	}
	return []string{
		fmt.Sprintf("Clang %d compares it with the whole canonical ID; write %s", c.Release.Number, diag.Shell(exact...)),
		"or use a pattern, through 'offdrv run': " + diag.Shell("--Xoffload="+s.Pattern, diag.Shell(word)),
	}
}
