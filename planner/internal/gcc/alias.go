package gcc

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// aliases gives the spelling that a device's driver hands to lto1.
var aliases = [...]struct {
	written, handed string
	releases        release.GCCSet
}{
	{"-pedantic", "-Wpedantic", release.EveryGCC},
	{"-W", "-Wextra", release.EveryGCC},
	{"-Wformat", "-Wformat=1", release.EveryGCC},
	{"-Wno-format", "-Wformat=0", release.EveryGCC},
	{"-pg", "-p", release.EveryGCC},
	{"-fcx-fortran-rules", "-fcx-method=fortran", release.FromGCC16},
	{"-fcx-limited-range", "-fcx-method=limited-range", release.FromGCC16},
	{"-fno-cx-fortran-rules", "-fcx-method=stdc", release.FromGCC16},
	{"-fno-cx-limited-range", "-fcx-method=stdc", release.FromGCC16},
	{"-floop-block", "-floop-nest-optimize", release.EveryGCC},
	{"-floop-strip-mine", "-floop-nest-optimize", release.EveryGCC},
	{"-ftree-loop-linear", "-floop-nest-optimize", release.EveryGCC},
	{"-fstack-check", "-fstack-check=specific", release.EveryGCC},
	{"-fno-stack-check", "-fstack-check=no", release.EveryGCC},
	{"-fvect-cost-model", "-fvect-cost-model=dynamic", release.EveryGCC},
	{"-fno-vect-cost-model", "-fvect-cost-model=unlimited", release.EveryGCC},
}

// resolved returns the option that this one is an alias of, or else itself.
func (o option) resolved(r *release.Profile) option {
	for _, alias := range &aliases {
		if o.read && o.arg.Is(alias.written) && r.HasGCC(alias.releases) {
			return implied(o.arg, alias.handed)
		}
	}
	return o
}

// respelled holds, between spaces, the other options that some release turns into
// another word or into none: warnings that have levels, and passes that are gone.
const respelled = " -Warray-bounds -Warray-parameter -Wattribute-alias -Wbidi-chars -Wcatch-value -Wcomments -Wdangling-pointer" +
	" -Werror-implicit-function-declaration -Wformat-truncation -Wimplicit-fallthrough -Wimport -Wmissing-format-attribute" +
	" -Wmissing-noreturn -Wnormalized -Woverloaded-virtual -Wplacement-new -Wshift-overflow -Wstringop-overflow -Wunreachable-code" +
	" -Wunsafe-loop-optimizations -Wunused-but-set-parameter -Wunused-but-set-variable -Wunused-const-variable -Wuse-after-free" +
	" -fargument-alias -fargument-noalias -fargument-noalias-global -fcse-skip-blocks -fforce-addr -floop-flatten -floop-optimize" +
	" -foptimize-register-move -freg-struct-return -fregmove -frerun-loop-opt -fstrength-reduce -ftree-loop-if-convert-stores" +
	" -ftree-parallelize-loops -ftree-vect-loop-version -ftree-vectorizer-verbose= -funsafe-loop-optimizations "

func isRespelled(a *options.Arg) bool { return strings.Contains(respelled, " "+nameOf(a.Name)+" ") }
