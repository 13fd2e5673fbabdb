package images

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// targets are names as images prints them. One without features stands for all its settings.
type targets []string

// parseTargets also takes a capability as PyTorch writes it, as in 8.0 or 9.0+PTX.
func parseTargets(list string) (all targets, err error) {
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",; \t\r\n", r) }) {
		name := strings.ToLower(word)
		switch {
		case '0' <= name[0] && name[0] <= '9' && gpu.Lookup("sm_"+capability(name)) != nil:
			if all = append(all, "sm_"+capability(name)); strings.HasSuffix(name, "+ptx") {
				all = append(all, "compute_"+capability(name))
			}
		case strings.HasPrefix(name, "sm_") || strings.HasPrefix(name, "compute_") || strings.HasPrefix(name, "gfx") || isKnown(name):
			all = append(all, name) // a file may have a target that offdrv does not know
		default:
			return nil, unknownTarget(word)
		}
	}
	return spell.Distinct(all), nil
}

func capability(word string) string {
	return strings.Replace(strings.TrimSuffix(word, "+ptx"), ".", "", 1)
}

func isKnown(target string) bool {
	_, err := gpu.ParseID(strings.Replace(target, "compute_", "sm_", 1))
	return err == nil
}

func unknownTarget(word string) error {
	err := report.Errorf("unknown target '%s' in --without; write targets as images prints them, such as sm_70, compute_70 or gfx906", word)
	if processors, _ := gpu.Hardware(word); len(processors) == 1 {
		err.With(fmt.Sprintf("%s is %s", word, processors[0].Name))
	}
	return err
}

func covers(target, image string) bool {
	return image == target || strings.HasPrefix(image, target+":")
}

func (t targets) drops(i planner.Image) bool {
	name := i.String()
	return slices.ContainsFunc(t, func(target string) bool { return covers(target, name) })
}

// prune adds to an inventory what dropping some targets would do.
func prune(all *report.Inventory, read []files.File, dropped targets) error {
	p := &report.Pruning{Targets: dropped}
	var effects label.Groups[gpuAndEffect, report.GPUEffect]
	var present []string
	for _, f := range read {
		saving := report.FileSaving{Name: f.Name}
		for _, i := range slices.Concat(f.Images, f.Consumed) {
			p.Stored, present = p.Stored+i.Stored, append(present, i.String())
			if dropped.drops(i.Image) {
				saving.Saved += i.Stored
			}
		}
		if present = spell.Distinct(present); saving.Saved == 0 {
			continue
		}
		p.Saved, p.Files = p.Saved+saving.Saved, append(p.Files, saving)
		for _, e := range pruned(f.File, dropped).effects() {
			group := effects.Get(e, report.GPUEffect{GPU: e.gpu, Effect: e.effect})
			group.Files = append(group.Files, f.Name)
		}
	}
	for _, e := range effects.Items {
		p.GPUs = append(p.GPUs, *e)
	}
	worstFirst := []report.Effect{report.LosesAll, report.LosesSome, report.FallsBack}
	slices.SortStableFunc(p.GPUs, func(a, b report.GPUEffect) int {
		return cmp.Or(slices.Index(worstFirst, a.Effect)-slices.Index(worstFirst, b.Effect), slices.Index(gpu.All(), a.GPU.Processor)-slices.Index(gpu.All(), b.GPU.Processor))
	})
	all.Without = p
	return checkTargets(all, dropped, present)
}

// checkTargets tells of targets that drop less than the user may think.
func checkTargets(all *report.Inventory, dropped targets, present []string) error {
	tell := func(severity diag.Severity, format string, a ...any) {
		all.Diagnostics = append(all.Diagnostics, diag.Diagnostic{Severity: severity, Message: fmt.Sprintf(format, a...)})
	}
	for _, target := range dropped {
		if !slices.ContainsFunc(present, func(image string) bool { return covers(target, image) }) {
			if !isKnown(target) {
				return unknownTarget(target)
			}
			tell(diag.Warning, "no image is for %s, so dropping it saves nothing", target)
		}
		for _, variant := range []string{target + "a", target + "f"} {
			if !strings.HasPrefix(target, "gfx") && slices.Contains(present, variant) && !slices.Contains(dropped, variant) {
				tell(diag.Note, "%s is another target than %s, and stays", variant, target)
			}
		}
	}
	return nil
}

