package gpu

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/gpu/internal/product"
)

func hardwareOf(name string) string {
	found, err := Hardware(name)
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, p := range found {
		names = append(names, p.Name)
	}
	return strings.Join(names, " ")
}

func TestHardware(t *testing.T) {
	for want, names := range map[string][]string{
		"sm_35":  {"Tesla K40c", "Tesla K20Xm", "GK208B [GeForce GT 730]"},
		"sm_50":  {"gtx950m", "GeForce 940MX", "Quadro M1200"},
		"sm_52":  {"GeForce GTX TITAN X", "gtx950"},
		"sm_53":  {"NVIDIA Tegra X1", "Jetson Nano"},
		"sm_60":  {"Tesla P100-PCIE-16GB", "Quadro GP100"},
		"sm_61":  {"NVIDIA TITAN X (Pascal)", "TITAN Xp", "1080 Ti", "GeForce GTX 1060 with Max-Q Design", "GeForce GTX 108..."},
		"sm_70":  {"Tesla V100-SXM2-32GB-LS", "Tesla V100S-PCIE-32GB", "NVIDIA TITAN V", "Tesla V100-SXM2..."},
		"sm_75":  {"Quadro RTX 4000", "Quadro RTX 8000", "GRID T4-16Q", "NVIDIA T1000 8GB", "gtx1660super", "GeForce MX450"},
		"sm_80":  {"NVIDIA A100-SXM4-40GB MIG 1g.5gb", "NVIDIA A100 80GB PCIe", "NVIDIA A100-PG509-200", "NVIDIA PG506-232", "a800", "NVIDIA A100-SXM..."},
		"sm_86":  {"NVIDIA GeForce RTX 3050 Ti Laptop GPU", "rtx3050ti", "NVIDIA A10G", "NVIDIA A10-24Q", "a6000", "NVIDIA A16", "8.6", "sm86", "GA107", "ga107glm"},
		"sm_87":  {"Orin (nvgpu)", "Jetson Orin Nano", "Jetson AGX Orin 64GB"},
		"sm_89":  {"4090", "NVIDIA RTX 4000 SFF Ada Generation", "rtx6000ada", "NVIDIA GeForce RTX 4090 D", "GPU 0: NVIDIA L40S (UUID: GPU-0a1b)", "01:00.0 0300: 10de:2684 (rev a1)"},
		"sm_90":  {"NVIDIA H100 80GB HBM3", "NVIDIA H100 NVL", "NVIDIA GH200 480GB", "NVIDIA H20-3e", "hopper", "sm_90a"},
		"sm_100": {"NVIDIA B200", "NVIDIA GB200"},
		"sm_103": {"NVIDIA B300 SXM6 AC"},
		"sm_110": {"NVIDIA Thor"},
		"sm_120": {"NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", "rtxpro6000", "rtx5050", "01:00.0 VGA compatible controller: NVIDIA Corporation Device 2b85 (rev a1)"},
		"sm_121": {"NVIDIA GB10", "DGX Spark"},

		"gfx803":  {"Radeon RX 580 Series", "rx590"},
		"gfx900":  {"Radeon RX Vega", "Radeon RX Vega 64"},
		"gfx906":  {"AMD Instinct MI60 / MI50", "AMD Radeon VII"},
		"gfx90a":  {"AMD Instinct MI250X/MI250", "amdgcn-amd-amdhsa--gfx90a", "  Name:      gfx90a  "},
		"gfx90c":  {"Barcelo", "Cezanne [Radeon Vega Series / Radeon Vega Mobile Series]"},
		"gfx942":  {"AMD Instinct MI300X VF", "mi308x", "Aqua Vanjaram [Instinct MI325X]"},
		"gfx950":  {"Aqua Vanjaram [Instinct MI355X]"},
		"gfx1031": {"AMD Radeon RX 6800M", "AMD Radeon RX 6750 GRE 12GB"},
		"gfx1032": {"rx6650xt", "rx6700s", "navi23", "03:00.0 VGA compatible controller: Advanced Micro Devices, Inc. [AMD/ATI] Navi 23 [Radeon RX 6650 XT / 6700S / 6800S] (rev c1)"},
		"gfx1033": {"AMD Custom GPU 0405"},
		"gfx1100": {"7900 XTX", "Marketing Name:    Radeon RX 7900 GRE", "Navi 31 [A name of next year]", "AMD Radeon™ PRO W7900 Dual Slot "},
		"gfx1103": {"AMD Radeon(TM) 780M Graphics", "AMD Ryzen 7 7840HS w/ Radeon 780M Graphics", "Advanced Micro Devices, Inc. [AMD/ATI] Phoenix1 (rev c7)"},
		"gfx1151": {"Strix Halo", "Radeon 8060S Graphics"},
		"gfx1201": {"AMD Radeon AI PRO R9700", "r9700", "rx9070gre"},
	} {
		for _, name := range names {
			if got := hardwareOf(name); got != want {
				t.Errorf("%q is %s, want %s", name, got, want)
			}
		}
	}
}

