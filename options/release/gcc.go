package release

var gccProfiles = [...]Profile{
	{Family: GCC, Number: 12, Version: "12", DefaultAMDArch: "gfx803"},
	{Family: GCC, Number: 13, Version: "13", DefaultAMDArch: "gfx803"},
	{Family: GCC, Number: 14, Version: "14", DefaultAMDArch: "gfx900"},
	{Family: GCC, Number: 15, Version: "15", DefaultAMDArch: "gfx900"},
	{Family: GCC, Number: 16, Version: "16", DefaultAMDArch: "gfx90a"},
}
