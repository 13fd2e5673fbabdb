package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// hipcc is given Clang's flags, but it looks through the words before Clang does.

func (l line) isHIPCC() bool { return l.Invocation.Kind == options.HIPCC }

// hoistsPastRemoval reports whether a removal could come to undo a later addition,
// since hipcc moves each --offload-arch= to the front. Only what remains is then written.
func (l line) hoistsPastRemoval() bool { return l.isHIPCC() && l.Removes() && !l.AnyMachine }

// keptLevel returns the -O3 that hipcc adds where it sees no level, if a lowered rule would make it see one.
func keptLevel(c *options.Command, args []string) []string {
	isLevel := func(word string) bool { return strings.HasPrefix(word, "-O") }
	if c.Invocation.Kind == options.HIPCC && !slices.ContainsFunc(c.Invocation.Words, isLevel) && slices.ContainsFunc(args, isLevel) {
		return []string{"-O3"}
	}
	return nil
}

// isDeviceOnly also knows hipcc's name for --offload-device-only.
func (l line) isDeviceOnly() bool { return l.DeviceOnly || l.Args.Has("--genco") }

// isOwn reports whether an argument is offdrv's. hipcc has --amdgpu-target= itself.
func (l line) isOwn(a *options.Arg) bool {
	return a.IsOwn() && !(l.isHIPCC() && a.Spelling() == "--amdgpu-target=")
}
