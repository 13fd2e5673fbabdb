// Package binary lists the GPU images in built files.
//
// It walks sections and headers and never trusts a magic alone, which host data
// can contain. Of an image it reads only the first bytes, so that its time and
// memory follow the number of images and not their size.
package binary

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/planner"
)

// An Image is one image of a file. Its Source names the bundle or fat binary that holds it.
type Image struct {
	planner.Image
	Bytes uint64 // its size when inflated
	// Stored is what it takes in the file. Images that are compressed together share that size in proportion to Bytes.
	Stored uint64
	// Idle says that its fat binary has no kernel and no variable, like the one that nvcc's link adds.
	Idle bool
	// Linked says that a device link made it of the file's consumed code.
	Linked bool
	Format load.Format
}

// A File is what was found in a built file.
type File struct {
	Images []Image
	// Consumed is the relocatable code that stays in a program after its device link.
	Consumed []Image
	// Emptied lists the fat binaries with no image, as nvprune leaves them.
	Emptied []string
	// Unlinked lists the sources whose relocatable code a linked file holds without a device link.
	Unlinked []string
	// Names has, by the Source of its images, the source file or a kernel of some containers.
	Names   map[string]string
	Toolkit load.Toolkit
	// Unread describes each part that may hold images and could not be looked into.
	Unread []string
	// Hidden says that one of those parts shows signs of GPU code. The others are only of a kind that offdrv cannot see into.
	Hidden bool
	// Kpack says where the images are, if ROCm's kpack has moved them out.
	Kpack *KpackRef
	// IsKpack says that the file is an archive of such images.
	IsKpack bool
}

// ErrUnknownFormat is the error of a file that no compiler or linker made.
var ErrUnknownFormat = errors.New("it is not an object, archive, library, program or GPU binary")

// Open reads the file of a name. On an error it also returns what it found before.
func Open(files fs.FS, name string) (*File, error) {
	r := newReader(0)
	r.files, r.folder = files, filepath.Dir(name)
	return &r.found, r.open(name)
}

// Read is [Open] for a file that has no place on a disk.
func Read(data io.ReaderAt, size int64) (*File, error) {
	r := newReader(uint64(size))
	return &r.found, r.file(r.region(data, uint64(size)))
}

// A reader gathers what one file holds.
type reader struct {
	found          File
	work           meter
	files          fs.FS    // holds the members of a thin archive; may be nil
	folder         string   // where the paths of a thin archive start
	member         string   // the archive's member that is being read
	containers     int      // the bundles and fat binaries so far
	source         string   // the name of the last of them
	emptiedAt      []uint64 // where each of the present host file's emptied fat binaries ends
	targets        targets
	isBare         bool           // the bundles are a file of their own, and in no section
	inflatedDeeply uint64         // the bytes that were inflated to reach images
	namedAlike     map[string]int // how many containers have each list of archs
}

func newReader(size uint64) *reader {
	r := &reader{work: workAllowed, targets: targets{}}
	r.work.allow(size)
	return r
}

func (r *reader) open(name string) error {
	if r.files == nil {
		return errors.New("a thin archive holds only the path of this member")
	}
	f, err := input.OpenRegular(r.files, name)
	if err != nil {
		return err
	}
	defer f.Close()
	r.work.allow(uint64(f.Size()))
	return r.file(r.region(f, uint64(f.Size())))
}

func (r *reader) region(data io.ReaderAt, size uint64) region {
	return region{data: data, size: size, work: &r.work}
}

// file reads a whole file, or a member of an archive, by its first bytes.
func (r *reader) file(g region) error {
	head, err := g.head(magicSize)
	if err != nil {
		return err
	}
	switch starts := func(magics ...string) bool { return hasPrefix(head, magics...) }; {
	case starts(elfMagic):
		return r.elf(g)
	case starts(archiveMagic, thinMagic):
		return r.archive(g, starts(thinMagic))
	case starts(bundleMagic, compressedMagic):
		r.isBare = true
		defer func() { r.isBare = false }()
		return r.bundles(g)
	case starts(offloadMagic):
		return r.offloadBinaries(g)
	case starts(fatbinMagic):
		return r.fatBinaries(g)
	case starts(kpackMagic):
		return r.kpack(g)
	case starts(spirvMagic):
		r.begin("module")
		return r.add(planner.SPIRV, r.targets.get("spirv64", ""), g.size)
	case starts(bitcodeMagics...):
		r.unread("it is LLVM bitcode, as -flto makes; ask about the linked library or program")
	case isWindows(head):
		return r.windows(g)
	case starts(machOMagics...):
		r.opaque("it is a macOS file, which offdrv does not read; ask about the command that compiles it")
	default:
		return r.ptx(g)
	}
	return nil
}

// magicSize is how much of a file is read to tell its format. It reaches the second magic of most Windows programs.
const magicSize = 512

const spirvMagic = "\x03\x02\x23\x07"

var (
	bitcodeMagics = []string{"BC\xc0\xde", "\xde\xc0\x17\x0b"}
	machOMagics   = []string{"\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
)

func hasPrefix(data []byte, magics ...string) bool {
	return slices.ContainsFunc(magics, func(magic string) bool { return len(data) >= len(magic) && string(data[:len(magic)]) == magic })
}

// begin starts a bundle or fat binary: a set of images of which a GPU needs one.
func (r *reader) begin(noun string) {
	r.containers++
	r.source = fmt.Sprintf("%s %d", noun, r.containers)
	if r.member != "" {
		r.source += " (" + r.member + ")"
		r.name(r.member)
	}
}

func (r *reader) add(kind planner.ImageKind, t target, size uint64) error {
	if len(r.found.Images)+len(r.found.Consumed) >= maxImages {
		return fmt.Errorf("it has more than %d images, which is offdrv's limit", maxImages)
	}
	r.found.Images = append(r.found.Images, Image{Image: planner.Image{Kind: kind, Target: t, Source: r.source}, Bytes: size, Stored: size})
	return nil
}

// unread records a part that shows signs of GPU code, and cannot be looked into.
func (r *reader) unread(format string, args ...any) {
	r.found.Hidden = true
	r.opaque(format, args...)
}

// opaque records a part that cannot be looked into, and shows no sign of GPU code.
func (r *reader) opaque(format string, args ...any) {
	why := fmt.Sprintf(format, args...)
	if r.member != "" {
		why = r.member + ": " + why
	}
	if n := len(r.found.Unread); n < maxUnread && !slices.Contains(r.found.Unread, why) {
		r.found.Unread = append(r.found.Unread, why)
	} else if n == maxUnread {
		r.found.Unread = append(r.found.Unread, "there may be more such parts")
	}
}
