package main

import (
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

const header = `# nvcc's options, learned by running every release; see gen/main.go. A line has the long and the short name,
# the releases, and the kind of value. Then may follow: list, if commas part values that add up; joins, if
# the value may follow the short name directly; and after = the choices.
`

// names are the two spellings of an option.
type names struct{ long, short string }

// unlisted are options that builds use, and that no release's help shows.
var unlisted = []names{
	{"--cicc-options", "-Xcicc"},
	{"--cuda-api-version", "-cuda-api-version"},
	{"--cudafe-options", "-Xcudafe"},
	{"--dD", "-dD"},
	{"--fatbin-options", "-Xfatbin"},
	{"--m32", "-m32"},
	{"--nvasm-options", "-Xnvasm"},
	{"--nvdisasm-options", "-Xnvdisasm"},
	{"--relaxed-constexpr", "-relaxed-constexpr"},
}

var (
	banner  = regexp.MustCompile(`release (\d+\.\d+),`)
	heading = regexp.MustCompile(`(?m)^(--[\w-]+) .*[( ](-[\w-]+)\)? *\n((?: .*\n|\n)*)`)
	allowed = regexp.MustCompile(`Allowed values for this option:([^.]*)\.`)
	value   = regexp.MustCompile(`[^\s,']+`)
)

// A compiler is the path of one nvcc.
type compiler string

// say returns what nvcc prints. Its status is of no interest: a probe is meant to be refused.
func (c compiler) say(args ...string) string {
	output, _ := exec.Command(string(c), args...).CombinedOutput()
	return string(output)
}

// learn returns the text of options.txt. Every release is asked about the options of all,
// since many are taken before or after the help shows them.
func learn(programs []string) (string, error) {
	compilers := map[string]compiler{}
	choices := map[names][]string{}
	for _, n := range unlisted {
		choices[n] = nil
	}
	for _, program := range programs {
		c := compiler(program)
		version := banner.FindStringSubmatch(c.say("--version"))
		if version == nil {
			return "", fmt.Errorf("%s does not run, or is no nvcc", program)
		}
		compilers[version[1]] = c
		c.readHelp(choices)
	}
	for _, r := range release.NVCC.Releases() {
		if compilers[r.Version] == "" {
			return "", fmt.Errorf("%s is not among the programs", r.Title())
		}
	}
	facts := header
	for _, n := range slices.SortedFunc(maps.Keys(choices), func(a, b names) int { return strings.Compare(a.long, b.long) }) {
		facts += history(n, choices[n], compilers)
	}
	return facts, nil
}

// readHelp adds the options that the help shows, with the values that it allows.
func (c compiler) readHelp(choices map[names][]string) {
	for _, entry := range heading.FindAllStringSubmatch(c.say("--help"), -1) {
		n := names{entry[1], "-" + strings.TrimLeft(entry[2], "-")}
		values := choices[n]
		if list := allowed.FindStringSubmatch(entry[3]); list != nil {
			values = append(values, value.FindAllString(list[1], -1)...)
		}
		slices.Sort(values)
		choices[n] = slices.Compact(values)
	}
}

// history returns a line for each run of releases that agree about an option.
func history(n names, choices []string, compilers map[string]compiler) string {
	var lines, syntax, first, last string
	flush := func() {
		if syntax != "" {
			lines += fmt.Sprintf("%-48s %-37s %-10s %s\n", n.long, n.short, first+"-"+last, syntax)
		}
	}
	for _, r := range release.NVCC.Releases() {
		if now := compilers[r.Version].syntax(n, choices); now != syntax {
			flush()
			syntax, first = now, r.Version
		}
		last = r.Version
	}
	last = ""
	flush()
	return lines
}

// syntax describes an option by the errors that bad values draw. It returns "" if the release lacks it.
func (c compiler) syntax(n names, choices []string) string {
	complaint := c.say(n.long + "=@,@")
	if strings.Contains(complaint, "Unknown option") {
		if complaint = c.say(n.short + "=@,@"); !strings.Contains(complaint, "no argument expected") || n.long != "-"+n.short {
			return ""
		}
	}
	kind := kindOf(complaint, choices)
	syntax := kind
	if kind != "none" && (strings.Contains(complaint, "'@'") || kind == "text" && !strings.Contains(c.say(n.long+"=a", n.long+"=b"), "redefinition")) {
		syntax += " list"
	}
	if len(n.short) == 2 && !strings.Contains(c.say(n.short+"@"), "Unknown option") {
		syntax += " joins"
	}
	if kind == "choice" {
		syntax += " =" + strings.Join(slices.DeleteFunc(slices.Clone(choices), func(v string) bool {
			return strings.Contains(c.say(n.long+"="+v), "is not defined")
		}), ",")
	}
	return syntax
}

func kindOf(complaint string, choices []string) string {
	switch {
	case strings.Contains(complaint, "no argument expected"):
		return "none"
	case slices.Contains(choices, "compute_90"):
		return "arch" // the GPU table has these
	case strings.Contains(complaint, "expected a number"):
		return "number"
	case strings.Contains(complaint, "expected true or false"):
		return "boolean"
	case strings.Contains(complaint, "is not defined"):
		return "choice"
	case strings.Contains(complaint, "keyword=value"):
		return "keywords"
	}
	return "text"
}
