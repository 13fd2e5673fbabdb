package loader

import (
	"path"
	"slices"
	"strings"
)

// These tables name libraries by what comes before ".so" or ".dll". A '*' stands for any end.
const (
	// The driver and the runtimes that talk to it are on the GPU's machine, and hold none of a program's kernels.
	driverLibraries = "libcuda libcudart libnvidia-* libnvcuvid libnvoptix libcudadebugger libamdhip64 libhsa-runtime64 libhsakmt libamd_comgr libdrm* libOpenCL"
	// Every Linux has these, or gets them with its compiler.
	systemLibraries = "ld-linux* ld64 ld-musl* linux-vdso libc libc.musl* libm libmvec libdl librt libpthread libutil libresolv libanl libnsl libcrypt " +
		"libgcc_s libstdc++ libatomic libgomp libgfortran libquadmath libc++ libc++abi libunwind"
	windowsLibraries = "nvcuda nvml nvapi64 cudart64_* amdhip64* api-ms-* ext-ms-* kernel32 kernelbase ntdll user32 gdi32 advapi32 shell32 shlwapi ole32 oleaut32 " +
		"ws2_32 bcrypt* crypt32 dbghelp psapi version winmm userenv rpcrt4 setupapi cfgmgr32 iphlpapi secur32 comdlg32 comctl32 imm32 opengl32 dxgi d3d* " +
		"msvcrt ucrtbase* vcruntime* msvcp* vcomp* concrt*"

	// Distributions ship these, and they hold no GPU code. They are read if they are found, as a project may have one of the same name.
	commonLibraries = "libz libzstd libbz2 liblzma libexpat libelf libnuma libtinfo libssl libcrypto libcurl libuuid libffi libomp libiomp5 libpython3* " +
		"libX11 libXext libXrender libICE libSM libGL libEGL libglib-2.0 libgobject-2.0 libgthread-2.0 libibverbs librdmacm libmlx5"
)

// isProvided reports whether a library is the system's or the driver's.
func isProvided(name string, windows bool) bool {
	if windows {
		return isAmong(strings.TrimSuffix(strings.ToLower(name), ".dll"), windowsLibraries)
	}
	return isAmong(stem(name), driverLibraries) || isAmong(stem(name), systemLibraries)
}

func withoutCommon(missing []Missing) []Missing {
	return slices.DeleteFunc(missing, func(m Missing) bool { return isAmong(stem(m.Name), commonLibraries) })
}

func stem(name string) string {
	before, _, _ := strings.Cut(path.Base(name), ".so")
	return before
}

func isAmong(stem, table string) bool {
	for name := range strings.FieldsSeq(table) {
		if prefix, isPattern := strings.CutSuffix(name, "*"); name == stem || isPattern && strings.HasPrefix(stem, prefix) {
			return true
		}
	}
	return false
}
