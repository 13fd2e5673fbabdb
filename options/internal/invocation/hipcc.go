package invocation

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
)

// A hipccLine is what hipcc makes of its arguments, one at a time.
type hipccLine struct {
	*reader
	archs []argfile.Word // one flag for each
	front []argfile.Word // what its own options become, for a HIP source
	rest  []argfile.Word

	language             string // of the last -x that hipcc knows
	forced               bool   // an -x has been seen, so hipcc adds none
	openMP               bool   // -fopenmp-targets= has been seen, so C++ stays C++
	hasC, hasCXX, hasHIP bool
	stops, genco, rdc    bool
	inlines              bool
	level                string // the last -O
}

// throughHIPCC returns the arguments that hipcc 7.0 gives to clang++.
func (r *reader) throughHIPCC() []argfile.Word {
	h := hipccLine{reader: r}
	previous := ""
	for _, w := range r.words {
		if w.Text != "" && w.Text[0] != '-' && previous != "-o" && previous != "-x" {
			h.addInput(w)
		} else if !h.takeOption(w, previous) {
			h.rest = append(h.rest, w)
		}
		previous = w.Text
	}
	words := append(h.leadingWords(), h.rest...)
	if h.hasC || h.hasCXX {
		words = append(words, h.addedBy("HIPCC_COMPILE_FLAGS_APPEND")...)
	}
	if !h.stops {
		words = append(words, h.addedBy("HIPCC_LINK_FLAGS_APPEND")...)
	}
	return words
}

// takeOption notes an option, and reports whether hipcc keeps it from Clang.
func (h *hipccLine) takeOption(w argfile.Word, previous string) bool {
	word := w.Text
	if previous == "-x" {
		word, h.forced = previous+word, true
	}
	if strings.HasPrefix(word, "-O") {
		h.level = word
	}
	switch flag, value, _ := strings.Cut(word, "="); flag {
	case "--offload-arch", "--amdgpu-target":
		if flag == word {
			return false
		}
		h.addArchs(strings.Split(value, ","), w)
		return true
	case "--amdhsa-code-object-version":
		h.front = append(h.front, argfile.Word{Text: "-mcode-object-version=" + value, Typed: w.Typed})
		return true
	case "-xc", "-xc++", "-xhip":
		h.language = word[len("-x"):]
	case "-fopenmp-targets":
		h.openMP = true
	case "-M":
		h.front, h.stops = append(h.front, h.added("--cuda-host-only")...), true
	case "-c", "-E":
		h.stops = true
	case "-fgpu-rdc", "-fno-gpu-rdc":
		h.rdc = word == "-fgpu-rdc"
	case "--genco":
		h.genco, h.stops = true, true
		return true
	case "--hipcc-no-func-supp", "--hipcc-func-supp":
		h.inlines = word == "--hipcc-no-func-supp"
	}
	return word == "" || word == "-use-staticlib" || word == "-use-sharedlib" || strings.HasPrefix(word, "--hipcc")
}

func (h *hipccLine) addArchs(ids []string, from argfile.Word) {
	for _, id := range ids {
		if id != "" && id != "gfx000" { // gfx000 is what ROCm calls the CPU
			h.archs = append(h.archs, argfile.Word{Text: "--offload-arch=" + id, Typed: from.Typed})
		}
	}
}

// addInput gives a source its language. hipcc takes the value of any option but -o for a source too.
func (h *hipccLine) addInput(w argfile.Word) {
	language := h.language
	if language == "" && !h.forced {
		switch path.Ext(w.Text) {
		case ".c":
			language = "c"
		case ".hip", ".cu", ".cuh":
			language = "hip"
		case ".cpp", ".cxx", ".cc", ".C":
			language = "hip"
			if h.openMP || h.getenv("HIP_COMPILE_CXX_AS_HIP") == "0" {
				language = "c++"
			}
		}
		if language == "c" || language == "hip" {
			h.rest = append(h.rest, h.added("-x", language)...)
		}
	}
	h.hasC, h.hasCXX = h.hasC || language == "c", h.hasCXX || language == "c++" || language == "hip"
	h.hasHIP = language == "hip" || h.hasHIP && h.language == ""
	h.rest = append(h.rest, w)
}

// leadingWords returns what hipcc puts before the user's words.
func (h *hipccLine) leadingWords() (words []argfile.Word) {
	var level []argfile.Word
	if h.level == "" {
		level = h.added("-O3")
	}
	named := len(h.archs) > 0
	if !named && !slices.ContainsFunc(h.rest, func(w argfile.Word) bool { return options.OwnOption(w.Text) != nil }) {
		h.addArchs(h.unnamedArchs(), argfile.Word{Typed: h.Place})
	}
	if h.hasC {
		words = append(words, level...)
	}
	if h.hasHIP {
		words = slices.Concat(words, h.archs, h.front)
	}
	if h.hasCXX {
		words = append(words, level...)
	}
	if h.inlines && h.hasHIP && h.level != "-O0" {
		words = append(words, h.added("-mllvm", "-amdgpu-early-inline-all=true", "-mllvm", "-amdgpu-function-calls=false")...)
	}
	if h.genco {
		words = append(words, h.added("--cuda-device-only")...)
	}
	if !h.stops {
		words = slices.Concat(words, h.added("--driver-mode=g++"), level, h.added("--hip-link"))
	}
	if !h.stops && h.rdc {
		words = append(words, h.archs...)
	} else if named && !h.hasHIP {
		h.warnOfDroppedArchs()
	}
	return words
}

// unnamedArchs returns what hipcc builds for if no flag says: a variable's list, or the machine's GPUs.
func (h *hipccLine) unnamedArchs() []string {
	if list := h.getenv("HCC_AMDGPU_TARGET"); list != "" {
		return strings.Split(list, ",")
	}
	return slices.DeleteFunc(h.native(), func(id string) bool { return !strings.HasPrefix(id, "gfx") })
}

func (h *hipccLine) warnOfDroppedArchs() {
	inFile := slices.ContainsFunc(h.rest, func(w argfile.Word) bool { return strings.HasPrefix(w.Text, "@") })
	if h.hasC || h.hasCXX || inFile && h.stops {
		h.log.Advisef(diag.Ignored, "hipcc drops '%s', since it sees no HIP source", h.archs[0].Text).
			Notef("to compile a source as HIP put -x hip before it; for OpenMP offloading call amdclang or clang, which keep the archs")
	} else if !h.stops {
		h.log.Advisef(diag.Ignored, "hipcc drops '%s' from a link without -fgpu-rdc", h.archs[0].Text).
			Notef("the objects keep the archs that they were compiled for, and Clang only names its default; if they were compiled with -fgpu-rdc, add it here")
	}
}
