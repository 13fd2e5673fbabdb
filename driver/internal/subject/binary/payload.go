package binary

import (
	"bytes"

	"github.com/offdrv/offdrv/planner"
)

// kindOf tells an image's kind by its first bytes, since containers often
// mislabel it. It returns "" if they are of no known kind.
func kindOf(payload region, t target) (planner.ImageKind, error) {
	head, err := payload.head(4)
	switch {
	case err != nil:
		return "", err
	case hasPrefix(head, bitcodeMagics...):
		return planner.Bitcode, nil
	// OpenMP wraps its SPIR-V in ELF.
	case hasPrefix(head, spirvMagic), hasPrefix(head, elfMagic) && t.Triple.IsSPIRV():
		return planner.SPIRV, nil
	case hasPrefix(head, elfMagic):
		return planner.Code, nil
	}
	arch, err := ptxTarget(payload)
	if arch == "" {
		return "", err
	}
	return planner.PTX, nil
}

// payload adds the image that a container holds for a target, and returns its kind.
func (r *reader) payload(g region, t target) (planner.ImageKind, error) {
	kind, err := kindOf(g, t)
	if err != nil {
		return "", err
	}
	if kind == "" {
		r.unread("what it holds for %s is no kind of image that offdrv knows", t)
		return "", nil
	}
	return kind, r.add(kind, t, g.size)
}

// ptxTarget returns the arch that PTX text names near its start, or "".
func ptxTarget(g region) (string, error) {
	head, err := g.head(4096)
	versioned := false
	for line := range bytes.Lines(bytes.TrimPrefix(head, []byte("\ufeff"))) {
		switch words := bytes.Fields(line); {
		case len(words) < 2:
		case string(words[0]) == ".version":
			versioned = true
		case string(words[0]) == ".target" && versioned && hasPrefix(words[1], "sm_"):
			arch, _, _ := bytes.Cut(words[1], []byte(","))
			return string(arch), err
		}
	}
	return "", err
}

// ptx reads a file that has no magic, and so is PTX or nothing.
func (r *reader) ptx(g region) error {
	arch, err := ptxTarget(g)
	if err != nil {
		return err
	} else if arch == "" {
		return ErrUnknownFormat
	}
	r.begin("module")
	return r.add(planner.PTX, r.targets.get(nvidiaTriple, arch), g.size)
}
