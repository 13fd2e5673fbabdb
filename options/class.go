package options

import "github.com/offdrv/offdrv/options/internal/table"

// A Class is a set of facts that Clang's option table records about an option.
// Classes combine with |, and [Arg.In] tests them.
type Class = table.Class

// The classes that decide how an option is planned.
const (
	LinkerInput     = table.LinkerInput     // stands among the linker's inputs: -l, -Wl,
	NoUnusedWarning = table.NoUnusedWarning // never reported as unused
	TargetSpecific  = table.TargetSpecific  // an error if no job uses it
	Optimization    = table.Optimization    // -O and its kind
	Debug           = table.Debug           // turns debug information on or off
	DebugLevel      = table.DebugLevel      // -g0, -g1 and their kind
	Warning         = table.Warning         // -W options
	Remark          = table.Remark          // -R options
	Include         = table.Include         // -I and its kind
	SystemInclude   = table.SystemInclude   // -isystem, -include and their kind
	Machine         = table.Machine         // -m options
	X86Feature      = table.X86Feature      // -mavx2 and its kind
	AMDGPUFeature   = table.AMDGPUFeature   // -mcumode and its kind
	PPCFeature      = table.PPCFeature      // -maltivec and its kind
	CompileOnly     = table.CompileOnly     // ignored in silence when nothing is compiled
	Link            = table.Link            // for the link step
)
