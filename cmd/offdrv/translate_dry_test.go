package main

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

var dryRunLines = flag.Int("translate-dry-lines", 20, "how many translated lines the real compilers plan")

// packedImages returns the images that a dry run's jobs put in fat binaries, as "elf 80" or "ptx 80".
func packedImages(dryRun string) (images []string) {
	for _, m := range regexp.MustCompile(`--image3=kind=(\w+),sm=(\w+)`).FindAllStringSubmatch(dryRun, -1) {
		images = append(images, m[1]+" "+m[2])
	}
	// Clang's new offload driver packs relocatable code with a tool of its own.
	for _, m := range regexp.MustCompile(`--image=file=[^,]*\.o,triple=[^,]*,arch=sm_(\w+)`).FindAllStringSubmatch(dryRun, -1) {
		images = append(images, "elf "+m[1])
	}
	return images
}

// warnsOfArch reports whether a warning of loss names an arch, given as "80" or "90a".
func warnsOfArch(l *report.Lowered, arch string) bool {
	name := regexp.MustCompile(`\b(sm|compute)_` + arch + `\b`)
	return slices.ContainsFunc(l.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.Dropped && name.MatchString(d.Message) })
}

// The real Clang's driver accepts the translation of what the real nvcc's accepts, and a warning names each image that is lost.
func TestTranslationsDryRun(t *testing.T) {
	need(t, "nvcc", "g++", "clang++-22")
	dir := folderWith(t, map[string]string{"a.cu": "", "a.cpp": "", "b.cpp": "", "b.c": "", "b.h": ""})
	if output, err := runIn(dir, "nvcc", "--dryrun", "-c", "a.cu"); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	r := rand.New(rand.NewPCG(*translateSeed, 2))
	var tried, accepted, planned, withImages, silent int
	for ; accepted < *dryRunLines; tried++ {
		nvcc := randomNVCCCommand(r)
		want, err := runIn(dir, append(nvcc, "--dryrun")...)
		if err != nil {
			continue
		}
		accepted++
		lowered := translated(t, nvcc)
		if lowered.Status != report.Yes {
			t.Errorf("%s is not translated: %v", nvcc, lowered.Diagnostics)
			continue
		}
		got, err := runIn(dir, append(lowered.Args, "-###")...)
		if err != nil || strings.Contains(got, "error: ") {
			t.Errorf("%s\nis translated as\n%s\nwhich is refused: %v\n%s", nvcc, lowered.Text, err, got)
			continue
		}
		planned++
		wanted, kept := packedImages(want), packedImages(got)
		if len(wanted) > 0 {
			withImages++
		}
		lost := slices.DeleteFunc(wanted, func(image string) bool {
			return slices.Contains(kept, image) || warnsOfArch(lowered, strings.Fields(image)[1])
		})
		if len(lost) > 0 {
			silent++
			t.Errorf("%s\nis translated as\n%s\nwhich loses %q with no warning", nvcc, lowered.Text, lost)
		}
	}
	if withImages == 0 {
		t.Error("no dry run of nvcc shows an image")
	}
	t.Logf("nvcc accepts %d of %d lines; Clang accepts %d of their translations; %d of those pack images, and %d lose one with no warning", accepted, tried, planned, withImages, silent)
}

// The host's code gets the same level of optimisation and debug information, in whatever order the flags stand.
func TestTranslatedHostLevels(t *testing.T) {
	need(t, "nvcc", "g++", "clang++-22")
	dir := folderWith(t, map[string]string{"k.cu": "", "b.cpp": ""})
	// The last job compiles the host's code. In it the last word with a prefix counts.
	last := func(command []string, prefix, absent string) string {
		output, err := runIn(dir, command...)
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		job := output[strings.LastIndexByte(strings.TrimSpace(output), '\n')+1:]
		for _, word := range slices.Backward(strings.Fields(strings.ReplaceAll(job, `"`, ""))) {
			if strings.HasPrefix(word, prefix) {
				return word
			}
		}
		return absent
	}
	for _, flags := range []string{
		"-Xcompiler -O2 -O0", "-O0 -Xcompiler -Os", "-Xcompiler -O2 -O1", "-O3 -Xcompiler -O0", "-O2 -O0", "-O0 -O2 -G", "-Xcompiler -O1,-O2 -g",
		"-g -Xcompiler -g0", "-Xcompiler -g,-g0 -lineinfo", "-O0 -Xcompiler -g",
	} {
		for _, source := range []string{"k.cu", "b.cpp"} {
			nvcc := strings.Fields("nvcc -arch=sm_80 " + flags + " -c " + source)
			clang := append(translated(t, nvcc).Args, "-###")
			dry := append(nvcc, "--dryrun")
			if want, got := last(dry, "-O", "-O0"), last(clang, "-O", "-O0"); got != want {
				t.Errorf("%s gives the host %s, and its translation %s", nvcc, want, got)
			}
			if want, got := last(dry, "-g", "-g0") != "-g0", last(clang, "-debug-info-kind=", "") != ""; got != want {
				t.Errorf("%s: debug information for the host is %t, and in the translation %t", nvcc, want, got)
			}
		}
	}
}
