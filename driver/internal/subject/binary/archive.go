package binary

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	archiveMagic = "!<arch>\n"
	thinMagic    = "!<thin>\n" // its members are paths
)

func (r *reader) archive(g region, thin bool) error {
	if r.member != "" {
		r.unread("it is an archive within an archive; ask about it alone")
		return nil
	}
	const headerSize = 60
	var longNames region
	for g = g.from(uint64(len(archiveMagic))); g.size > 0; {
		h, err := g.read(0, headerSize, "the header of an archive's member")
		if err != nil {
			return err
		}
		name := strings.TrimRight(string(h[:16]), " ")
		size, err := strconv.ParseUint(strings.TrimSpace(string(h[48:58])), 10, 64)
		if err != nil || string(h[58:]) != "`\n" {
			return g.damaged(0, "an archive's member should start here")
		}
		isTable := name == "/" || name == "//" || name == "/SYM64/" || name == "/<ECSYMBOLS>/"
		if thin && !isTable {
			size = 0
		}
		contents, err := g.part(headerSize, size, "an archive's member")
		if name == "//" {
			longNames = contents
			longNames.keep(0, size)
		} else if !isTable && err == nil {
			err = r.archiveMember(name, contents, longNames, thin)
		}
		if err != nil {
			return err
		}
		g = g.from(headerSize + size + size%2)
	}
	return nil
}

func (r *reader) archiveMember(name string, contents, longNames region, thin bool) error {
	name, contents, err := memberName(name, contents, longNames)
	if err != nil || strings.HasPrefix(name, "__.SYMDEF") {
		return err
	}
	r.member = name
	defer func() { r.member = "" }()
	switch {
	case thin && filepath.IsAbs(name):
		err = r.open(name)
	case thin:
		err = r.open(filepath.Join(r.folder, name))
	case contents.size > 0:
		err = r.file(contents)
	}
	if errors.Is(err, ErrUnknownFormat) {
		r.opaque("%s", err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// memberName returns a name that may be too long for the header. GNU's archives
// keep those in a table, and BSD's before the contents.
func memberName(name string, contents, longNames region) (string, region, error) {
	var err error
	if offset, ok := numberAfter(name, "/"); ok {
		name, err = longNames.text(offset, "a member's name")
	} else if length, ok := numberAfter(name, "#1/"); ok && length <= maxName {
		var text fields
		text, err = contents.read(0, length, "a member's name")
		name, contents = strings.TrimRight(string(text), "\x00"), contents.from(length)
	}
	if name = strings.TrimSuffix(name, "/"); name == "" {
		name = "(no name)"
	}
	return name, contents, err
}

func numberAfter(text, prefix string) (uint64, bool) {
	digits, ok := strings.CutPrefix(text, prefix)
	n, err := strconv.ParseUint(digits, 10, 64)
	return n, ok && err == nil
}
