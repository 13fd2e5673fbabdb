package binary

import (
	"bytes"
	"debug/elf"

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
	return kind, r.addWhole(kind, t, g)
}

// addWhole adds an image that no fat binary holds, with what its start tells.
func (r *reader) addWhole(kind planner.ImageKind, t target, g region) error {
	if err := r.add(kind, t, g.size); err != nil {
		return err
	}
	isNVIDIA := t.Triple.IsNVPTX()
	if kind != planner.Code && kind != planner.PTX || !isNVIDIA && r.found.Names[r.source] != "" {
		return nil
	}
	// A later failure to read shows up where it matters. Here it only costs a name.
	head, _ := g.head(namingBytes / 4)
	r.name(kernelIn(head))
	if !isNVIDIA {
		return nil
	}
	r.builtBy(toolkitIn(head))
	if p := t.ID.Processor; kind == planner.PTX {
		r.found.Images[len(r.found.Images)-1].Format.PTX = ptxVersionIn(head)
	} else if p != nil && len(head) > elf.EI_ABIVERSION {
		r.builtBy(toolkitOfCubin(uint64(head[elf.EI_ABIVERSION]), uint64(p.Capability)))
	}
	return nil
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
	return r.addWhole(planner.PTX, r.targets.get(nvidiaTriple, arch), g)
}
