package gpu

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/gpu/internal/product"
)

// Hardware returns the real GPUs that a name stands for, in any letter case: a
// processor, a family, a compute capability, a chip, or a product as nvidia-smi,
// rocminfo or lspci prints it. The error of a product with several processors
// lists them, and that of an unknown name gives the nearest.
func Hardware(text string) ([]*Processor, error) {
	found, _, err := HardwareWithNote(text)
	return found, err
}

// HardwareWithNote is [Hardware], with a note for the user if no good source confirms the product's processor.
func HardwareWithNote(text string) (found []*Processor, note string, err error) {
	const longest = 500
	if len(text) > longest {
		return nil, "", fmt.Errorf("a GPU's name cannot have more than %d bytes", longest)
	}
	// Most names are plain, and need no pattern compiled.
	if found, err := inTable(text); found != nil || err != nil {
		return found, "", err
	}
	text = regexp.MustCompile(`(?i)^(GPU \d+|[a-z ]*name) *: +|amdgcn-amd-amdhsa--| *\(UUID:.*`).ReplaceAllString(strings.TrimSpace(text), "")
	name := regexp.MustCompile(`(?i)^(?:sm_?)?(\d+)\.(\d)$|^sm(\d+)$`).ReplaceAllString(text, "sm_$1$2$3")
	if found, err := inTable(name); found != nil || err != nil {
		return found, "", err
	}
	if number, ok := strings.CutPrefix(name, "sm_"); ok && len(number) >= 2 && strings.Trim(number, "0123456789") == "" {
		return nil, "", unknownCapability(text, number)
	}
	products := product.Find(text)
	switch p := only(products); {
	case len(products) == 0 && regexp.MustCompile(`^([2-9]|1\d)\d$`).MatchString(text): // a capability as CMake writes it
		if p := Lookup("sm_" + text); p != nil {
			return []*Processor{p}, "", nil
		}
		return nil, "", unknownCapability(text, text)
	case len(products) == 0:
		return nil, "", fmt.Errorf("'%s' %s", text, unknown(text))
	case p == nil:
		return nil, "", fmt.Errorf("'%s' %s", text, choices(products))
	case slices.ContainsFunc(products, func(p product.Product) bool { return !p.Unconfirmed }):
		return []*Processor{p}, "", nil
	default:
		return []*Processor{p}, fmt.Sprintf("'%s' is taken as %s, which is not confirmed; %s", text, p.Name, askTheMachine), nil
	}
}

// inTable returns the GPUs of a name that the table itself has.
func inTable(text string) ([]*Processor, error) {
	name := strings.ToLower(text)
	switch p := Lookup(name); {
	case p == nil:
		return listed(strings.ReplaceAll(strings.ReplaceAll(name, " ", ""), "-", "")), nil
	case p.Generic || p.SPIRV:
		return nil, fmt.Errorf("'%s' is not a GPU: it is a target for several; name one of them", text)
	case p.Variant != Baseline:
		return []*Processor{Lookup(name[:len(name)-1])}, nil
	default:
		return []*Processor{p}, nil
	}
}

// only returns the processor that all the products have, or nil.
func only(found []product.Product) *Processor {
	if len(found) == 0 || slices.ContainsFunc(found, func(p product.Product) bool { return p.Processor != found[0].Processor }) {
		return nil
	}
	return Lookup(found[0].Processor)
}

const askTheMachine = "rocminfo prints a GPU's ID, and 'nvidia-smi --query-gpu=compute_cap --format=csv' its capability"

func choices(found []product.Product) string {
	slices.SortStableFunc(found, func(a, b product.Product) int { return strings.Compare(a.Processor, b.Processor) })
	var seen, list []string
	for _, p := range found {
		if slices.Contains(seen, p.Processor) {
			continue
		}
		if seen = append(seen, p.Processor); p.Processor == "" {
			list = append(list, fmt.Sprintf("%s, whose processor offdrv does not know", p))
		} else {
			list = append(list, fmt.Sprintf("%s, which is %s", p, p.Processor))
		}
	}
	if len(list) == 1 {
		return fmt.Sprintf("is %s; %s", list[0], askTheMachine)
	}
	return fmt.Sprintf("can be %s; name the processor or the chip", strings.Join(list, ", or "))
}

// unknownCapability is the error of a well-formed capability that the table lacks. The nearest name would mislead.
func unknownCapability(text, number string) error {
	major, minor := number[:len(number)-1], number[len(number)-1:]
	var same []string
	for _, p := range All() {
		if p.Vendor == NVIDIA && p.IsHardware() && strconv.Itoa(p.Capability/10) == major {
			same = append(same, major+"."+strconv.Itoa(p.Capability%10))
		}
	}
	known := "'offdrv gpus' lists those that it knows"
	if same != nil {
		known = "of that major version it knows " + strings.Join(same, ", ")
	}
	return fmt.Errorf("'%s' is the compute capability %s.%s, which offdrv does not know; %s", text, major, minor, known)
}

func unknown(text string) string {
	if strings.Contains(strings.ToLower(text), "radeon") && (product.Words(text) == nil || strings.HasSuffix(text, "with Radeon Graphics")) {
		return "is the name of many GPUs; give the ID that rocminfo prints above it, such as gfx1036"
	}
	var names []string
	for _, p := range All() {
		if p.IsHardware() {
			names = append(names, p.Name, p.Family)
		}
	}
	if nearest := product.Nearest(text, names); nearest != nil {
		return fmt.Sprintf("is not a GPU that offdrv knows; did you mean '%s'?", strings.Join(nearest, "' or '"))
	}
	return "is not a GPU that offdrv knows; name an ID or a product, such as gfx90a, sm_80 or mi300x; " + askTheMachine
}
