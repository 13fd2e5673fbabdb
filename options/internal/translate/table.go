package translate

import (
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
)

// A row says what becomes of some of nvcc's options. With none of words, write and
// lost set, Clang needs nothing for them.
type row struct {
	names string // in the model, with spaces between them

	words string // Clang's words; they are written for each value, which stands for %s
	part  part   // where those go
	write func(*translator, *options.Arg)

	lost     string // what the user goes without
	harmless string // the value that asks for what Clang does anyway
}

const noTileCode = "Clang does not compile tile code"

// rows has every option of every release.
func rows() []row {
	return []row{
		// What is built.
		{names: "-arch -code -gencode", write: (*translator).archs},
		{names: "-rdc", write: (*translator).relocatable},
		{names: "-dlto", write: (*translator).linkTimeOptimization},
		{names: "-c -dc -dw -E -M -MM -ptx -cubin -fatbin -cuda -optix-ir -ltoir -lib -link -dlink -V -h -arch-ls -code-ls", write: (*translator).stop},
		{names: "-o -odir", write: (*translator).output},
		{names: "-x", write: (*translator).language},
		{names: "-ewp", lost: "Clang has no extensible whole program mode, so device code cannot call the device runtime library"},
		{names: "-reloc-ptx -gen-opt-lto", lost: "Clang's objects hold no PTX or LTO code for a later device link"},
		{names: "-astoolspatch", lost: "Clang does not compile patches for NVIDIA's tools"},
		{names: "-enable-tile -tile-only -tilebc -tilecubin -tilefatbin -Xtileiras", lost: noTileCode},
		{names: "-simt-only"},

		// The source.
		{names: "-D", words: "-D%s"},
		{names: "-U", words: "-U%s"},
		{names: "-I", words: "-I%s"},
		{names: "-isystem", words: "-isystem %s"},
		{names: "-include", words: "-include %s"},
		{names: "-dD", words: "-dD"},
		{names: "-std", write: (*translator).standard},
		{names: "-noeh", words: "-fno-exceptions"},
		{names: "-ftemplate-depth", words: "-ftemplate-depth=%s"},
		{names: "-ftemplate-backtrace-limit", words: "-ftemplate-backtrace-limit=%s"},
		{names: "-frandom-seed", words: "-frandom-seed=%s"},
		{names: "-default-stream", write: (*translator).defaultStream},
		{names: "-extended-lambda -expt-relaxed-constexpr"}, // Clang always allows both
		{names: "-nohdinitlist -nohdmoveforward", lost: "Clang lets device code call these functions of the C++ library"},
		{names: "-restrict", lost: "Clang does not take a kernel's pointers for restricted; write __restrict__ in the source"},
		{names: "-static-global-template-stub", harmless: "false", lost: "Clang gives the host's stub of a __global__ template external linkage"},
		{names: "-device-entity-has-hidden-visibility", harmless: "false", lost: "Clang does not hide kernels and device variables from other shared libraries"},
		{names: "-cuda-api-version", lost: "the toolkit's own API version is used"},
		{names: "-no-align-double -m32", lost: "Clang builds 64-bit code only"},
		{names: "-m -m64"},

		// Dependency files.
		{names: "-MD", words: "-MD", part: dependencies},
		{names: "-MMD", words: "-MMD", part: dependencies},
		{names: "-MF", words: "-MF %s", part: dependencies},
		{names: "-MT", words: "-MT %s", part: dependencies},
		{names: "-MP", words: "-MP", part: dependencies},
		{names: "-ddp -dp -idp", lost: "Clang does not rewrite the drive letters of paths"},

		// Optimisation, debug information and arithmetic.
		{names: "-O", write: (*translator).hostLevel},
		{names: "-g", words: "-g", part: host},
		{names: "-pg", words: "-pg", part: host},
		{names: "-G", write: (*translator).deviceDebug},
		{names: "-dopt", write: (*translator).optimizedDebug},
		{names: "-lineinfo", write: (*translator).lineInfo},
		{names: "-use_fast_math", write: (*translator).fastMath},
		{names: "-ftz -fmad -prec-div -prec-sqrt", write: (*translator).arithmetic},
		{names: "-src-in-ptx", lost: "Clang does not copy the source into the PTX"},
		{names: "-Ofc", harmless: "0", lost: "device code is optimised in full, which takes longer"},
		{names: "-extra-device-vectorization -jtd -apply-controls", lost: "it tunes NVIDIA's device compiler, which Clang replaces"},
		{names: "-keep-device-functions", lost: "Clang removes the device functions that no kernel uses"},
		{names: "-device-stack-protector", harmless: "false", lost: "Clang has no stack protector for device code"},
		{names: "-fdevice-sanitize", lost: "Clang has no sanitizer for NVIDIA's GPUs"},
		{names: "-fdevice-syntax-only", lost: "Clang compiles the device code in full"},
		{names: "-safety-compat", lost: "Clang does not build for the safety certified drivers"},
		{names: "-dQ", harmless: "false", lost: "Clang writes no version string into device code"},

		// The other tools.
		{names: "-Xcompiler", write: (*translator).hostFlags},
		{names: "-ccbin", write: (*translator).hostCompiler},
		{names: "-Xptxas", words: "-Xcuda-ptxas %s", part: ptxas},
		{names: "-maxrregcount", words: "-Xcuda-ptxas --maxrregcount=%s", part: ptxas},
		{names: "-res-usage", words: "-Xcuda-ptxas -v", part: ptxas},
		{names: "-e", words: "-Xcuda-ptxas --entry=%s", part: ptxas},
		{names: "-Xfatbin", words: "-Xcuda-fatbinary %s", part: fatbinary},
		{names: "-compress-mode", words: "-Xcuda-fatbinary --compress-mode=%s", part: fatbinary},
		{names: "-no-compress", words: "-Xcuda-fatbinary --compress=false", part: fatbinary},
		{names: "-Xnvlink", words: "-Xoffload-linker %s", part: deviceLink},
		{names: "-Xcudafe", write: (*translator).frontEndFlags},
		{names: "-Xcicc -Xnvasm -Xnvdisasm -Xnvprune -prune", lost: "Clang does not run that tool"},
		{names: "-Xarchive -arbin", lost: "Clang chooses the archiver and its options itself"},
		{names: "-ldir -target-dir -noprof", lost: "Clang finds the toolkit's files through --cuda-path"},
		{names: "-qpp-config", lost: "Clang is not QNX's host compiler"},

		// The link.
		{names: "-L", words: "-L%s", part: link},
		{names: "-l", words: "-l%s", part: libraries},
		{names: "-Xlinker", words: "-Xlinker %s", part: linker},
		{names: "-shared", words: "-shared", part: link},
		{names: "-cudart -cudadevrt", write: (*translator).runtime},
		{names: "-nodlink"},
		{names: "-r -hls -aug-hls", lost: "Clang writes no linker script, and makes no relocatable link of device code"},
		{names: "-run -run-args", lost: "Clang does not run the program"},

		// Messages.
		{names: "-w", words: "-w"},
		{names: "-Werror", write: (*translator).warningsAsErrors},
		{names: "-Wreorder", words: "-Wreorder"},
		{names: "-Wno-deprecated-declarations", words: "-Wno-deprecated-declarations"},
		{names: "-Wdefault-stream-launch -Wext-lambda-captures-this -Wmissing-launch-bounds -diag-error -diag-warn", lost: noSuchWarning},
		{names: "-opt-info", words: "-Xarch_device -Rpass=%s", part: device},
		{names: "-diag-suppress -Wno-deprecated-gpu-targets -err-no -no-err-no -brief-diag"}, // they are about nvcc's own messages

		// How nvcc works, which does not change what it builds.
		{names: "-v -v2", words: "-v", part: process},
		{names: "-dryrun -###", words: "-###", part: process},
		{names: "-keep", words: "-save-temps", part: process},
		{names: "-keep-dir", lost: "Clang keeps its intermediate files in the working folder"},
		{names: "-clean", lost: "Clang builds the files, and does not delete them"},
		{names: "-time -fdevice-time-trace", lost: "Clang reports its times with -ftime-trace, in another format"},
		{names: "-t -jobserver -split-compile -split-compile-extended -objtemp -optf -use-local-env -force-cl-env-setup"},
		{names: "-allow-unsupported-compiler -skip-ptx-semantics-check"},
		{names: "-forward-unknown-to-host-compiler -forward-unknown-to-host-linker -forward-unknown-opts"},
	}
}

var (
	rowByName map[string]*row
	indexRows sync.Once
)

// rowOf returns the row of an option, or nil.
func rowOf(name string) *row {
	indexRows.Do(func() {
		rowByName = map[string]*row{}
		for _, r := range rows() {
			for name := range strings.FieldsSeq(r.names) {
				rowByName[name] = &r
			}
		}
	})
	return rowByName[name]
}
