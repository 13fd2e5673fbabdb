// Package ccache knows what ccache does to offload options, as versions 4.7 and
// 4.14 were seen to.
//
// Version 4.14 leaves out each -Xarch_ID pair. Version 4.7 takes the two words
// of any pair for two options, and moves the preprocessor's options and a few
// others behind the rest, so that a flag comes to stand before another option.
package ccache

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// Skip makes ccache hand on the next word unread. The word is still hashed.
const Skip = "--ccache-skip"

// IsAt reports whether the program at a path is ccache, be it behind a link
// with a compiler's name.
func IsAt(path string) bool {
	if spell.Program(path) == "ccache" {
		return true
	}
	target, _ := filepath.EvalSymlinks(path)
	return spell.Program(target) == "ccache"
}

// InLinkFolder reports whether a path, which may be another machine's, lies where
// systems keep those links, as /usr/lib/ccache/clang++ does.
func InLinkFolder(path string) bool {
	folder := strings.TrimSuffix(path, spell.Base(path))
	return slices.ContainsFunc([]string{"/ccache/", "/ccache/bin/", "/ccache/libexec/"}, func(end string) bool { return strings.HasSuffix(folder, end) })
}

// A Loss is an argument that ccache can keep from the compiler, or misplace.
type Loss struct {
	Arg          *options.Arg
	Message, Fix string
}

// Losses returns what ccache can break in a command that is given to it with no
// word marked. With beforeRun, ccache is what starts "offdrv run", and so reads
// offdrv's spellings too.
func Losses(c *options.Command, beforeRun bool) []Loss {
	fix := "put " + Skip + " before each of the two words, or build through 'offdrv run ccache'"
	if beforeRun {
		fix = "put ccache after 'offdrv run'; in CMake, make the launcher 'offdrv;run;ccache'"
	}
	var losses []Loss
	for _, a := range c.Args {
		// ccache opens response files, but no others.
		if a.Scope != nil || a.FromConfig || a.IsOwn() && (!beforeRun || a.Is("--Xoffload=") && len(a.Words) == 1) {
			continue
		}
		if harm := harmTo(a); harm != "" {
			losses = append(losses, Loss{a, fmt.Sprintf(harm, a.Quoted()), fix})
		}
	}
	return losses
}

func harmTo(a *options.Arg) string {
	switch {
	case a.Is("-offload="):
		return "ccache reads %s as -o, and leaves it out"
	case a.Is("--offload-options="):
		return "ccache does not read the file of %s, so it keeps its objects when that changes"
	case a.Is("-Xarch_"):
		return "ccache can leave %s out of the command that it runs"
	case IsPair(a) && isMoved(a.Words[1]):
		return "ccache can part the two words of %s, and give the second to every job"
	}
	return ""
}

// IsPair reports whether an argument is a flag with an option after it, which ccache may part.
func IsPair(a *options.Arg) bool {
	return len(a.Words) == 2 && (a.Carries != nil || a.Is("-Xoffload-linker", "-Xcuda-ptxas", "-Xcuda-fatbinary") || PartsForNVCC(a.Name, a.Words[1]))
}

// PartsForNVCC reports whether ccache would move a value away from one of nvcc's flags for its tools.
func PartsForNVCC(flag, value string) bool {
	return isMoved(value) && slices.Contains([]string{
		"-Xcompiler", "-Xptxas", "-Xnvlink", "-Xcicc", "-Xfatbin", "-Xcudafe",
		"--compiler-options", "--ptxas-options", "--nvlink-options", "--cicc-options", "--fatbin-options", "--cudafe-options",
	}, flag)
}

func isMoved(word string) bool {
	return spell.HasPrefix(word, "-D", "-U", "-I", "-i", "-F", "-Wp,", "-Wa,", "-Wl,", "-fcolor-", "-fdiagnostics-color") || word == "-Werror" || word == "-Wno-error"
}

// Order returns what an option competes for, if ccache moves it, and otherwise "".
// A marked option is not moved, so the earlier ones with the same answer must be
// marked too, or they would come to follow it.
func Order(a *options.Arg) string {
	switch {
	case a.IsInput() || !isMoved(a.Words[0]):
		return ""
	case a.Is("-D", "-U"):
		return "-D" + a.Value()[:strings.IndexAny(a.Value()+"=", "=(")]
	case spell.HasPrefix(a.Words[0], "-Werror", "-Wno-error"):
		return "-Werror"
	}
	return a.Name
}
