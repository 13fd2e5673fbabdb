// Archorder learns in which order the new driver of Clang 17 and 18 builds archs.
//
//	go run ./planner/internal/oracle/archorder CLANG-18 > options/internal/clang/choose/archorder.txt
//
// That order is neither the given nor the alphabetical one. It behaves as that
// of a hash table: each ID has a place, and IDs with one place keep their order.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

// More IDs than this make the table grow, and change every place.
const maxAtOnce = 40

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: archorder CLANG")
	}
	s, err := oracle.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	if err := s.Touch("k.c"); err != nil {
		log.Fatal(err)
	}
	var places [][]string
	for _, id := range ids(s) {
		i := placeOf(s, id, places)
		if i < len(places) && built(s, places[i][0], id)[0] != id {
			places[i] = append(places[i], id)
		} else {
			places = slices.Insert(places, i, []string{id})
		}
	}
	fmt.Println("# The order in which the new driver of Clang 17 and 18 builds archs, as planner/internal/oracle/archorder found it.")
	for _, place := range places {
		fmt.Println(strings.Join(place, " "))
	}
}

// ids returns every target ID of the release.
func ids(s *oracle.Sandbox) (all []string) {
	settings := []gpu.Setting{gpu.Any, gpu.On, gpu.Off}
	for _, p := range gpu.All() {
		for _, sramecc := range settings {
			for _, xnack := range settings {
				id := gpu.ID{Processor: p, Settings: gpu.Settings{gpu.SRAMECC: sramecc, gpu.XNACK: xnack}}
				if _, err := gpu.ParseID(id.String()); err == nil && s.Release.Has(p.Releases) {
					all = append(all, id.String())
				}
			}
		}
	}
	return all
}

// placeOf returns how many of the known places come before that of an ID.
func placeOf(s *oracle.Sandbox, id string, places [][]string) (before int) {
	for some := range slices.Chunk(places, maxAtOnce) {
		given := []string{id}
		for _, place := range some {
			given = append(given, place[0])
		}
		// The last place is followed by the first, so the one that id displaces may turn up before it.
		order := built(s, given...)
		n := slices.Index(order, id)
		if last := given[len(given)-1]; n == len(some) && order[n-1] != last {
			n--
		}
		if before += n; n < len(some) {
			break
		}
	}
	return before
}

var deviceInput = regexp.MustCompile(`input, "k.c", c, \(device-openmp, (.*)\)`)

// built returns IDs in the order of their jobs. They are given to a CPU's triple,
// which takes any names together.
func built(s *oracle.Sandbox, ids ...string) (order []string) {
	run, err := s.Listing("-ccc-print-phases", []string{"-c", "-fopenmp", "-fopenmp-targets=" + oracle.Host, "--offload-arch=" + strings.Join(ids, ","), "k.c"})
	for _, found := range deviceInput.FindAllStringSubmatch(run.Output, -1) {
		order = append(order, found[1])
	}
	if len(order) != len(ids) {
		log.Fatalf("%v gives %v: %v", ids, order, err)
	}
	return order
}
