package dryrun

import (
	"strings"

	"github.com/offdrv/offdrv/options/cmdline"
)

// nvccMark starts each line that nvcc would give to a shell.
const nvccMark = "#$ "

// readNVCC reads a line of nvcc --dryrun, and reports whether it is one.
func (r *reader) readNVCC(line string) bool {
	prefix, command, ok := strings.Cut(line, nvccMark)
	if !ok || strings.Contains(prefix, `"`) {
		if r.previous.format == nvccJob && isRestOfNVCCJob(line) {
			r.damaged(r.line-1, wrapped)
			return true
		}
		return false
	}
	if strings.Contains(command, " "+nvccMark) {
		r.damaged(r.line, "several of nvcc's lines are joined")
		return true
	}
	first, _, _ := strings.Cut(command, " ")
	if variable, value, sets := strings.Cut(command, "="); sets && len(variable) < len(first) {
		if variable == "_HERE_" {
			r.Folder = strings.TrimSpace(value)
		}
		return true
	}
	if first == "" || first == "rm" || first == "erase" || first == "--" { // the last starts a step inside nvcc
		return true
	}
	words, err := cmdline.Split(command)
	isProgram := strings.HasSuffix(strings.TrimSpace(command), `"`) && !strings.Contains(command, "$") // the one that -run starts
	if err != nil || len(words) < 2 && !isProgram {
		r.damaged(r.line, wrapped)
		return true
	}
	r.addJob(prefix, command, withoutCapture(words))
	r.current.format = nvccJob
	if major, minor := macro(words, "__CUDACC_VER_MAJOR__"), macro(words, "__CUDACC_VER_MINOR__"); major != "" && minor != "" {
		r.Release = "nvcc-" + major + "." + minor
	}
	return true
}

// withoutCapture removes the "> FILE 2>FILE" with which --threads collects a job's messages.
func withoutCapture(words []string) []string {
	if n := len(words) - 3; n > 1 && words[n] == ">" && strings.HasPrefix(words[n+2], "2>") {
		return words[:n]
	}
	return words
}

// isRestOfNVCCJob reports whether a line has words that only nvcc writes.
func isRestOfNVCCJob(line string) bool {
	return strings.Contains(line, "-D__CUDA") || strings.Contains(" "+line, ` -o "`) || strings.Contains(line, "tmpxft_") && strings.Contains(line, `"`)
}

func macro(words []string, name string) string {
	for _, word := range words {
		if value, ok := strings.CutPrefix(word, "-D"+name+"="); ok {
			return value
		}
	}
	return ""
}
