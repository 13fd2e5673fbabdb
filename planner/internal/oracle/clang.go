package oracle

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/compilers"
)

var clang = Family{
	Name:     "clang",
	Banner:   regexp.MustCompile(`clang version (\d+)\S*`),
	Prepare:  prepareClang,
	Ask:      askClang,
	Settings: options.Settings{CUDAVersion: "12.9"},
	Machine:  regexp.MustCompile(`^cannot determine \w+ architecture|^for the host .* the job graph is modelled|-Wmsvc-not-found|-Wgcc-install-dir`),
	Differ:   differFromClang,
	Pools:    []Pool{{"pipelines", drawPipeline}, {"common", drawCommon}, {"rare", drawRare}},
}

// Host is the triple that Clang is given, unless the arguments name another.
const Host = "x86_64-unknown-linux-gnu"

// InstallDir is what an answer shows in place of the folder that holds Clang.
const InstallDir = "<clang>"

// Where offdrv assumes the SDKs to be. The sandbox has stand-ins for them.
const (
	rocm = "/opt/rocm"
	cuda = "/usr/local/cuda"
)

func prepareClang(s *Sandbox) error {
	s.First = append(s.First, "--no-default-config", "--target="+Host)
	s.Env = append(s.Env, "PATH="+s.Path(cuda+"/bin")+":"+s.Path("bin"), "ROCM_PATH="+s.Path(rocm), "LIBRARY_PATH="+s.Path("openmp"))
	s.Assumed = []string{s.Path(rocm), rocm, s.Path(cuda), cuda}
	s.Hidden = append(s.Hidden, s.Path("openmp"), InstallDir+"/lib", s.Path("bin"), "/bin")
	if prefix := filepath.Dir(filepath.Dir(s.Program)); prefix != "/usr" {
		s.Hidden = append(s.Hidden, prefix, InstallDir)
	}
	for name, text := range standIns() {
		if err := s.Write("."+name, text); err != nil {
			return err
		}
	}
	return nil
}

// standIns returns every file that Clang looks for, by path. It reads only
// those that give a version.
func standIns() map[string]string {
	const hipVersion = "HIP_VERSION_MAJOR=7\nHIP_VERSION_MINOR=0\nHIP_VERSION_PATCH=0\n"
	files := map[string]string{
		rocm + "/bin/.hipVersion":   hipVersion,
		rocm + "/share/hip/version": hipVersion,
		cuda + "/include/cuda.h":    "#define CUDA_VERSION 12090\n",
	}
	add := func(before, names, after string) {
		for name := range strings.FieldsSeq(names) {
			files[before+name+after] = ""
		}
	}
	const bitcode = rocm + "/amdgcn/bitcode/"
	const switches = "daz_opt unsafe_math finite_only correctly_rounded_sqrt wavefrontsize64"
	add(rocm+"/", "include/hip/hip_runtime.h lib/libamdhip64.so", "")
	add(bitcode, "ocml ockl opencl hip asanrtl", ".bc")
	add(bitcode+"oclc_", switches, "_on.bc")
	add(bitcode+"oclc_", switches, "_off.bc")
	add(bitcode+"oclc_abi_version_", "400 500 600", ".bc")
	add(cuda+"/", "lib64/libcudart.so nvvm/libdevice/libdevice.10.bc bin/ptxas bin/fatbinary bin/nvlink", "")
	add("/bin/", "ld.lld ld.gold ld.bfd ld.mold lld-link", "")
	add("/openmp/libomptarget-", "amdgpu nvptx spirv spirv64", ".bc")
	for _, p := range gpu.All() {
		if isa, ok := strings.CutPrefix(p.Name, "gfx"); ok {
			add(bitcode+"oclc_isa_version_", isa, ".bc")
		} else {
			add("/openmp/libomptarget-nvptx-", p.Name, ".bc")
		}
	}
	return files
}

var (
	missingInput = regexp.MustCompile(`no such file or directory: '([^']*)'`)
	phaseLine    = regexp.MustCompile(`(?m)^[ |+-]*\d+: .*$`)
	bindingLine  = regexp.MustCompile(`(?m)^# ".*$`)
	tempName     = regexp.MustCompile(`/tmp/[^"]*\.`)
	// A diff ignores these, since it cannot know the machine or the tool. In the sandbox they are certain.
	machineWords = regexp.MustCompile(`"-plugin"|"[^" ]*--(cuda|rocm)-path=[^"]*"|llvm-link"? "-o"`)
	colour       = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
)

// Listing runs Clang with a flag that only prints, such as -###.
func (s *Sandbox) Listing(flag string, args []string) (Run, error) {
	run, err := s.Run(append([]string{flag}, args...)...)
	run.Output = colour.ReplaceAllString(run.Output, "")
	return run, err
}

func askClang(s *Sandbox, args []string) (string, error) {
	return askForListings(s, args, "-ccc-print-phases", "-ccc-print-bindings")
}

// askForListings returns all that -### prints, then the lines of the other listings.
func askForListings(s *Sandbox, args []string, flags ...string) (string, error) {
	jobs, err := s.Listing("-###", args)
	if missing := missingInput.FindAllStringSubmatch(jobs.Output, -1); missing != nil {
		for _, name := range missing {
			if s.Touch(name[1]) != nil {
				return Crashed, nil // no answer can be had within the sandbox
			}
		}
		jobs, err = s.Listing("-###", args)
	}
	if err != nil || jobs.Crashed() {
		return Crashed, err
	}
	if refusals, _ := messages(jobs.Output); len(refusals) > 0 {
		return jobs.Output, nil
	}
	answer := jobs.Output
	for _, flag := range flags {
		graph, err := s.Listing(flag, args)
		if err != nil || graph.Crashed() {
			return Crashed, err
		}
		for _, line := range append(phases(graph.Output), bindingLine.FindAllString(graph.Output, -1)...) {
			answer += line + "\n"
		}
	}
	return answer, nil
}

func differFromClang(answer string, ours *compilers.Result) string {
	return differ("phases", phases(answer), phases(listed(ours, "-ccc-print-phases"))) +
		differ("bindings", bindings(answer), bindings(listed(ours, "-ccc-print-bindings"))) +
		differ("words", machineWords.FindAllString(answer, -1), machineWords.FindAllString(listed(ours, "-###"), -1)) +
		differAsDiff(answer, ours)
}

// listed returns the text of offdrv's listing for a flag.
func listed(ours *compilers.Result, flag string) string {
	if flag != "-###" {
		return strings.Join(ours.Compiler.List(ours.Plan, flag), "\n") + "\n"
	}
	var text strings.Builder
	for _, j := range ours.Jobs {
		text.WriteString(` "` + strings.Join(j.Argv(), `" "`) + "\"\n")
	}
	return text.String()
}

// phases leaves an input without a value, such as -r, nameless. Clang shows the value of another option there.
func phases(text string) []string {
	return phaseLine.FindAllString(strings.ReplaceAll(text, `input, "`+Host+`"`, `input, ""`), -1)
}

// bindings numbers the temporary files in order of appearance.
func bindings(text string) []string {
	var seen []string
	lines := bindingLine.FindAllString(text, -1)
	for i := range lines {
		lines[i] = tempName.ReplaceAllStringFunc(lines[i], func(name string) string {
			if !slices.Contains(seen, name) {
				seen = append(seen, name)
			}
			return "temp" + strconv.Itoa(slices.Index(seen, name)) + "."
		})
	}
	return lines
}
