package release

var nvccProfiles = [...]Profile{
	{Family: NVCC, Number: 12, Minor: 0, Version: "12.0", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 12, Minor: 1, Version: "12.1", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 12, Minor: 2, Version: "12.2", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 12, Minor: 4, Version: "12.4", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 12, Minor: 6, Version: "12.6", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 12, Minor: 8, Version: "12.8", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 12, Minor: 9, Version: "12.9", DefaultNVIDIAArch: "sm_52"},
	{Family: NVCC, Number: 13, Minor: 0, Version: "13.0", DefaultNVIDIAArch: "sm_75"},
	{Family: NVCC, Number: 13, Minor: 1, Version: "13.1", DefaultNVIDIAArch: "sm_75"},
	{Family: NVCC, Number: 13, Minor: 2, Version: "13.2", DefaultNVIDIAArch: "sm_75"},
}
