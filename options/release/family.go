package release

// A Family is a compiler, over all its releases.
type Family uint8

// The families.
const (
	Clang Family = iota
	NVCC
	GCC
	Flang
)

var families = [...]struct {
	name, title string
	profiles    []Profile
}{
	Clang: {"clang", "Clang", profiles[:]},
	NVCC:  {"nvcc", "nvcc", nvccProfiles[:]},
	GCC:   {"gcc", "GCC", gccProfiles[:]},
	Flang: {"flang", "flang", flangProfiles[:]},
}

// Families returns every family.
func Families() []Family { return []Family{Clang, NVCC, GCC} }

// String returns the family's name as its makers write it.
func (f Family) String() string { return families[f].title }

// SharesClangDriver reports whether the family's driver is Clang's, in any of its modes.
func (f Family) SharesClangDriver() bool { return f.Newest().Set != 0 }

// Releases returns the family's known releases, oldest first.
func (f Family) Releases() []*Profile {
	all := make([]*Profile, len(families[f].profiles))
	for i := range all {
		all[i] = &families[f].profiles[i]
	}
	return all
}

// Newest returns the release of the family that offdrv emulates by default.
func (f Family) Newest() *Profile {
	all := families[f].profiles
	return &all[len(all)-1]
}

// Nearest returns the last known release that is no later than a version, or
// the first of all. The minor number counts for nvcc only.
func (f Family) Nearest(major, minor int) *Profile {
	all := families[f].profiles
	i := len(all) - 1
	for i > 0 && (all[i].Number > major || all[i].Number == major && all[i].Minor > minor) {
		i--
	}
	return &all[i]
}
