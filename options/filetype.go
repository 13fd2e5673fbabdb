package options

// A FileType is what a file holds.
type FileType uint8

// The file types.
const (
	Nothing FileType = iota // the result of -fsyntax-only
	C
	CXX
	CUDASource
	HIPSource
	OpenCL
	OpenCLCXX
	CHeader
	CXXHeader
	AssemblyWithCPP
	PreprocessedC
	PreprocessedCXX
	PreprocessedCUDA
	PreprocessedHIP
	PreprocessedOpenCL
	PreprocessedOpenCLCXX
	PreprocessedCHeader
	PreprocessedCXXHeader
	PrecompiledHeader
	Dependencies
	IR      // LLVM IR as text
	Bitcode // LLVM IR as bitcode
	LTOIR
	LTOBitcode
	Assembly
	Object
	Image
	CUDAFatbin
	HIPFatbin
	Fortran
	PreprocessedFortran // flang preprocesses it again
	OldFortran          // up to flang 20, the two have each other's names
	OldPreprocessedFortran
	FinalFortran // flang 19's "f95", which it does not preprocess again
)

var fileTypes = [...]struct {
	name         string   // as -x and the action graph spell it
	suffix       string   // of a file that Clang makes
	preprocessed FileType // what the preprocessor makes of it
	cxx          bool
	model        Model
}{
	Nothing:                {name: "none"},
	C:                      {name: "c", suffix: "c", preprocessed: PreprocessedC},
	CXX:                    {name: "c++", suffix: "cpp", preprocessed: PreprocessedCXX, cxx: true},
	CUDASource:             {name: "cuda", suffix: "cu", preprocessed: PreprocessedCUDA, cxx: true, model: CUDA},
	HIPSource:              {name: "hip", suffix: "hip", preprocessed: PreprocessedHIP, cxx: true, model: HIP},
	OpenCL:                 {name: "cl", suffix: "cl", preprocessed: PreprocessedOpenCL},
	OpenCLCXX:              {name: "clcpp", suffix: "clcpp", preprocessed: PreprocessedOpenCLCXX},
	CHeader:                {name: "c-header", suffix: "h", preprocessed: PreprocessedCHeader},
	CXXHeader:              {name: "c++-header", suffix: "hh", preprocessed: PreprocessedCXXHeader, cxx: true},
	AssemblyWithCPP:        {name: "assembler-with-cpp", suffix: "S", preprocessed: Assembly},
	PreprocessedC:          {name: "cpp-output", suffix: "i"},
	PreprocessedCXX:        {name: "c++-cpp-output", suffix: "ii", cxx: true},
	PreprocessedCUDA:       {name: "cuda-cpp-output", suffix: "cui", cxx: true, model: CUDA},
	PreprocessedHIP:        {name: "hip-cpp-output", suffix: "hipi", cxx: true, model: HIP},
	PreprocessedOpenCL:     {name: "cl-cpp-output", suffix: "cli"},
	PreprocessedOpenCLCXX:  {name: "clcpp-cpp-output", suffix: "clii"},
	PreprocessedCHeader:    {name: "c-header-cpp-output", suffix: "i"},
	PreprocessedCXXHeader:  {name: "c++-header-cpp-output", suffix: "ii", cxx: true},
	PrecompiledHeader:      {name: "precompiled-header", suffix: "pch"},
	Dependencies:           {name: "dependencies", suffix: "d"},
	IR:                     {name: "ir", suffix: "ll"},
	Bitcode:                {name: "ir", suffix: "bc"},
	LTOIR:                  {name: "lto-ir", suffix: "s"},
	LTOBitcode:             {name: "lto-bc", suffix: "o"},
	Assembly:               {name: "assembler", suffix: "s"},
	Object:                 {name: "object", suffix: "o"},
	Image:                  {name: "image", suffix: "out"},
	CUDAFatbin:             {name: "cuda-fatbin", suffix: "fatbin"},
	HIPFatbin:              {name: "hip-fatbin", suffix: "hipfb"},
	Fortran:                {name: "f95", suffix: "f90", preprocessed: PreprocessedFortran},
	PreprocessedFortran:    {name: "f95-cpp-input", suffix: "i", preprocessed: PreprocessedFortran},
	OldFortran:             {name: "f95-cpp-input", suffix: "f90", preprocessed: OldPreprocessedFortran},
	OldPreprocessedFortran: {name: "f95", suffix: "i", preprocessed: OldPreprocessedFortran},
	FinalFortran:           {name: "f95", suffix: "i"},
}

// String returns the type's name as -x and the action graph spell it.
func (t FileType) String() string { return fileTypes[t].name }

// IsFortran reports whether the type is Fortran, preprocessed or not.
func (t FileType) IsFortran() bool { return Fortran <= t && t <= FinalFortran }

// Suffix returns the extension, without its dot, of a file that Clang makes.
func (t FileType) Suffix() string { return fileTypes[t].suffix }

// Preprocessed returns what the preprocessor makes of the type, or Nothing if
// the type is not preprocessed.
func (t FileType) Preprocessed() FileType { return fileTypes[t].preprocessed }

// IsCXX reports whether the type is C++ source, CUDA and HIP included.
func (t FileType) IsCXX() bool { return fileTypes[t].cxx }

// IsIR reports whether the type is LLVM IR in any form.
func (t FileType) IsIR() bool { return IR <= t && t <= LTOBitcode }

// Model returns the offload model that the language implies, or 0.
func (t FileType) Model() Model { return fileTypes[t].model }
