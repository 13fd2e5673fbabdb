package cmdline

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/clang"
	"github.com/offdrv/offdrv/options/internal/translate"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A Translator rewrites the commands of nvcc and hipcc for one release of Clang.
// Several goroutines may use it at once.
type Translator struct {
	To         *release.Profile
	Files      fs.FS  // in which toolkits are looked for, by the operating system's paths
	SearchPath string // the PATH in which an nvcc with no folder is looked for

	toolkits sync.Map // a translate.Toolkit for each path of nvcc
}

// A Translation is a command in Clang's words.
type Translation struct {
	From *options.Command
	// Settings are those that From was read with. They may name a release where the given ones did not.
	Settings    options.Settings
	Source      string            // the one input that it compiles, or ""
	Args        []string          // without the compiler
	Diagnostics []diag.Diagnostic // why there is no translation, or else what it loses
}

// Translate translates a whole command. The error reports a bad setting.
func (t *Translator) Translate(args []string, settings options.Settings) (*Translation, error) {
	whole, toolkit, err := t.open(args, settings)
	if err != nil || diag.FirstError(whole.Diagnostics) != nil {
		return whole, err
	}
	return t.write(*whole, toolkit, nil), nil
}

// TranslateSources returns a compile of each source of a command, for tools such as
// clangd. A command that its compiler refuses gives one translation, which has the errors.
func (t *Translator) TranslateSources(args []string, settings options.Settings) (all []*Translation, err error) {
	whole, toolkit, err := t.open(args, settings)
	if err != nil || diag.FirstError(whole.Diagnostics) != nil {
		return []*Translation{whole}, err
	}
	for _, in := range whole.From.Inputs {
		if in.Type != options.Object && in.Type != options.Assembly && in.Type != options.CUDAFatbin && in.Type != options.LTOBitcode {
			all = append(all, t.write(*whole, toolkit, in.Arg))
		}
	}
	return all, nil
}

// open reads a command, and finds its toolkit. That tells nvcc's release if nothing else does.
func (t *Translator) open(args []string, settings options.Settings) (*Translation, translate.Toolkit, error) {
	var toolkit translate.Toolkit
	inv, err := Identify(args, settings)
	if err != nil {
		return nil, toolkit, err
	}
	if inv.Release.Family == release.NVCC {
		toolkit = t.toolkitOf(inv, settings.Dir)
	}
	if inv.Assumed && toolkit.Version != 0 {
		settings.Recorded = "nvcc-" + toolkit.Version.String()
	}
	whole, err := read(args, settings, inv)
	if err == nil && toolkit.Version != 0 && toolkit.Version != whole.From.Toolkit() && spell.Base(inv.Compiler) == inv.Compiler {
		toolkit = translate.Toolkit{} // the nvcc on this machine's PATH is not the one that is meant
	}
	return whole, toolkit, err
}

// write fills in Clang's words for the whole command, or for one source.
func (t *Translator) write(tr Translation, toolkit translate.Toolkit, source *options.Arg) *Translation {
	c := tr.From
	tr.Source = source.Value()
	if c.Release.Family != release.NVCC {
		tr.Args = wordsForClang(c, source)
		return &tr
	}
	var log diag.Log
	warnOfAssumedArch(c, &log)
	tr.Args = translate.Command(c, translate.Clang{Release: t.To, WriteRequest: clang.WriteRequest, Toolkit: toolkit, Source: source}, &log)
	tr.Diagnostics = append(c.Report(&log), tr.Diagnostics...)
	return &tr
}

func (t *Translator) toolkitOf(inv options.Invocation, dir string) translate.Toolkit {
	nvcc := inv.Compiler
	if nvcc == "" {
		return translate.Toolkit{}
	}
	if spell.Base(nvcc) != nvcc && dir != "" {
		nvcc = spell.Path(dir, nvcc)
	}
	found, ok := t.toolkits.Load(nvcc)
	if !ok {
		found, _ = t.toolkits.LoadOrStore(nvcc, translate.FindToolkit(t.Files, nvcc, t.SearchPath))
	}
	return found.(translate.Toolkit)
}

// read parses a command, and keeps only the diagnostics that bear on a translation. If
// nothing named nvcc's release, the command is read as that of the newest which takes it.
func read(args []string, settings options.Settings, inv options.Invocation) (*Translation, error) {
	first := new(diag.Log)
	c, err := Parse(args, settings, first)
	if err != nil {
		return nil, err
	}
	if first.Failed() && inv.Assumed && inv.Release.Family == release.NVCC {
		for _, r := range slices.Backward(release.NVCC.Releases()) {
			older, again := settings, new(diag.Log)
			older.Recorded = r.String()
			if other, err := Parse(args, older, again); err == nil && !again.Failed() {
				c, settings, first = other, older, again
				break
			}
		}
	}
	kept := slices.DeleteFunc(c.Report(first), func(d diag.Diagnostic) bool { return d.Severity != diag.Error && d.Code != diag.Ignored })
	return &Translation{From: c, Settings: settings, Diagnostics: kept}, nil
}

func warnOfAssumedArch(c *options.Command, log *diag.Log) {
	if c.DefaultRelease && c.HasSource() && len(c.Targets) > 0 && len(c.Choices) == 1 && c.Choices[0].Arg == nil {
		log.Advisef(diag.DefaultArch, "the command names no arch, and %s is the default of %s, which is only assumed", c.Targets[0], c.Release.Title()).
			Notef("name your release, as in --emulate=nvcc-12.9")
	}
}

// wordsForClang returns the arguments that hipcc gives to Clang, with argument files
// opened. If a source is given, the other inputs are left out.
func wordsForClang(c *options.Command, source *options.Arg) []string {
	var words []string
	// AMD's Clang finds the ROCm that it is part of. Another one looks only in the usual places.
	if hipcc := c.Invocation.Compiler; c.Invocation.Kind == options.HIPCC && strings.HasSuffix(path.Dir(hipcc), "/bin") && !c.Globals.Has("--rocm-path=") {
		if root := path.Dir(path.Dir(hipcc)); root != "/usr" && root != "/" && root != "/opt/rocm" {
			words = append(words, "--rocm-path="+root)
		}
	}
	for _, a := range c.Args {
		isOtherInput := source != nil && a.IsInput() && a != source
		if a.Scope == nil && !isOtherInput && !a.FromConfig && !a.Is("--offload-options=") {
			words = append(words, a.Words...)
		}
	}
	return words
}
