package invocation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

// A setting is a flag of offdrv's that describes the compiler or the machine.
type setting uint8

const (
	emulateFlag setting = iota
	cudaVersionFlag
	cudaDriverFlag
	nativeFlag
)

var settingNames = [...]string{emulateFlag: "--emulate", cudaVersionFlag: "--cuda-version", cudaDriverFlag: "--cuda-driver", nativeFlag: "--native"}

// flags are the settings that a command line holds.
type flags struct {
	values    [len(settingNames)]string
	given     [len(settingNames)]bool
	silencers []string // the -Wno-offdrv- flags
	places    []int
}

func (f *flags) value(s setting, fallback string) string {
	if f.given[s] {
		return f.values[s]
	}
	return fallback
}

// SettingWords returns how many of the first words are one of offdrv's
// settings or a -Wno-offdrv- flag: 0, 1, or 2 if the value stands apart.
func SettingWords(words []string) int {
	if len(words) == 0 {
		return 0
	}
	flag, _, joined := strings.Cut(words[0], "=")
	switch isSetting := slices.Contains(settingNames[:], flag); {
	case isSetting && !joined && len(words) > 1:
		return 2
	case isSetting || strings.HasPrefix(flag, options.SilencePrefix):
		return 1
	}
	return 0
}

// take consumes the settings among the words, and returns the other words.
func (f *flags) take(words []argfile.Word) ([]argfile.Word, error) {
	rest := words[:0]
	start := 0 // where an argument is known to start in rest; it passes the end while one awaits a value
	for i := 0; i < len(words); i++ {
		w := words[i]
		if w.Text == "--" && slices.ContainsFunc(rest, isOptionOrCompiler) {
			return append(rest, words[i:]...), nil // only inputs follow
		}
		if !strings.HasPrefix(w.Text, "--") && !strings.HasPrefix(w.Text, options.SilencePrefix) {
			rest = append(rest, w)
			continue
		}
		flag, value, joined := strings.Cut(w.Text, "=")
		s := slices.Index(settingNames[:], flag)
		if s < 0 && !strings.HasPrefix(flag, options.SilencePrefix) {
			rest = append(rest, w)
			continue
		}
		if start = skipArguments(rest, start); start > len(rest) && s >= 0 {
			rest = append(rest, w) // it is the value of an option such as -o
			continue
		}
		f.places = append(f.places, w.Typed)
		switch {
		case s < 0:
			f.silencers = append(f.silencers, w.Text)
			continue
		case !joined && i+1 == len(words):
			return nil, fmt.Errorf("%s needs a value", flag)
		case !joined:
			i++
			value, f.places = words[i].Text, append(f.places, words[i].Typed)
		}
		f.values[s], f.given[s] = value, true
	}
	return rest, nil
}

// isOptionOrCompiler reports whether a "--" after a word is the compiler's, and no launcher's.
func isOptionOrCompiler(w argfile.Word) bool {
	return !slices.Contains(listingFlags, w.Text) && launcherOf(w.Text) == nil && !shell.IsAssignment(w.Text)
}

// skipArguments returns where the first argument starts that the words do not hold whole.
func skipArguments(words []argfile.Word, start int) int {
	for ; start < len(words); start++ {
		word := words[start].Text
		if handsOnNextWord(word) {
			start++
		} else if o := cmp.Or(options.OwnOption(word), table.Match(word, release.Newest())); o != nil && options.IsOptionWord(word) {
			start += options.SeparateValues(o, word, 0)
		}
	}
	return start
}

// handsOnNextWord reports whether a word is one of nvcc's options whose value is another program's argument.
func handsOnNextWord(word string) bool {
	isLong := strings.HasPrefix(word, "--") && strings.HasSuffix(word, "-options") && word != "--offload-options"
	return isLong || slices.Contains([]string{
		"-run-args", "--run-args", "-Xcompiler", "-Xptxas", "-Xnvlink", "-Xcicc", "-Xcudafe", "-Xfatbin", "-Xarchive", "-Xnvasm", "-Xnvdisasm", "-Xnvprune", "-Xtileiras",
	}, word)
}

func parseCUDAVersion(text string) (gpu.CUDAVersion, error) {
	// A third field, as in 12.4.1, is an update that no compiler tells apart.
	fields := append(strings.SplitN(text, ".", 3), "0")
	major, errMajor := strconv.ParseUint(fields[0], 10, 6)
	minor, errMinor := strconv.ParseUint(fields[1], 10, 6)
	if errMajor != nil || errMinor != nil || major == 0 {
		return 0, fmt.Errorf("invalid version '%s' in --cuda-version; write it like 12.4", text)
	}
	return gpu.CUDAVersion(100*major + minor), nil
}
