// Package class groups Clang's options by the facts that its option table records about them.
package class

// A Set holds facts about an option. Classes combine with |.
type Set uint32

// The classes.
const (
	LinkerInput     Set = 1 << iota // stands among the linker's inputs, in order: -l, -Wl,
	RenderAsInput                   // as a linker input, only its values are passed
	NoXarch                         // refused after -Xarch_
	Unsupported                     // known, and always refused
	NoUnusedWarning                 // never reported as unused
	TargetSpecific                  // an error, not a warning, if no job uses it
	Optimization                    // -O and its kind
	Debug                           // -g and everything that turns debug information on or off
	DebugLevel                      // -g0, -g1, -gline-tables-only and their kind
	Warning                         // -W options
	Remark                          // -R options
	Include                         // -I and its kind
	SystemInclude                   // -isystem, -include and their kind
	Dependency                      // -M options
	Machine                         // -m options
	X86Feature                      // -mavx2 and its kind
	AMDGPUFeature                   // -mcumode and its kind
	PPCFeature                      // -maltivec and its kind
	CompileOnly                     // ignored in silence when nothing is compiled
	Link                            // options for the link step
)
