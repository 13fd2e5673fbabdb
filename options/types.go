package options

import "github.com/offdrv/offdrv/options/internal/model"

// The types live in an internal package, so that each step of [Parse] can be a
// package too. "go doc -all" of options/internal/model describes every field.
type (
	// Settings describe the compiler and the machine to assume: the release to
	// Emulate, the CUDAVersion, the Native GPUs, and the Dir and Files of argument
	// files. The zero value is the newest Clang on a machine with no GPU.
	Settings = model.Settings
	// A Command is a command line, understood: its Invocation, Release, Args,
	// Inputs, Host and Targets. ArgsFor gives a target its arguments.
	Command = model.Command
	// An Invocation says which Compiler a line calls, behind which Launchers, of
	// which Kind, and as which Release it is planned.
	Invocation = model.Invocation
	// A CompilerKind says what offdrv knows of the program that a line names.
	CompilerKind = model.CompilerKind
	// An Arg is one option or input: its Name in one spelling, its Values, its
	// Words as written, the file and line that it is At, and the Scope around it.
	Arg = model.Arg
	// Args is a list of arguments in command-line order.
	Args = model.Args
	// A Scope is a rule that confines its Args to the Targets that its Pattern matches.
	Scope = model.Scope
	// An Input is an Arg that names a file to compile or link, with its Type.
	Input = model.Input
	// A FileType is what a file holds.
	FileType = model.FileType
	// A Target is what a job compiles or links for: the host, or a Device of some
	// Model, with its Triple and ID. Equal targets are ==.
	Target = model.Target
	// A Model is an offload programming model. Models combine with |.
	Model = model.Model
	// A Triple is a target triple as Clang shows it, such as "amdgcn-amd-amdhsa".
	Triple = model.Triple
	// A Choice is one step in choosing the targets: the Arg, and the Targets that it added or removed.
	Choice = model.Choice
	// A Gencode is one piece of GPU code that nvcc is asked for: the virtual Arch, and the Form and name of the Code.
	Gencode = model.Gencode
	// A Layout records the places of the words of a line that are no arguments.
	Layout = model.Layout
	// A Span is the places of the First and Last word of the line that hold an argument.
	Span = model.Span
)

// InConfig is the place of all that configuration files hold.
const InConfig = model.InConfig

// The kinds of compiler.
const (
	Unnamed     = model.Unnamed     // the line holds only arguments
	Known       = model.Known       // a Clang, nvcc or GCC, by its name or a build system's record
	HIPCC       = model.HIPCC       // hipcc for AMD GPUs, which runs a Clang
	Guessed     = model.Guessed     // a wrapper such as mpicxx or cc, whose family was told from its flags
	NotModelled = model.NotModelled // another maker's compiler, such as icpx or nvc++
	NoCompiler  = model.NoCompiler  // a tool such as ar or cmake
)

// The models.
const (
	CUDA    = model.CUDA
	HIP     = model.HIP
	OpenMP  = model.OpenMP
	SYCL    = model.SYCL
	OpenACC = model.OpenACC
)

// The file types.
const (
	Nothing               = model.Nothing
	C                     = model.C
	CXX                   = model.CXX
	CUDASource            = model.CUDASource
	HIPSource             = model.HIPSource
	OpenCL                = model.OpenCL
	OpenCLCXX             = model.OpenCLCXX
	CHeader               = model.CHeader
	CXXHeader             = model.CXXHeader
	AssemblyWithCPP       = model.AssemblyWithCPP
	PreprocessedC         = model.PreprocessedC
	PreprocessedCXX       = model.PreprocessedCXX
	PreprocessedCUDA      = model.PreprocessedCUDA
	PreprocessedHIP       = model.PreprocessedHIP
	PreprocessedOpenCL    = model.PreprocessedOpenCL
	PreprocessedOpenCLCXX = model.PreprocessedOpenCLCXX
	PreprocessedCHeader   = model.PreprocessedCHeader
	PreprocessedCXXHeader = model.PreprocessedCXXHeader
	PrecompiledHeader     = model.PrecompiledHeader
	Dependencies          = model.Dependencies
	IR                    = model.IR
	Bitcode               = model.Bitcode
	LTOIR                 = model.LTOIR
	LTOBitcode            = model.LTOBitcode
	Assembly              = model.Assembly
	Object                = model.Object
	Image                 = model.Image
	CUDAFatbin            = model.CUDAFatbin
	HIPFatbin             = model.HIPFatbin
	Fortran               = model.Fortran
)
