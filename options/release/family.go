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
	name, title  string
	profiles     []Profile
	driver       Family // whose driver reads its command lines
	warningFlags bool   // -w, -Werror and -Wno-… act on the driver's own warnings
}{
	Clang: {"clang", "Clang", profiles[:], Clang, true},
	NVCC:  {"nvcc", "nvcc", nvccProfiles[:], NVCC, false},
	GCC:   {"gcc", "GCC", gccProfiles[:], GCC, true},
	Flang: {"flang", "flang", flangProfiles[:], Clang, false},
}

// Families returns every family.
func Families() []Family { return []Family{Clang, NVCC, GCC, Flang} }

// String returns the family's name as its makers write it.
func (f Family) String() string { return families[f].title }

// Driver returns the family whose driver f runs on: Clang for flang, and otherwise f itself.
func (f Family) Driver() Family { return families[f].driver }

// ObeysWarningFlags reports whether -w, -Werror and -Wno-… act on the driver's own warnings.
func (f Family) ObeysWarningFlags() bool { return families[f].warningFlags }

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
