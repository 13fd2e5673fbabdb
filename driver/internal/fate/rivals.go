package fate

import (
	"strings"

	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
)

// settingOf names the thing that an option sets, so that of two options with
// one setting the later wins. It returns "" for options that add up.
func settingOf(a *options.Arg) string {
	switch {
	case a.In(options.Optimization):
		return "-O"
	case a.In(options.DebugLevel) || a.Is("-g"):
		return "-g"
	case a.Is("-fPIC", "-fpic", "-fPIE", "-fpie", "-fno-PIC", "-fno-pic", "-fno-PIE", "-fno-pie"):
		return "-fpic"
	case a.Is("-fno-stack-protector") || strings.HasPrefix(a.Name, "-fstack-protector"):
		return "-fstack-protector"
	case a.Is("-D", "-U"):
		return "-D" + a.Value()[:strings.IndexAny(a.Value()+"=", "=(")]
	case a.Is("-mllvm"):
		name, _, _ := strings.Cut(a.Value(), "=")
		return "-mllvm " + strings.TrimLeft(name, "-")
	case a.In(options.Warning):
		return spell.Positive(strings.Join(a.Render(), ""))
	case addsUp(a):
		return ""
	}
	return strings.TrimSuffix(spell.Positive(a.Name), "=")
}

func addsUp(a *options.Arg) bool {
	return a.In(options.LinkerInput|options.Include|options.SystemInclude|options.Remark) || a.Is("-L", "-B") ||
		strings.HasPrefix(a.Name, "-X") || strings.HasPrefix(a.Name, "-W") || strings.Contains(a.Name, "sanitize")
}

// turnsOff reports whether an option works by leaving words out.
func turnsOff(a *options.Arg) bool {
	return spell.Positive(a.Name) != a.Name || strings.HasPrefix(a.Name, "-no") || a.Is("-g0")
}

// lastWordWins reports whether the driver hands on every option of a's kind, and
// leaves it to the tool to keep the last.
func lastWordWins(a *options.Arg) bool {
	return a.Is("-D", "-U", "-mllvm") || a.In(options.Warning|options.Optimization)
}
