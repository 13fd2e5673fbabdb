package log

import (
	"regexp"
	"strings"
	"sync"
)

// A sign is what a line says about how the build goes.
type sign uint8

const (
	noSign       sign = iota
	otherTarget       // make fails in a target that builds nothing
	toolError         // a compiler or a linker reports an error
	stepFailed        // make or Ninja names a step that failed
	buildStopped      // Ninja or MSBuild stops, which it also does inside a probe
	gaveUp            // the configuring or the build fails as a whole
	errorIgnored      // make goes on after an error
	probeStarts
	probeEnds
	setupDone
	succeeded
)

// signKeywords are for the sieve. A line that matches a pattern of signs holds one of them.
var signKeywords = []string{
	": error", ": fatal", "catastrophic error", "error  ", "error :", "fatal  ", "fatal :", "detected in the comp", "error generated", "errors generated",
	"undefined reference to", "not found", "cc: no such file", ": *** ", "(ignored)", "failed: ", "build stopped", "build failed", "did not complete", "non-zero",
	"failed building", "failed to build", "error: command", "exited-with-error", "==> error", "cmake error", "configuring incomplete",
	"checking ", "-- performing test", "-- looking for", "-- check", "-- detecting", "running compile:", "cmtc_", "conftest.",
	"configuring done", "config.status: ", "configure: exit", "build targets in", "successfully", "succeeded", "[100%] built",
}

type signPattern struct {
	sign
	hint    string // a text that every match holds, which is cheaper to look for
	pattern *regexp.Regexp
}

// signPatterns are tried in order. They may match after the start of a line, since logs put all kinds of stamps there.
var signPatterns = sync.OnceValue(func() []signPattern {
	const (
		source = `\.(?i:cu|cuh|hip|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|tcc|ii|f|f90|cuf)`
		tool   = `\b(?:nvcc|hipcc|(?:amd)?[cf]lang|gcc|gfortran|cc|[cg]|cc1|cc1plus|f951|lto1|lto-wrapper|mkoffload|collect2|ld|lld|lld-link|LINK|clang-[a-z-]+)(?:\+\+)?(?:-[\d.]+)?(?:\.exe)?`
		query  = `-- (?:Performing Test|Looking for|Check\w*|Detecting) `
	)
	row := func(s sign, hint, pattern string) signPattern {
		return signPattern{s, hint, regexp.MustCompile(pattern)}
	}
	return []signPattern{
		row(errorIgnored, "(ignored)", `Error \d+ \(ignored\)`),
		row(otherTarget, "*** ", `\*\*\* (?:\[(?:.*: )?|No rule to make target .)(?:\w*clean|tests?|check|run)[\]']`),
		row(stepFailed, "*** ", `make(?:\.exe)?(?:\[\d+\])?: \*\*\* (?:\[|.*Stop\.)`),
		row(stepFailed, "FAILED: ", `(?:^|[^a-zA-Z] |>)FAILED: \S`),
		row(buildStopped, "ninja: ", `ninja: (?:build stopped|error|fatal)`),
		row(buildStopped, "Build ", `Build FAILED\.|Build did NOT complete`),
		row(buildStopped, "error MSB", `: error MSB\d+`),
		row(gaveUp, "error: command", `error: command '.*' failed`),
		row(gaveUp, "error: subprocess", `error: subprocess-exited-with-error`),
		row(gaveUp, "Failed ", `Failed building (?:wheel|editable) for|ERROR: Failed to build`),
		row(gaveUp, "non-zero", `Command '\[?'?[^ ']*\b(?:ninja|cmake|make)\b.* returned non-zero|The command '.*' returned a non-zero code`),
		row(gaveUp, "did not complete", `process ".*" did not complete successfully`),
		row(gaveUp, "==> Error", `==> Error: `),
		row(gaveUp, "onfigur", `configure(?::\d+)?: error: |Configuring incomplete, errors`),
		row(gaveUp, "CMake Error", `CMake Error(?: at| in|:)`),
		row(gaveUp, "ERROR", `meson\.build:\d+:\d+: ERROR: `),
		row(probeEnds, "checking ", `checking .*\.\.\. (?:\(cached\) )?\S+$`),
		row(probeStarts, "checking ", `checking .*\.\.\.|configure:\d+: checking `),
		row(probeEnds, "-- ", query+`.* - `),
		row(probeStarts, "-- ", query),
		row(probeStarts, "Running compile:", `Running compile:`),
		row(toolError, " :", `\b(?:nvcc|ptxas|nvlink|fatbinary|nvprune|cicc)(?:\.exe)? (?:.*; )?(?:error|fatal) +:`),
		row(toolError, "error", `(?:`+source+`(?::\d+|\([\d,]+\))+|:\d+:\d+|`+tool+`) ?: (?:fatal |catastrophic |internal compiler )?error(?: [#A-Z]*\d+(?:-D)?)?:`),
		row(toolError, "error", `\d+ (?:catastrophic )?errors? (?:detected in the compilation|generated)|: (?:fatal )?error LNK\d+`),
		row(toolError, "undefined reference", `\): undefined reference to `),
		row(toolError, "cc: ", `\b(?:nvcc|hipcc): (?:[Cc]ommand not found|not found|No such file)`),
		row(setupDone, "onfig", `-- Configuring done|config\.status: creating|configure: exit 0`),
		row(setupDone, "Build targets in", `Build targets in project`),
		row(succeeded, "Successfully ", `Successfully (?:installed|built|tagged) `),
		row(succeeded, "succe", `Build succeeded\.|Build completed successfully|Job succeeded`),
		row(succeeded, "[100%] Built", `\[100%\] Built target `),
	}
})

// signOf returns the sign that a line of bounded length gives. It does not look for one that is already known.
func signOf(text string, known sign) sign {
	for _, p := range signPatterns() {
		if p.sign == known || !strings.Contains(text, p.hint) {
			continue
		}
		if at := p.pattern.FindStringIndex(text); at != nil && !onlyQuotes(text[:at[0]]) {
			return p.sign
		}
	}
	return noSign
}

// onlyQuotes reports whether the start of a line makes the rest a warning, a comment or a text to print.
func onlyQuotes(start string) bool {
	return strings.Count(start, `"`)%2 == 1 || containsAny(strings.ToLower(start), "warning:", "warning ", "note:", "remark:", "echo ", "printf", "grep ", "// ", "/* ")
}

// namesProbe reports whether a text names a file that Autoconf, CMake or Meson makes to try the compiler.
func namesProbe(text string) bool {
	return containsAny(text, "conftest.c", "conftest.hip", "conftest.o", "cmTC_", "CompilerId.") ||
		strings.Contains(text, "meson-private") && containsAny(text, "testfile.", "sanitycheck")
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
