package options

import (
	"path"
	"slices"
)

// An Input is a file to compile or link, or an option such as -lm that stands
// among the linker's inputs.
type Input struct {
	Arg  *Arg
	Type FileType
}

// extensions give a file's type. Any other file goes to the linker.
var extensions = [...]struct {
	fileType FileType
	names    []string
}{
	{HIPSource, []string{".hip"}},
	{CUDASource, []string{".cu"}},
	{CXX, []string{".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CC", ".CPP", ".CXX", ".C++"}},
	{C, []string{".c"}},
	{OpenCL, []string{".cl"}},
	{OpenCLCXX, []string{".clcpp"}},
	{CHeader, []string{".h"}},
	{CXXHeader, []string{".hh", ".hpp", ".hxx", ".H"}},
	{PreprocessedC, []string{".i"}},
	{PreprocessedCXX, []string{".ii"}},
	{PreprocessedCUDA, []string{".cui"}},
	{PreprocessedHIP, []string{".hipi"}},
	{PreprocessedOpenCL, []string{".cli"}},
	{PreprocessedOpenCLCXX, []string{".clii"}},
	{IR, []string{".ll"}},
	{Bitcode, []string{".bc"}},
	{Assembly, []string{".s", ".asm"}},
	{AssemblyWithCPP, []string{".S"}},
}

// IsSource reports whether Clang would compile or assemble a file of this name,
// and not hand it to the linker.
func IsSource(name string) bool { return TypeOfExtension(path.Ext(name)) != Object }

// TypeOfExtension returns what a file with an extension such as ".cu" holds.
func TypeOfExtension(extension string) FileType {
	for _, row := range &extensions {
		if slices.Contains(row.names, extension) {
			return row.fileType
		}
	}
	return Object
}

// HasSource reports whether any input is compiled or assembled, and not only linked.
func (c *Command) HasSource() bool {
	return slices.ContainsFunc(c.Inputs, func(in Input) bool { return in.Type != Object })
}
