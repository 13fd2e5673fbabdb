package main

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A style holds the pieces of one tool's lists: the usual ones, and the odd ones that people write by mistake.
type style struct {
	whole                     []string // values that are asked as they are
	archs, oddArchs           []string
	marks, oddMarks           []string
	separators, oddSeparators []string
}

var cmakeStyle = style{
	whole: []string{
		"", "all", "all-major", "ALL", "all;80", "80;native", "OFF", "off", "0", "NO", "FALSE", "N", "IGNORE", "X-NOTFOUND", "ON", "1",
		"80;", ";80", ";", "80;;90", "80;80", "80-real;80-virtual", "080",
	},
	archs:         strings.Fields("75 80 86 87 88 89 90 90a 100 100a 100f 103 103f 110 120 120a 120f 121"),
	oddArchs:      strings.Fields("52 70 101 99 8 80a 90f 90A 8.0 12.0 sm_80 compute_90 Ampere gfx90a"),
	marks:         []string{"", "", "-real", "-virtual"},
	oddMarks:      []string{"+PTX", "-REAL", "-ptx", "-real-virtual", "-", "real"},
	separators:    []string{";"},
	oddSeparators: []string{",", " ", "; ", ";;", ":"},
}

var torchStyle = style{
	whole: []string{"8.0;", ";8.0", "8.0 ", " 8.0", "8.0+PTX+PTX", "+PTX", "8.6 +PTX", "8.6(8.0)", "8.6(8.0)+PTX", "Ampere+PTX", "Ampere+Tegra+PTX", "8.0;8.0+PTX"},
	archs: strings.Fields("3.5 3.7 5.0 5.2 5.3 6.0 6.1 6.2 7.0 7.2 7.5 7.5 8.0 8.0 8.6 8.6 8.7 8.9 8.9 9.0 9.0 9.0a 10.0 10.0a 10.3 10.3a 10.7 10.7a 11.0 11.0a 12.0 12.0a 12.1 12.1a " +
		"Kepler Kepler+Tesla Maxwell Maxwell+Tegra Pascal Volta Volta+Tegra Turing Ampere Ampere+Tegra Ada Hopper Blackwell Blackwell+Tegra Rubin"),
	oddArchs:      strings.Fields("3.0 8.8 10.1 10.1a 10.0f 12.0f 8.6a 9.9 80 120 8 8.60 sm_80 ampere HOPPER 9.0A"),
	marks:         []string{"", "", "", "", "+PTX"},
	oddMarks:      []string{"+ptx", "-real", "PTX", "+"},
	separators:    []string{";", " "},
	oddSeparators: []string{",", ", ", "; ", "  ", ";;", "\t"},
}

// lists returns distinct values, of which about half have an odd piece.
func (s style) lists(random *rand.Rand, count int) []string {
	pick := func(usual, odd []string) string {
		if random.IntN(12) == 0 {
			usual = odd
		}
		return usual[random.IntN(len(usual))]
	}
	lists := slices.Clone(s.whole)
	for len(lists) < count {
		value := pick(s.archs, s.oddArchs) + pick(s.marks, s.oddMarks)
		for range random.IntN(4) {
			value += pick(s.separators, s.oddSeparators) + pick(s.archs, s.oddArchs) + pick(s.marks, s.oddMarks)
		}
		if !slices.Contains(lists, value) {
			lists = append(lists, value)
		}
	}
	return lists
}
