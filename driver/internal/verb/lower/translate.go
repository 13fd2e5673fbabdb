package lower

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compilers"
)

// translate writes a whole command or build for Clang. For every other subject or spelling it writes the archs.
func translate(s *subject.Subject, to string, c input.Config) (*report.Lowered, error) {
	name, number, numbered := strings.Cut(to, "-")
	if name != "clang" || s.Kind != subject.Command && s.Kind != subject.Build {
		return archs(s, to)
	}
	t := &translator{Translator: cmdline.Translator{To: release.Lookup(to), Files: c.FS(), SearchPath: c.Env("PATH")}}
	switch {
	case !numbered:
		t.To = release.Newest()
	case t.To == nil:
		return nil, fmt.Errorf("unknown release '%s' in --to; the releases are clang-%d to clang-%d", to, release.All()[0].Number, release.Newest().Number)
	default:
		t.suffix = "-" + number
	}
	if s.Kind == subject.Build {
		return t.database(s.Build), nil
	}
	args, settings := s.Command.Args(), s.Command.Settings
	inv, err := cmdline.Identify(args, settings)
	if err != nil {
		return nil, err
	}
	if inv.Kind == options.Unnamed && inv.Assumed && build.FamilyOf(inv.Words, inv.Release.Family) == release.NVCC {
		settings.Emulate = "nvcc"
	}
	if !isTranslatable(args, settings) {
		return archs(s, to)
	}
	result, err := t.command(args, settings)
	if err != nil {
		return nil, err
	}
	return result.report(s.Warnings), nil
}

// isTranslatable reports whether some words are a whole command of nvcc, hipcc or Clang, and not only flags.
func isTranslatable(args []string, settings options.Settings) bool {
	c, err := cmdline.ParseLenient(args, settings, new(diag.Log))
	return err != nil || (c.Release.Family == release.NVCC || c.Release.Family == release.Clang) && slices.ContainsFunc(c.Args, (*options.Arg).IsInput)
}

type translator struct {
	cmdline.Translator
	suffix string // of Clang's programs, as in clang++-22
}

// program returns the driver that takes a translation.
func (t *translator) program(from *options.Command) string {
	if from.Release.Family == release.Clang && from.Invocation.Kind != options.HIPCC && !from.CXXMode {
		return "clang" + t.suffix
	}
	return "clang++" + t.suffix
}

// command translates one command, with its launchers and the rest of its shell line.
func (t *translator) command(args []string, settings options.Settings) (*Result, error) {
	settings.Lowered = true
	tr, err := t.Translate(args, settings)
	if err != nil {
		return nil, err
	}
	if diag.FirstError(tr.Diagnostics) == nil && tr.From.Release.Family == release.NVCC {
		// nvcc refuses some commands only once it plans their jobs.
		if plan, err := compilers.Plan(args, tr.Settings); err == nil && plan.Refused() {
			tr.Diagnostics = plan.Diagnostics
		}
	}
	if diag.FirstError(tr.Diagnostics) != nil {
		return refusedFor(tr.Diagnostics), nil
	}
	checked := t.check(tr)
	if diag.FirstError(checked.diagnostics) != nil {
		return refusedFor(checked.diagnostics), nil
	}
	inv := tr.From.Invocation
	words := slices.Clone(inv.Launchers)
	if inv.Compiler != "" {
		words = append(words, t.program(tr.From))
	}
	result, err := Command(append(words, checked.mend(tr.Args)...), t.settingsFor(tr))
	if err != nil {
		return nil, err
	}
	result.Before, result.source, result.After = inv.Before, inv.Source, inv.After
	result.translated, result.silences = true, tr.From.Silences
	result.Diagnostics = slices.Concat(result.Diagnostics, tr.Diagnostics, checked.diagnostics)
	return result, nil
}

func refusedFor(all []diag.Diagnostic) *Result {
	return &Result{Refused: true, Diagnostics: slices.DeleteFunc(all, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })}
}

// settingsFor returns the settings with which a translation is read as Clang's.
func (t *translator) settingsFor(tr *cmdline.Translation) options.Settings {
	s := options.Settings{Emulate: t.To.String(), Native: tr.Settings.Native, Dir: tr.Settings.Dir, Files: tr.Settings.Files, Lowered: true}
	if tr.From.CUDA != 0 {
		s.CUDAVersion = tr.From.CUDA.String()
	}
	return s
}

// A verdict is what Clang's planner says of a translation.
type verdict struct {
	removals    []diag.Fix // of the options that Clang refuses
	diagnostics []diag.Diagnostic
}

func (v verdict) mend(args []string) []string {
	for _, fix := range v.removals {
		if mended, ok := fix.Apply(args); ok {
			args = mended
		}
	}
	return args
}

// maxRemovals bounds how often one translation is planned again.
const maxRemovals = 20

// check plans a translation. What was meant for another host compiler, or for
// AMD's Clang, may be refused: such an option is left out, with a warning.
func (t *translator) check(tr *cmdline.Translation) (v verdict) {
	settings := t.settingsFor(tr)
	settings.Native = cmp.Or(settings.Native, "sm_80,gfx90a") // any GPUs will do, since Clang is to find them
	for {
		plan, err := compilers.Plan(append([]string{t.program(tr.From)}, v.mend(tr.Args)...), settings)
		if err != nil {
			return verdict{diagnostics: report.Errorf("%v", err).Diagnostics}
		}
		refusal := diag.FirstError(plan.Diagnostics)
		if refusal == nil {
			v.diagnostics = append(v.diagnostics, slices.DeleteFunc(plan.Diagnostics, func(d diag.Diagnostic) bool { return d.Code != diag.Toolchain })...)
			return v
		}
		i := slices.IndexFunc(plan.Args, func(a *options.Arg) bool { return slices.Equal(a.Words, refusal.Arg) })
		if i < 0 || !isDispensable(plan.Args[i]) || len(v.removals) == maxRemovals {
			refusal.Message = t.To.Title() + " refuses the translation: " + refusal.Message
			return verdict{diagnostics: []diag.Diagnostic{*refusal}}
		}
		v.removals = append(v.removals, plan.Args[i].Replacement())
		if !tr.From.Silences(diag.Dropped) {
			v.diagnostics = append(v.diagnostics, diag.Diagnostic{
				Severity: diag.Warning, Code: diag.Dropped, Arg: refusal.Arg, Notes: []string{refusal.Message},
				Message: fmt.Sprintf("'%s' is left out: %s refuses it", plan.Args[i], t.To.Title()),
			})
		}
	}
}

// isDispensable reports whether a command still builds the same files without an argument.
func isDispensable(a *options.Arg) bool {
	return !a.IsInput() && !a.IsOwn() && !a.Is("--offload-arch=", "--target=", "-o", "-x", "-c")
}
