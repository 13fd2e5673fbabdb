package pack

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"slices"
)

// prefixedZip is a zip file after a script or a program that starts it, as zipapp and pex write.
var prefixedZip = format{magic: zipMemberMagic, open: openPrefixedZip}

// IsZipAfterScript reports whether the start of a file is a script, and then a zip file.
func IsZipAfterScript(head []byte) bool {
	return isScript(head) && bytes.Contains(head, []byte("\n"+zipMemberMagic))
}

func isScript(head []byte) bool { return bytes.HasPrefix(head, []byte("#!")) }

// isPrefixedZip looks past the head only for some names, since any file could end in a zip file.
func isPrefixedZip(f *File) bool {
	switch {
	case IsZipAfterScript(f.Head):
		return true
	case !slices.Contains([]string{".pyz", ".pyzw", ".pex", ".par", ".jar", ".war", ".zip", ".egg"}, path.Ext(f.name)):
		return false
	case bytes.Contains(f.Head, []byte(zipMemberMagic)):
		return true
	case f.At == nil:
		return isScript(f.Head)
	}
	_, err := zip.NewReader(f.At, f.Size)
	return err == nil || err == zip.ErrInsecurePath
}

// openPrefixedZip reads on from the first member's header.
func openPrefixedZip(pkg *File, content io.Reader, b *budget) (archive, error) {
	input := buffered(content)
	for {
		if _, err := input.Peek(len(zipMemberMagic)); err != nil {
			return nil, err
		}
		window, _ := input.Peek(input.Buffered())
		if at := bytes.Index(window, []byte(zipMemberMagic)); at >= 0 {
			input.Discard(at)
			return openZipStream(pkg, input, b)
		}
		input.Discard(len(window) - len(zipMemberMagic) + 1)
	}
}
