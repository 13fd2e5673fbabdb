package options

import (
	"strings"

	"github.com/offdrv/offdrv/options/internal/table"
)

// ownOptions are the spellings that offdrv adds to every compiler's. They are tried
// first, because Clang would read -offload= as -o.
var ownOptions = [...]table.Option{
	{Spelling: "--amdgpu-target=", Name: "--offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--target-subarchs=", Name: "--offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--no-target-subarchs=", Name: "--no-offload-arch=", Kind: table.CommaJoined},
	{Spelling: "-fsycl-targets=", Name: "-fsycl-targets=", Kind: table.CommaJoined},
	{Spelling: "--offload=", Name: "--offload=", Kind: table.CommaJoined},
	{Spelling: "--no-offload=", Name: "--no-offload=", Kind: table.CommaJoined},
	{Spelling: "--Xoffload=", Name: "--Xoffload=", Kind: table.Joined},
	{Spelling: "-Xoffload=", Name: "--Xoffload=", Kind: table.Joined},
	{Spelling: "-offload=", Name: "-offload=", Kind: table.Joined},
	{Spelling: "--offload-options=", Name: "--offload-options=", Kind: table.Joined},
}

// OwnOption returns the option of offdrv's that a word starts with, or nil.
func OwnOption(word string) *table.Option {
	for i := range ownOptions {
		if strings.HasPrefix(word, ownOptions[i].Spelling) {
			return &ownOptions[i]
		}
	}
	return nil
}

// OwnSpellings returns the options that offdrv adds to the compilers'.
func OwnSpellings() []string {
	spellings := make([]string, len(ownOptions))
	for i := range ownOptions {
		spellings[i] = ownOptions[i].Spelling
	}
	return spellings
}

// HasOwnOption reports whether a is spelled as one of offdrv's options, whatever its values.
func HasOwnOption(a *Arg) bool {
	return a.Known() && a.option.Releases == 0 && a.option == OwnOption(a.option.Spelling)
}

// IsOwn reports whether a is written in one of offdrv's spellings. An --offload=
// that names only triples is Clang's.
func (a *Arg) IsOwn() bool {
	if a.Carries != nil {
		return a.Carries.IsPattern()
	}
	if a.Is("--offload-arch=", "--no-offload-arch=") {
		return a.Known() && a.option.Releases == 0 // for another compiler, Clang's spelling is offdrv's too
	}
	return HasOwnOption(a) && !(a.Is("--offload=") && len(a.Triples) == len(a.Values))
}
