package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The macros of clang/Driver/Options.inc, as they are up to Clang 19. An option
// gives its prefixes, name, ID, kind, group, alias and implied values, and then
// its flags, from Clang 18 on its visibility, and its count.
var (
	prefixMacro = regexp.MustCompile(`(?m)^PREFIX\((\w+), (.*)\)$`)
	prefixText  = regexp.MustCompile(`\("([-/]+)"\)`)
	optionMacro = regexp.MustCompile(`(?m)^OPTION\(([^,]*), [^"]*"([^"]*)"\)?, (\w+), (\w+), (\w+), (\w+), (?:nullptr|"([^"]*)"), ((?:[\w| ]+, ?){2,3})`)
)

// Where Clang 17 has no visibility, these flags hide an option from the driver.
var notInDriver = []string{"NoDriverOption", "CLOption", "DXCOption", "CLDXCOption", "FlangOnlyOption"}

// readHeader reads the option table in the header that Clang installs for its libraries' users.
func readHeader(name string) ([]record, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, prefixes := string(data), map[string][]string{}
	for _, macro := range prefixMacro.FindAllStringSubmatch(text, -1) {
		for _, prefix := range prefixText.FindAllStringSubmatch(macro[2], -1) {
			prefixes[macro[1]] = append(prefixes[macro[1]], prefix[1])
		}
	}
	macros := optionMacro.FindAllStringSubmatch(text, -1)
	if len(macros) < fewestRecords || len(macros) != strings.Count(text, "\nOPTION(") {
		return nil, fmt.Errorf("%s: not an option table in the form of Clang 17 to 19", name)
	}
	records, byID := make([]record, len(macros)), map[string]*record{}
	for i, macro := range macros {
		byID[macro[3]] = &records[i]
	}
	hasVisibility := strings.Contains(text, " DefaultVis,")
	for i, macro := range macros {
		r := &records[i]
		r.spell(macro[2], prefixes[macro[1]])
		r.kind, r.group, r.alias = byte(slices.Index(kindNames, macro[4])), byID[macro[5]], byID[macro[6]]
		if macro[7] != "" {
			r.implied = strings.Split(strings.TrimSuffix(macro[7], `\0`), `\0`)
		}
		r.readFlags(strings.Split(macro[8], ","), hasVisibility)
	}
	return records, nil
}

// The kinds and the flags, in the order of their numbers.
var (
	kindNames = []string{"Group", "Input", "Unknown", "Flag", "Joined", "Values", "Separate", "RemainingArgs", "RemainingArgsJoined",
		"CommaJoined", "MultiArg", "JoinedOrSeparate", "JoinedAndSeparate"}
	flagNames = []string{1: "RenderAsInput", 2: "RenderJoined", 3: "RenderSeparate", 4: "NoXarchOption", 5: "LinkerInput",
		6: "NoArgumentUnused", 7: "Unsupported", 10: "TargetSpecific"}
)

func (r *record) readFlags(fields []string, hasVisibility bool) {
	words, count := strings.Fields(fields[0]), fields[1]
	visible := !slices.ContainsFunc(words, func(flag string) bool { return slices.Contains(notInDriver, flag) })
	if hasVisibility {
		words, count = append(words, strings.Fields(fields[1])...), fields[2]
		visible = slices.Contains(words, "DefaultVis")
	}
	for bit, flag := range flagNames {
		if slices.Contains(words, flag) {
			r.flags |= 1 << bit
		}
	}
	if visible {
		r.visibility |= inDriver
	}
	for word, bit := range map[string]uint32{"CC1Option": inFrontend, "FlangOption": inFlangDriver, "FC1Option": inFlangFrontend} {
		if slices.Contains(words, word) {
			r.visibility |= bit
		}
	}
	n, _ := strconv.Atoi(strings.TrimSpace(count)) // the tests of the table notice a wrong count
	r.count = byte(n)
}
