//go:build unix

package files

import (
	"io/fs"
	"syscall"
)

// inode returns the numbers that all the links to a file share.
func inode(info fs.FileInfo) (id identity, ok bool) {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Ino != 0 {
		return identity{device: uint64(stat.Dev), inode: uint64(stat.Ino)}, true
	}
	return id, false
}
