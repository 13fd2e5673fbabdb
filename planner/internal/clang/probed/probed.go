// Package probed knows what the long tail of Clang's options do. The prober
// gave every option to the real drivers, alone and in pairs, and recorded how
// each kind of job changed. Whatever that did not settle is unknown here.
package probed

//go:generate go run ./gen

import (
	"sort"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
)

// LeftToRules holds the classes of options that were not tried, because
// written rules cover them whole.
const LeftToRules = class.LinkerInput | class.X86Feature | class.PPCFeature

// Tried reports whether the prober tries an option. What follows -- is an
// input, and -gen-reproducer runs jobs even under -###.
func Tried(a *options.Arg) bool {
	return !a.In(LeftToRules) && !a.Is("--") && !strings.HasPrefix(a.Spelling(), "-gen-reproducer")
}

// A Kind is a kind of job that options were tried on.
type Kind uint8

// The kinds. The host is x86-64 Linux unless the name says otherwise.
const (
	CXX Kind = iota
	C
	AArch64      // from C++
	Preprocessed // from C++ that needs no preprocessing
	IR           // from LLVM IR
	OpenMP       // from C, with no offloading
	HIPHost
	HIPDevice
	HIPSPIRVDevice
	CUDAHost
	CUDADevice
	OpenMPHost    // from C to the bitcode that the device jobs read
	OpenMPBackend // from that bitcode to the object that embeds the images
	OpenMPAMDDevice
	OpenMPNVPTXDevice
	SYCLHost
	SYCLDevice
	AMDGPU    // from C, straight for the GPU
	NVPTX     // likewise
	OpenCL    // straight for an AMD GPU
	Assembler // -cc1as
	Link
	LTOLink
	WrapperLink

	Kinds // the number of kinds
)

// A Use says whether a job looks at an option.
type Use uint8

// The uses.
const (
	Unknown Use = iota // the option's effect on the job is not known
	Unused
	Used
)

// An Effect is what one option does to one kind of job. Its texts may hold the
// placeholders that an [Occurrence] replaces.
type Effect struct {
	Use Use
	// Elsewhere says that a tool other than the compiler changes too, in a way
	// that only a written rule can describe.
	Elsewhere bool
	Add       []Unit
	Remove    []string // flags with their values, separated by spaces
	Messages  []Message
}

// Edits reports whether the effect changes the job's words, or says anything.
func (e *Effect) Edits() bool { return len(e.Add)+len(e.Remove)+len(e.Messages) > 0 }

// A Unit is a flag with its values.
type Unit struct {
	Words  string // separated by spaces
	Before string // a default flag that could override it, and that it precedes
}

// A Message is an error or a warning.
type Message struct {
	Error bool
	Text  string
	Group string // of a warning, the flag that controls it, without "-W"
}

// The patterns that stand for many values in a row.
const (
	AnyValue  = "*"
	AnyNumber = "#"
)

// A row gives the effects of a spelling with a value.
type row struct {
	spelling string
	value    string // or a pattern
	releases release.Set
	profile  uint16
}

// A Profile holds the effects of one argument on every kind of job. The zero
// Profile knows nothing.
type Profile [Kinds]uint16

// Lookup returns the effects of an argument in a release.
func Lookup(a *options.Arg, r *release.Profile) *Profile {
	spelling, value := a.Spelling(), strings.Join(a.Values, ",")
	found := &profiles[0]
	// A spelling's rows go from the general to the particular.
	i := sort.Search(len(rows), func(i int) bool { return rows[i].spelling >= spelling })
	for ; i < len(rows) && rows[i].spelling == spelling; i++ {
		if v := rows[i].value; r.Has(rows[i].releases) && (v == AnyValue || v == AnyNumber && IsNumber(value) || v == value && v != AnyNumber) {
			found = &profiles[rows[i].profile]
		}
	}
	return found
}

// IsNumber reports whether [AnyNumber] covers a value: plain decimal, and small
// enough for any integer that the driver might read it into.
func IsNumber(value string) bool {
	return value == "0" || value != "" && len(value) <= 9 && value[0] != '0' && strings.Trim(value, "0123456789") == ""
}

// On returns the effect on one kind of job.
func (p *Profile) On(kind Kind) *Effect { return &effects[p[kind]] }
