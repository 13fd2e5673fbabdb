package log

import (
	"bytes"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/subject/message"
)

// A clue says why a line is worth a closer look. A line may have several.
type clue uint8

const (
	ofCommand clue = 1 << iota
	ofFolder
	ofRelease
	ofFailure
	ofRepeat  // the next command has been shown before
	ofOmitted // the log leaves commands out
	ofSign    // of how the build goes
)

// keywords are the texts that give a line a clue. Each has at least three bytes, and case does not matter.
var keywords = [...]struct {
	clue
	texts []string
}{
	{ofCommand, []string{
		" -c ", " -o ", "\t-c", "'-c'", "'-o'", `"-c"`, `"-o"`, " /c ", "\u00a0-", " --compile", " -gencode", " -arch", " --offload", " -foffload", " -fopen", " -fsycl",
		"nvcc ", "nvcc'", `nvcc"`, "nvcc.", "nvcc\t", "nvcc\x1b", "nvcc\u00a0", "hipcc ", "hipcc'", `hipcc"`, "hipcc.", "hipcc\t", "hipcc\x1b", "hipcc\u00a0",
		"clang ", "clang+", "flang ", "gcc ", "g++ ", "c++ -", "cxx -", "gfortran ", ".cu -", ".hip -",
		"ar cr", "ar cq", "ar cs", "ar qc", "ar rc", "ar ru", "ar rv", "ar r ", "ar -", "link.exe", "lib.exe", "cd ", "pushd ", "export ", "nvprune", "_fatbin",
	}},
	{ofFolder, []string{"ing directory ", "change dir: "}},
	{ofRelease, []string{
		"identification is ", "for working ", "tools, release ", "clang version ", "gcc version ", "gcc (", "g++ (", "hip version: ",
		"host machine: ", "found cuda", "cuda version (", "/cuda:1",
	}},
	{ofFailure, []string{"fatal  ", "fatal :", "clang: error", "clang++: error"}},
	{ofRepeat, []string{"failed: ", "##[group]run "}},
	{ofOmitted, []string{"g cuda object ", "g hip object ", "g hipcc object ", "(device) object ", ".cu.o", ".hip.o", "compiling ", "nvcc ", "nvcc]", "hipcc ", "hipcc]", "output clipped", "log exceeded limit"}},
}

// A sieve finds all keywords in one pass, since most lines of a log have none.
// It looks up each three bytes in a table of the keywords that end with them.
type sieve struct {
	last     [1 << 15]uint8 // the place in keywords, or 0
	keywords []keyword
}

type keyword struct {
	text []byte
	clue
	next uint8 // another keyword with the same end, or 0
}

var sharedSieve = sync.OnceValue(func() *sieve {
	s := &sieve{keywords: make([]keyword, 1)}
	for _, row := range &keywords {
		s.add(row.clue, row.texts)
	}
	s.add(ofFailure, message.Signs())
	s.add(ofSign, signKeywords)
	return s
})

// shift moves a byte into a window of three. Five bits of each are kept, which ignores case.
func shift(window uint16, c byte) uint16 { return (window<<5 | uint16(c&31)) & (1<<15 - 1) }

func (s *sieve) add(c clue, texts []string) {
	for _, text := range texts {
		var window uint16
		for _, b := range []byte(text) {
			window = shift(window, b)
		}
		s.keywords = append(s.keywords, keyword{[]byte(text), c, s.last[window]})
		s.last[window] = uint8(len(s.keywords) - 1)
	}
}

// clues returns the clues of all the keywords that a line holds.
func (s *sieve) clues(line []byte) (found clue) {
	var window uint16
	for i, c := range line {
		if window = shift(window, c); s.last[window] != 0 {
			found |= s.ending(line[:i+1], s.last[window])
		}
	}
	return found
}

// ending returns the clues of the keywords that a text ends with, among those from one place on.
func (s *sieve) ending(text []byte, place uint8) (found clue) {
	for ; place != 0; place = s.keywords[place].next {
		k := &s.keywords[place]
		if start := len(text) - len(k.text); start >= 0 && text[start]|0x20 == k.text[0]|0x20 && bytes.EqualFold(text[start:], k.text) {
			found |= k.clue
		}
	}
	return found
}
