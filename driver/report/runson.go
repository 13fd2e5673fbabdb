package report

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// An Outcome is a verdict in one word. A greater one is worse, so max gives the worst.
type Outcome uint8

// The outcomes.
const (
	Runs      Outcome = iota // every part has code that the GPU loads
	Undecided                // "unknown": something that decides the answer was not read or not understood
	Partly                   // some containers of a part have no such code, and that looks like a mistake
	Fails                    // a part has no code for the GPU, or the build is known to fail
)

// String returns "runs", "unknown", "partly" or "fails".
func (o Outcome) String() string { return [...]string{"runs", "unknown", "partly", "fails"}[o] }

// Status returns the exit status of an outcome.
func (o Outcome) Status() Status { return [...]Status{Yes, Unknown, No, No}[o] }

// A Verdict is the answer of runs-on, for any subject.
type Verdict struct {
	// Status is that of the worst GPU, or Unknown if a file is damaged.
	Status      Status
	Diagnostics []diag.Diagnostic
	// Subject is "command", "build", "files" or "list". A saved plan counts as a command.
	Subject string
	GPUs    []GPUVerdict

	Failures  []Failure // what a log shows to have gone wrong
	Refused   bool      // the compiler refuses the command, as Diagnostics say
	NotJudged []*Cause  // what was not understood of a build; those files are also parts
	HostFiles int       // the built files that hold no GPU code, and so are not parts
}

// A GPUVerdict is the verdict for one GPU.
type GPUVerdict struct {
	GPU     gpu.ID
	Outcome Outcome    // the worst of the parts
	Parts   []Part     // worst first
	Driver  DriverNeed // the newest that a part needs
	// Reason and Fix are set if there are no parts.
	Reason, Fix string
}

// A Part is a source of a command or a build, or one library or program among files.
type Part struct {
	File
	// These three are set for a built file.
	Short   string // the end of Name that is enough to tell it from the other parts
	Found   bool   // the user named a folder, a package or a program that leads to it
	Package string // the installed package that owns it, if that is known

	*Answer
	// Others are the other ways in which a source is built. Their answers are no worse.
	Others []Part
}

// An Answer is what one GPU makes of a part. Parts with the same answer may share one value.
type Answer struct {
	Outcome     Outcome
	Reason      string // in one line: what the GPU loads or lacks, or what was not read
	Fix         string // what to change, if it does not run
	Driver      DriverNeed
	Notes       []string // what else helps to understand it
	Assumptions []string // what it rests on, and offdrv could not check
	Unread      []string // what may hold more code, each with what would work

	// The rest is left out for a build.

	JIT     bool     // the GPU loads code that is compiled at load time
	Choices []Choice // one for each setting of the GPU's features that matters
	// Serves and ServesInPart are the GPUs that a built file has code for, if this GPU is not one.
	Serves, ServesInPart []gpu.ID
}

// A DriverNeed is the oldest NVIDIA driver that loads the code. The zero value is no need.
type DriverNeed struct {
	Version gpu.DriverVersion
	For     string // what sets it, such as "code from CUDA 12"
	Doubt   string // why a newer one may be needed
}

// A Choice is what a GPU loads in one setting of its features.
type Choice struct {
	GPU      gpu.ID
	Loads    []ImageFit
	Rejected []ImageFit // the images of the containers in Lacking
	// Lacking names the containers that have no image for the GPU, of so many in all.
	Lacking    []string
	Containers int
}

// An ImageFit says why a GPU loads an image, or why not.
type ImageFit struct {
	Image string // its target, as "sm_80", "compute_80" or "gfx90a:xnack+"
	Why   string
}
