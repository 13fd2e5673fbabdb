package main

import (
	"fmt"
	"log"
	"regexp"
	"slices"
	"strings"
)

const credit = `# The GPUs of AMD and NVIDIA: a PCI ID, a chip, and products in brackets. Written by gen; do not edit.
#
# From pci.ids %s, of the PCI ID Project (https://pci-ids.ucw.cz/), copyright Martin Mares and
# Albert Pool, under the 3-clause BSD License. A second line for an ID is from libdrm's amdgpu.ids, under
# the MIT License, which has the names that rocminfo prints.
`

const amd, nvidia = "1002", "10de"

var (
	version = regexp.MustCompile(`Version: (\S+)`)
	// From Fermi on, and from the first Radeons whose chips have names and no numbers.
	nvidiaGPU = regexp.MustCompile(`^(G[FKMPVAHBR]|TU|AD)\d\d[\dAB]`)
	amdGPU    = regexp.MustCompile(`^[A-Z][a-z].*\[.*(Radeon|FirePro|Instinct|Custom GPU|BC-)`)
	// Other devices are named after the GPU that they come with.
	noGPU = regexp.MustCompile(`(?i)audio|controller|bridge|switch|host|port|usb|coprocessor|dev ?id|fake|DGX Station`)
)

// extract returns the text of devices.txt.
func extract(pciIDs, amdgpuIDs string) []byte {
	v := version.FindStringSubmatch(pciIDs)
	if v == nil {
		log.Fatal("the first file has no version, so it is not pci.ids")
	}
	marketed := marketingNames(amdgpuIDs)
	out := fmt.Appendf(nil, credit, v[1])
	vendor := ""
	for line := range strings.Lines(pciIDs) {
		id, name, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		device, isDevice := strings.CutPrefix(id, "\t")
		switch {
		case !ok || strings.HasPrefix(id, "#") || strings.HasPrefix(id, "\t\t"):
		case !isDevice:
			vendor = id
		case noGPU.MatchString(name):
		case vendor == nvidia && nvidiaGPU.MatchString(name):
			out = fmt.Appendf(out, "%s:%s %s\n", vendor, device, name)
		case vendor == amd && (amdGPU.MatchString(name) || marketed[device] != nil || isBareChip(name)):
			out = fmt.Appendf(out, "%s:%s %s\n", vendor, device, name)
			chip, _ := parts(name)
			for _, product := range marketed[device] {
				out = fmt.Appendf(out, "%s:%s %s [%s]\n", vendor, device, chip, product)
			}
		}
	}
	return out
}

// isBareChip reports whether a device is a chip such as "Barcelo" or "Navi 24", with no product yet.
var isBareChip = regexp.MustCompile(`^[A-Z][a-z]+ ?\d*$`).MatchString

// marketingNames returns the names in amdgpu.ids, by device.
func marketingNames(text string) map[string][]string {
	names := map[string][]string{}
	for line := range strings.Lines(text) {
		fields := strings.Split(line, ",")
		if len(fields) != 3 || strings.HasPrefix(line, "#") {
			continue
		}
		device, name := strings.ToLower(fields[0]), strings.TrimPrefix(strings.TrimSpace(fields[2]), "AMD ")
		if !slices.Contains(names[device], name) {
			names[device] = append(names[device], name)
		}
	}
	return names
}
