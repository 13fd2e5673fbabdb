package driver_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/options"
)

// The race detector finds any write that reading a result makes.
func TestGoroutinesShareAResult(t *testing.T) {
	for _, line := range []string{
		"--offload=gfx906,gfx90a -offload=gfx90a,-O3 -Xarch_host -g a.hip",
		"nvcc -arch=sm_80 -dc --use_fast_math a.cu",
		"gcc -fopenmp -foffload=nvptx-none=-O3 a.c",
	} {
		result, err := driver.Plan(strings.Fields(line), options.Settings{})
		if err != nil || result.Refused() {
			t.Fatal(line, err, result.Diagnostics)
		}
		var seen [4]bytes.Buffer
		var readers sync.WaitGroup
		for i := range seen {
			readers.Go(func() {
				for _, target := range result.Targets {
					fmt.Fprintln(&seen[i], result.ArgsFor(target))
				}
				result.WriteJSON(&seen[i])
				result.WriteListing(&seen[i])
			})
		}
		readers.Wait()
		for i := range seen {
			if seen[i].String() != seen[0].String() {
				t.Errorf("%s: readers 0 and %d differ", line, i)
			}
		}
	}
}
