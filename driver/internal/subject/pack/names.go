package pack

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
)

// MustBe reports whether only a package can have a name.
func MustBe(name string) bool {
	extension := path.Ext(name)
	if path.Ext(strings.TrimSuffix(name, extension)) == ".tar" {
		return slices.Contains([]string{".gz", ".bz2", ".xz", ".zst", ".lzma", ".lz", ".lz4", ".br", ".Z"}, extension)
	}
	return slices.Contains([]string{".whl", ".conda", ".deb", ".tgz"}, extension)
}

// isNamedAsPackage tells a package from the data files that use the same
// formats, such as model weights and manual pages.
func isNamedAsPackage(name string) bool {
	return MustBe(name) || slices.Contains([]string{".zip", ".egg", ".tbz2", ".txz", ".tzst"}, path.Ext(name))
}

// otherFormats are packages that may hold GPU code, and that offdrv does not read.
var otherFormats = [...]struct{ magic, noun string }{
	{"\xed\xab\xee\xdb", "an RPM package"},
	{"7z\xbc\xaf\x27\x1c", "a 7-Zip archive"},
	{"hsqs", "a SquashFS image"},
}

// Unreadable returns an error if a file is a package by its start or by its name, though not one that [Matches].
func Unreadable(name string, head []byte) error {
	for _, f := range &otherFormats {
		if bytes.HasPrefix(head, []byte(f.magic)) {
			return errors.New("it is " + f.noun + ", which offdrv does not read; unpack it, and ask about the folder")
		}
	}
	isEmptyTar := len(head) >= 2*tarBlock && len(bytes.Trim(head, "\x00")) == 0
	if MustBe(name) && !isEmptyTar {
		return errors.New("it is named as a package, and is in no format that offdrv reads")
	}
	return nil
}
