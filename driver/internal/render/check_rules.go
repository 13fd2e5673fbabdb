package render

import "github.com/offdrv/offdrv/options/diag"

// A sarifRule describes the findings of one code to a code scanning service.
type sarifRule struct {
	code          diag.Code
	level         string // SARIF's: error, warning or note
	summary, harm string
}

// logFailure is the rule of the errors that a log shows.
const logFailure diag.Code = "log-failure"

var sarifRules = [...]sarifRule{
	{logFailure, "error", "The log shows an error.", "The build or a program that it ran has failed."},
	{diag.Refused, "error", "The compiler refuses the command.", "The build stops at this file."},
	{diag.WrongCompiler, "error", "A flag goes to a program that does not understand it.", "It is refused, lost or read as something else."},
	{diag.HostFlag, "error", "A flag for the host reaches the device compile.", "The driver accepts it, and the compile fails."},
	{diag.CodeObjectVersion, "error", "A target needs a later code object version.", "The driver accepts it, and the compile fails."},
	{diag.LinkFails, "error", "An option that an object stores is refused at the link.", "The compile succeeds, and the link fails."},
	{diag.Toolchain, "error", "The toolkit, host compiler or driver cannot do what the command asks.", "The build fails, or its code does not load."},
	{diag.NoImage, "error", "A GPU finds no image.", "The program builds, and its kernels fail to launch on that GPU."},
	{diag.ArchMismatch, "warning", "The parts of one program are built for different targets.", "A GPU that only some of them serve cannot run the others."},
	{diag.RDCMismatch, "warning", "Relocatable device code is not linked as such.", "The link fails, or the program lacks its device code."},
	{diag.DefaultArch, "warning", "No GPU is named.", "The code is built for a default that the GPUs in use may not load."},
	{diag.NoOffload, "warning", "Targets are named, but nothing is offloaded.", "The code is built for the host alone."},
	{diag.Unmatched, "warning", "A rule or a removal matches no target.", "It does nothing, so a target is likely misspelt or missing."},
	{diag.Overridden, "warning", "An option for some targets is overridden.", "Those targets are built without it."},
	{diag.Dropped, "warning", "The driver drops an option.", "The jobs that it was meant for never see it."},
	{diag.Ignored, "warning", "An option for the GPU is ignored or misread.", "The compiler accepts it, and the device code is built without it."},
	{diag.ClangBug, "warning", "The command meets a known bug of this release.", "The compiler builds something other than what was asked for."},
	{diag.UnknownOption, "warning", "The release does not know an option.", "The compiler may refuse it."},
	{diag.Unchecked, "warning", "GPU code could not be checked.", "Its targets and its mistakes are unknown."},
	{diag.Unmodelled, "note", "offdrv does not model part of the command.", "The rest of the command was checked."},
}

func sarifRuleOf(code diag.Code) sarifRule {
	for _, r := range &sarifRules {
		if r.code == code {
			return r
		}
	}
	return sarifRule{code, "warning", "offdrv warns about the command.", "The device code may not be built as was meant."}
}