func TestHardwareInDoubtIsRefused(t *testing.T) {
	for name, parts := range map[string][]string{
		"GeForce GT 730":          {"GF108", "sm_30", "sm_35"},
		"Radeon 840M":             {"gfx1152", "gfx1153"},
		"rtx6000":                 {"sm_75", "sm_89", "sm_120"},
		"vega10":                  {"gfx900", "gfx902"},
		"Aqua Vanjaram":           {"gfx942", "gfx950"},
		"AMD Radeon Graphics":     {"rocminfo"},
		"Radeon HD 5870":          {"does not know"},
		"rx6650xy":                {"'Radeon RX 6650 XT'"},
		"GeForce RTX 5095":        {"'GeForce RTX 5090'"},
		"gfx9000":                 {"'gfx900'"},
		strings.Repeat("a/", 300): {"500 bytes"},
		"a teapot":                {"name an ID"},
		"":                        {"name an ID"},
	} {
		found, err := Hardware(name)
		if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
			t.Errorf("%q gives %d GPUs and %v; want an error with %q", name, len(found), err, parts)
		}
	}
}

func TestListedProductsAgreeWithTheGeneratedOnes(t *testing.T) {
	for _, p := range All() {
		for _, name := range p.Products {
			found := product.Short(name)
			if len(found) > 0 && !slices.ContainsFunc(found, func(f product.Product) bool { return f.Processor == p.Name }) {
				t.Errorf("%s is %s in the table, and %v in pci.ids", name, p.Name, found)
			}
		}
	}
}

func TestEveryDeviceIsFoundAsLspciPrintsIt(t *testing.T) {
	data, err := os.ReadFile("internal/product/devices.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if id == "#" {
			continue
		}
		byID := product.Find(id)
		if len(byID) == 0 || byID[0].Processor != "" && Lookup(byID[0].Processor) == nil {
			t.Errorf("%s gives %v", id, byID)
		} else if p := only(product.Find("NVIDIA Corporation " + name)); p != only(byID) {
			t.Errorf("%s is %v, and %s is %v", name, p, id, only(byID))
		}
	}
}

func FuzzHardware(f *testing.F) {
	f.Add("NVIDIA Corporation GA107M [GeForce RTX 3050 Ti Mobile / Max-Q] (rev a1)")
	f.Add("Radeon RX 7600/7600 XT / PRO W7600...")
	f.Fuzz(func(t *testing.T, name string) {
		if found, err := Hardware(name); (len(found) == 0) != (err != nil) || slices.Contains(found, nil) {
			t.Errorf("%q gives %v and %v", name, found, err)
		}
	})
}

func BenchmarkFriendly(b *testing.B) {
	for b.Loop() {
		Friendly("rx6650xt")
	}
}
