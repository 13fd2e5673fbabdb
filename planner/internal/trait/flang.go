package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of flang's jobs.
const (
	// The front end's program is flang, and not flang-new.
	FlangHasItsName = ^release.Before20
	// The runtime is one library, flang_rt.runtime.
	FlangRuntimeIsOneLibrary = ^release.Before21
	// A link with OpenMP takes libatomic.
	FlangLinksAtomics = ^release.Before20
	// -fopenmp draws a warning that it is experimental.
	FlangOpenMPIsExperimental = release.Clang20
	// The host's jobs are told the devices' triples.
	FlangHostKnowsTriples = ^release.Before20
	// A job for an AMD GPU links ROCm's bitcode libraries.
	FlangLinksROCm = ^release.Before20
	// A job for an NVIDIA GPU is told the version of PTX.
	FlangNamesPTXVersion = release.Clang21 | release.Clang22
	// A job for an NVIDIA GPU links libdevice.
	FlangLinksLibdevice = ^release.Before23
	// A device's job gets -foffload-device, and its own kind of LTO.
	FlangMarksDeviceJobs = ^release.Before23
	// A job is told if another program assembles its result.
	FlangNamesAssembler = ^release.Before23
	// LLVM is told the code object version too.
	FlangTellsLLVMCodeObject = ^release.Before21
	// Preprocessed source is read as fixed form.
	FlangRereadsAsFixedForm = ^release.Before20
	// -O2 and higher turn the vectorizers on.
	FlangVectorizes = ^release.Before21
	// -Ofast draws a warning that it is deprecated.
	FlangOfastIsDeprecated = ^release.Before20
	// -Ofast lets parentheses be ignored.
	FlangOfastIgnoresParentheses = ^release.Before23
	// Fast maths limits the range of complex numbers.
	FlangFastMathSetsComplexRange = ^release.Before22
	// -flto=thin draws a warning that it is unfinished.
	FlangThinLTOIsUnfinished = release.Before23
	// --no-offload-arch= is reported as unused, although it acts.
	FlangReportsRemovals = release.Before21
	// -mcode-object-version= is not reported as unused if there is any device.
	FlangDevicesReadCodeObject = release.Before22
	// The options about device libraries are not reported as unused if there is any device.
	FlangOffloadReadsLibraryFlags = release.Before22
	// -nogpulib is not reported as unused in any link.
	FlangLinkReadsLibraryFlag = ^release.Before23
	// -mapx-features= takes jmpabs.
	FlangKnowsAbsoluteJumps = ^release.Before23
	// No option that a link hands on to the devices' compilers is reported as unused.
	FlangWrapperReadsAllItForwards = ^release.Before23
	// The host's jobs get the options about oversubscription too.
	FlangHostAssumesOversubscription = ^release.Before23
)
