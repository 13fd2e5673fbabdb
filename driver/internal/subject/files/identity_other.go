//go:build !unix

package files

import "io/fs"

// inode finds none here, so only symbolic links are seen through.
func inode(fs.FileInfo) (id identity, ok bool) { return id, false }
