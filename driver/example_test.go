package driver_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/options"
)

func ExamplePlan() {
	result, err := driver.Plan([]string{"--offload-arch=gfx906,gfx90a", "-c", "a.hip"}, options.Settings{Emulate: "22"})
	if err != nil {
		log.Fatal(err)
	}
	for _, job := range result.Jobs {
		fmt.Println(job.ID, job.Target, job.Step, job.Tool(), job.Needs)
	}
	// Output:
	// 0 gfx906 compile clang []
	// 1 gfx906 link lld [0]
	// 2 gfx90a compile clang []
	// 3 gfx90a link lld [2]
	// 4 amdgcn-amd-amdhsa fatbin clang-offload-bundler [1 3]
	// 5 host compile clang [4]
}

func ExampleResult_Refused() {
	result, err := driver.Plan([]string{"--offload-arch=gfx9000", "a.hip"}, options.Settings{Emulate: "23"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Refused(), result.Diagnostics[0].Message)
	// Output: true unsupported HIP gpu architecture: gfx9000
}

func ExampleResult_WriteListing() {
	result, err := driver.Plan([]string{"--emit-static-lib", "a.o", "-o", "liba.a"}, options.Settings{Emulate: "23"})
	if err != nil {
		log.Fatal(err)
	}
	if err := result.WriteListing(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: "llvm-ar" "rcsD" "liba.a" "a.o"
}

func ExampleResult_WriteJSON() {
	result, err := driver.Plan([]string{"--emit-static-lib", "a.o", "-o", "liba.a"}, options.Settings{Emulate: "23"})
	if err != nil {
		log.Fatal(err)
	}
	var saved bytes.Buffer
	if err := result.WriteJSON(&saved); err != nil {
		log.Fatal(err)
	}
	var plan struct {
		Release string
		Jobs    []struct{ Argv []string }
	}
	if err := json.Unmarshal(saved.Bytes(), &plan); err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Release, plan.Jobs[0].Argv)
	// Output: clang-23 [llvm-ar rcsD liba.a a.o]
}