type gpuAndEffect struct {
	gpu    gpu.ID
	effect report.Effect
}

// A prunedFile holds each different container of a file, before and after.
type prunedFile struct {
	containers, relocatable []container
}

type container struct {
	before, after []planner.Image
	isLinked      bool // the driver can link it again from the relocatable code
}

func pruned(f *binary.File, dropped targets) prunedFile {
	return prunedFile{containersOf(f.Images, dropped), containersOf(f.Consumed, dropped)}
}

func containersOf(images []binary.Image, dropped targets) (all []container) {
	var bySource label.Groups[string, container]
	for _, i := range images {
		if !i.Idle {
			c := bySource.Get(i.Source, container{isLinked: i.Linked})
			c.before = append(c.before, i.Image)
		}
	}
	for _, c := range bySource.Items {
		c.before = spell.Distinct(c.before)
		c.after = slices.DeleteFunc(slices.Clone(c.before), dropped.drops)
		all = append(all, *c)
	}
	return spell.DistinctBy(all, func(c container) string { return fmt.Sprint(c.isLinked, c.before) })
}

// effects returns the GPUs that are worse off. It names features only where they matter.
func (f prunedFile) effects() (all []gpuAndEffect) {
	for _, p := range gpu.All() {
		if !p.IsHardware() {
			continue
		}
		var byMode []gpuAndEffect
		for _, mode := range f.modes(p) {
			byMode = append(byMode, gpuAndEffect{mode, f.effect(mode)})
		}
		if !slices.ContainsFunc(byMode, func(e gpuAndEffect) bool { return e.effect != byMode[0].effect }) {
			byMode = []gpuAndEffect{{gpu.ID{Processor: p}, byMode[0].effect}}
		}
		all = append(all, slices.DeleteFunc(byMode, func(e gpuAndEffect) bool { return e.effect == "" })...)
	}
	return all
}

// modes returns both settings of each feature that an image sets.
func (f prunedFile) modes(p *gpu.Processor) []gpu.ID {
	modes := gpu.ID{Processor: p}.Modes()
	for feature := range modes[0].Settings {
		sets := func(i planner.Image) bool { return i.Target.ID.Settings[feature] != gpu.Any }
		if !slices.ContainsFunc(f.containers, func(c container) bool { return slices.ContainsFunc(c.before, sets) }) {
			for i := range modes {
				modes[i].Settings[feature] = gpu.Any
			}
		}
	}
	return spell.Distinct(modes)
}

// effect returns "" if the GPU keeps its code, or gets other machine code.
func (f prunedFile) effect(id gpu.ID) report.Effect {
	var loses, keeps, fallsBack bool
	for _, c := range f.containers {
		had, hadJIT := f.loads(c, id, func(c container) []planner.Image { return c.before })
		has, hasJIT := f.loads(c, id, func(c container) []planner.Image { return c.after })
		loses, keeps, fallsBack = loses || had && !has, keeps || has, fallsBack || has && hasJIT && !hadJIT
	}
	switch {
	case loses && keeps:
		return report.LosesSome
	case loses:
		return report.LosesAll
	case fallsBack:
		return report.FallsBack
	}
	return ""
}

// loads reports whether a GPU is served by one side of a container, and whether it must compile for that.
func (f prunedFile) loads(c container, id gpu.ID, side func(container) []planner.Image) (ok, jit bool) {
	if image, ok := load.Loads(side(c), id); ok || !c.isLinked {
		return ok, ok && load.NeedsJIT(image)
	}
	for _, part := range f.relocatable {
		image, ok := load.Loads(side(part), id)
		if !ok {
			return false, false
		}
		jit = jit || load.NeedsJIT(image)
	}
	return len(f.relocatable) > 0, jit
}
