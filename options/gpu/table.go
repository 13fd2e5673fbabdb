package gpu

import "github.com/offdrv/offdrv/options/release"

var table = [...]Processor{
	{Name: "sm_52", Vendor: NVIDIA, Family: "maxwell", Releases: release.Every, FirstCUDA: 700},
	{Name: "gfx906", Vendor: AMD, Family: "gcn5", Features: []Feature{SRAMECC, XNACK}, WaveSizes: []int{64}, Releases: release.Every},
}
