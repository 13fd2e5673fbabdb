package trait

import "github.com/offdrv/offdrv/options/release"

// Traits of response files and configuration files.
const (
	// An empty quoted word in a response or configuration file is an argument, and is not dropped.
	FilesKeepEmptyWords = ^release.Before23
	// A word that starts with $ in a configuration file is a linker input that follows those of the command line.
	ConfigHasLinkTail = ^release.Before20
)
