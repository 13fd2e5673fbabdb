package argfile

import (
	"errors"

	"github.com/offdrv/offdrv/options/diag"
)

// Refuse reports a file that cannot be used, and whether there is one.
func Refuse(err error, log *diag.Log) bool {
	bad, ok := errors.AsType[*Error](err)
	if ok {
		log.Errorf("%s", bad.Message).Notes = bad.Notes
	}
	return ok
}
