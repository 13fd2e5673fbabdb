package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/options"
)

// Start-up is guarded by counting, since times depend on the machine. The
// budgets leave a little room for other versions of Go.
const (
	initBudget = 750
	planBudget = 380
	// packageBudget leaves room for four tables that sync.OnceValue builds later, and for no other.
	packageBudget = 8
)

func TestInitialisationStaysSmall(t *testing.T) {
	// The test binary links more than offdrv does, so build the real one.
	program := filepath.Join(t.TempDir(), "offdrv.exe")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatal(err)
	}
	total, stackIsEarly := 0, false
	for _, match := range regexp.MustCompile(`(?m)^init (\S+) .* (\d+) allocs$`).FindAllStringSubmatch(string(trace), -1) {
		count, _ := strconv.Atoi(match[2])
		stackIsEarly = stackIsEarly || match[1] == module+"cmd/offdrv/internal/stack" && total == 0
		if total += count; strings.HasPrefix(match[1], module) && count > packageBudget {
			t.Errorf("%s allocates %d times at start-up; make its tables static", match[1], count)
		}
	}
	if !stackIsEarly {
		t.Errorf("the stack is not grown before the first package that allocates:\n%s", trace)
	}
	if total == 0 || total > initBudget {
		t.Errorf("package initialisation allocates %d times, want 1 to %d", total, initBudget)
	}
}

func TestPlanningStaysSmall(t *testing.T) {
	count := testing.AllocsPerRun(10, func() {
		result, err := driver.Plan([]string{"--offload-arch=gfx906", "a.hip"}, options.Settings{})
		if err != nil || len(result.Jobs) != 5 || result.WriteListing(io.Discard) != nil {
			t.Fatalf("got %v, %v", result, err)
		}
	})
	if count > planBudget {
		t.Errorf("a plan allocates %.0f times, want at most %d", count, planBudget)
	}
}
