package fact

import (
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

func TestBloomFilterKeepsWhatItHoldsAndLittleElse(t *testing.T) {
	line := []string{"-c", "-o", "-O", "-g", "-D", "-I", "-std=", "-fPIC", "-Wall", "--offload-arch=", "-fvisibility=", "-ffast-math"}
	var s bloomFilter
	for _, name := range line {
		s.add(name)
	}
	known, passed := 0, 0
	for a := range options.Catalog(release.Newest()) {
		var alone bloomFilter
		if alone.add(a.Name); !alone.mayHold([]string{"-absent", a.Name}) {
			t.Errorf("%s is lost", a.Name)
		}
		if known++; s.mayHold([]string{a.Name}) {
			passed++
		}
	}
	if passed == 0 || passed > known/20 {
		t.Errorf("%d of %d options pass the bloomFilter of a line with %d", passed, known, len(line))
	}
}
