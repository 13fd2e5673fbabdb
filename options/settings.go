package options

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

// Settings describe the compiler and the machine to assume. The zero value is
// the newest release on a machine with no GPU. A flag among the arguments
// overrides its setting, and so does the release in a compiler's name.
type Settings struct {
	Emulate     string // --emulate: a release, as "22" or "clang-22"
	CUDAVersion string // --cuda-version: the toolkit to check against, as "12.4"
	Native      string // --native: the IDs that "native" stands for
	Dir         string // the folder that argument files are relative to; "" is the working one
	// Files opens argument files, by the operating system's paths. If it is nil,
	// the operating system does.
	Files fs.FS
	// PassUnknown plans past options that the release does not know, as a vendor's
	// Clang might know them. They stay in Command.Args, and reach no job.
	PassUnknown bool
}

const silencePrefix = "-Wno-offdrv-"

// field returns the setting that a flag sets, or nil.
func (s *Settings) field(flag string) *string {
	switch flag {
	case "--emulate":
		return &s.Emulate
	case "--cuda-version":
		return &s.CUDAVersion
	case "--native":
		return &s.Native
	}
	return nil
}

// SettingWords returns how many of the first words are one of offdrv's
// settings or a -Wno-offdrv- flag: 0, 1, or 2 if the value stands apart.
func SettingWords(words []string) int {
	flag, _, joined := strings.Cut(words[0], "=")
	switch isSetting := new(Settings).field(flag) != nil; {
	case isSetting && !joined && len(words) > 1:
		return 2
	case isSetting || strings.HasPrefix(flag, silencePrefix):
		return 1
	}
	return 0
}

// applySettings consumes the settings and the compiler's name, and returns the
// words that are left.
func (p *parser) applySettings(words []argfile.Word, defaults Settings) ([]argfile.Word, error) {
	flags := defaults
	flags.Emulate = ""
	words, err := p.takeSettings(words, &flags)
	if err != nil {
		return nil, err
	}
	words, named := p.takeCompilerName(words)
	switch {
	case flags.Emulate != "":
		p.Release, err = parseRelease(flags.Emulate, "--emulate")
	case named != 0:
		p.Release = p.nearestRelease(named)
	case defaults.Emulate != "":
		p.Release, err = parseRelease(defaults.Emulate, "OFFDRV_EMULATE")
	default:
		p.Release, p.DefaultRelease = release.Newest(), true
	}
	if err == nil && flags.CUDAVersion != "" {
		p.CUDA, err = parseCUDAVersion(flags.CUDAVersion)
	}
	// The offload-arch program prints one GPU a line.
	p.native = strings.Fields(strings.ReplaceAll(flags.Native, ",", " "))
	return words, err
}

func (p *parser) takeSettings(words []argfile.Word, s *Settings) ([]argfile.Word, error) {
	rest := words[:0]
	for i := 0; i < len(words); i++ {
		flag, value, joined := strings.Cut(words[i].Text, "=")
		switch field := s.field(flag); {
		case words[i].Text == "--" && len(rest) > 0 && !IsLauncher(rest[len(rest)-1].Text):
			return append(rest, words[i:]...), nil // only inputs follow
		case field != nil && awaitsValue(rest):
			rest = append(rest, words[i])
		case field != nil && joined:
			*field = value
			p.Layout.Settings = append(p.Layout.Settings, words[i].Typed)
		case field != nil && i+1 == len(words):
			return nil, fmt.Errorf("%s needs a value", flag)
		case field != nil:
			p.Layout.Settings = append(p.Layout.Settings, words[i].Typed, words[i+1].Typed)
			i++
			*field = words[i].Text
		case p.takeSilencer(words[i].Text):
			p.Layout.Settings = append(p.Layout.Settings, words[i].Typed)
		default:
			rest = append(rest, words[i])
		}
	}
	return rest, nil
}

// awaitsValue reports whether the last word is an option, such as -o, whose
// value is the next word whatever that looks like.
func awaitsValue(words []argfile.Word) bool {
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1].Text
	o := table.Match(last, release.Newest())
	return o != nil && separateValues(o, last[len(o.Spelling):], 0) > 0
}

// takeSilencer reports whether a word is a -Wno-offdrv- flag, and obeys it.
func (p *parser) takeSilencer(word string) bool {
	code, ok := strings.CutPrefix(word, silencePrefix)
	if ok {
		if p.silenced == nil {
			p.silenced = map[diag.Code]bool{}
		}
		p.silenced[diag.Code(code)] = true
	}
	return ok
}

func parseRelease(name, setting string) (*release.Profile, error) {
	if r := release.Lookup(name); r != nil {
		return r, nil
	}
	return nil, fmt.Errorf("unknown release '%s' in %s; the releases are %s", name, setting, knownReleases())
}

func knownReleases() string {
	var numbers []string
	for _, r := range release.All() {
		numbers = append(numbers, strconv.Itoa(r.Number))
	}
	return strings.Join(numbers, ", ")
}

func parseCUDAVersion(text string) (gpu.CUDAVersion, error) {
	// A third field, as in 12.4.1, is an update that Clang does not tell apart.
	fields := append(strings.SplitN(text, ".", 3), "0")
	major, errMajor := strconv.ParseUint(fields[0], 10, 6)
	minor, errMinor := strconv.ParseUint(fields[1], 10, 6)
	if errMajor != nil || errMinor != nil || major == 0 {
		return 0, fmt.Errorf("invalid version '%s' in --cuda-version; write it like 12.4", text)
	}
	return gpu.CUDAVersion(100*major + minor), nil
}
