package compare

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options/spell"
)

// The rules here apply only when a side comes from a real Clang.

// sdkFolder matches a folder of a ROCm or CUDA installation.
var sdkFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-idirafter |-L|-rpath |--(device-compiler=(\S*=)?--)?(cuda|rocm)-path=).*/(rocm|cuda)(-[\d.]+)?(/include|/lib|/lib64)?$`)
})

// portable sets aside the host's vendor, and the places and versions of the compiler and the SDKs.
func (clang) portable(units []unit) []unit {
	kept := units[:0]
	for _, u := range units {
		for _, vendor := range [...]string{"-pc-linux", "-redhat-linux", "-suse-linux", "-conda-linux"} {
			u = strings.ReplaceAll(u, vendor, "-unknown-linux")
		}
		switch {
		case spell.HasPrefix(u, "-target-sdk-version=", "-target-feature +ptx"):
			continue
		case strings.HasPrefix(u, "--linker-path="):
			u = "--linker-path=" + toolName(strings.TrimPrefix(u, "--linker-path="))
		case strings.Contains(u, "<clang>/") && !strings.Contains(u, "/libclang_rt."): // a runtime stays, to show what --whole-archive is for
			continue
		case strings.Contains(u, "/") && sdkFolder().MatchString(u):
			continue
		case spell.HasPrefix(u, "-mlink-builtin-bitcode ", "-mlink-bitcode-file "):
			flag, name, _ := strings.Cut(u, " ")
			u = flag + " " + spell.Base(name)
		case strings.HasSuffix(u, "/libamdhip64.so"):
			u = spell.Base(u)
		}
		kept = append(kept, u)
	}
	return kept
}

func (clang) housekeeping(s *Side, j *job, units []unit, i int) housekeeping {
	switch u := units[i]; {
	case u == "--whole-archive" && i+1 < len(units) && s.isInstalled(units[i+1]),
		u == "--no-whole-archive" && i > 0 && s.isInstalled(units[i-1]):
		return besideHousekeeping
	case s.isInstalled(u), j.isCompiler() && isCompilerHousekeeping(u), !j.isCompiler() && isToolHousekeeping(u):
		return isHousekeeping
	}
	return noHousekeeping
}

// isInstalled reports whether a unit names a file that came with the compiler.
func (s *Side) isInstalled(u unit) bool {
	if strings.Contains(u, "/lib/clang/") || strings.Contains(u, "/lib64/clang/") || strings.Contains(u, " libomptarget-") {
		return true
	}
	root := path.Dir(s.installedDir)
	return len(root) > len("/usr") && (strings.Contains(u, root+"/lib") || strings.Contains(u, root+"/bin/"))
}

func isCompilerHousekeeping(u unit) bool {
	switch flagOf(u) {
	case // The machine and the working folder.
		"-resource-dir", "-internal-isystem", "-internal-externc-isystem", "-internal-iframework", "-dumpdir", "-main-file-name",
		"-fdebug-compilation-dir", "-fcoverage-compilation-dir", "-object-file-name", "-coverage-notes-file", "-coverage-data-file",
		"-dwarf-debug-flags", "-dwarf-debug-producer", "-record-command-line", "-fms-compatibility-version",
		// How the compiler was built, and the terminal that it ran in.
		"-disable-free", "-clear-ast-before-backend", "-disable-llvm-verifier", "-discard-value-names", "-ferror-limit",
		"-fcolor-diagnostics", "-fmessage-length",
		// What every job of its kind is given.
		"-fgnuc-version", "-debugger-tuning", "-fskip-odr-check-in-gmf", "-faddrsig", "-fdwarf2-cfi-asm", "-D__GCC_HAVE_DWARF2_CFI_ASM",
		"-fdeprecated-macro", "-mconstructor-aliases", "-fno-rounding-math", "-mrelax-all", "-emit-llvm-uselists", "-gkey-instructions",
		"-fno-dwarf-directory-asm", "-fhalf-no-semantic-interposition", "-fno-autolink", "-fno-implicit-modules",
		"-fcuda-allow-variadic-functions", "-fno-use-cxa-atexit", "-fno-threadsafe-statics":
		return true
	}
	return u == "-tune-cpu generic" || u == "-idirafter /usr/include"
}

func isToolHousekeeping(u unit) bool {
	switch u {
	case "-lgcc", "-lgcc_s", "-lgcc_eh", "-lc", "-lm", "-lstdc++", "-lpthread", "-lrt", "-ldl", "-lresolv", "--as-needed", "--no-as-needed",
		"--start-group", "--end-group", "--eh-frame-hdr", "--build-id", "-z relro", "-EL", "-nologo", "--lto-partitions=8",
		"--cuda": // fatbinary gets it where there is no toolkit
		return true
	}
	startFile := spell.HasPrefix(spell.Base(u), "crt", "Scrt", "rcrt", "gcrt") && strings.HasSuffix(u, ".o")
	return startFile || spell.HasPrefix(u, "-L/lib", "-L/usr/lib", "--hash-style=", "-m ", "-dynamic-linker ", "-libpath:", "-defaultlib:")
}
