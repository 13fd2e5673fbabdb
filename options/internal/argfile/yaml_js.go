package argfile

import "fmt"

// yamlOptions refuses the file. The playground sees no options file, so its download leaves the YAML library out.
func (r *Reader) yamlOptions(name, _ string) (Options, error) {
	return Options{}, fmt.Errorf("%s: only the offdrv program reads YAML", name)
}
