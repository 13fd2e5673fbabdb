package gpu

import "github.com/offdrv/offdrv/options/release"

// To add a processor, ask the first Clang that has it, and write one row. The
// fields are defined at [Processor]; the package's tests check the row.
//
//  1. Name and place: `clang -cc1 -triple nvptx64 -target-cpu none` lists both
//     vendors' processors in the order that rows must keep.
//  2. Features: try --offload-arch=NAME:xnack+ and NAME:sramecc+.
//  3. For AMD, compile an empty file with --target=amdgcn-amd-amdhsa -mcpu=NAME
//     -nogpulib -c. ELFMach is the low byte of the object's e_flags. The default
//     wave size shows in the oclc_wavefrontsize64 library that -### links, and
//     -mwavefrontsize64 fails if 64 is not offered. FastDenormals holds if an
//     OpenCL job has no -fdenormal-fp-math-f32. LLVM's AMDGPUUsage guide gives
//     CoveredBy, Aliases, Family and Products.
//  4. For NVIDIA, Clang's error about too old a toolkit gives firstCUDA and
//     lastCUDA.
//  5. `nvcc --help` lists the archs of a release of nvcc, and GCC lists its own
//     when it is given a wrong -march=.
//
// Family and Products stay empty until the vendor has published them.
var table = [...]Processor{
	{Name: "sm_20", Vendor: NVIDIA, Family: "fermi", Releases: release.Every, Capability: 20, firstCUDA: 700, lastCUDA: 800},
	{Name: "sm_21", Vendor: NVIDIA, Family: "fermi", Releases: release.Every, Capability: 21, firstCUDA: 700, lastCUDA: 800},
	{Name: "sm_30", Vendor: NVIDIA, Family: "kepler", Releases: release.Every, gcc: span{12, 0}, gccMaps: span{12, 0}, Capability: 30, firstCUDA: 700, lastCUDA: 1002, Products: []string{"k10"}},
	{Name: "sm_32", Vendor: NVIDIA, Family: "kepler", Releases: release.Every, gccMaps: span{12, 0}, Capability: 32, Jetson: true, firstCUDA: 700, lastCUDA: 1002},
	{Name: "sm_35", Vendor: NVIDIA, Family: "kepler", Releases: release.Every, gcc: span{12, 0}, gccMaps: span{12, 0}, Capability: 35, firstCUDA: 700, lastCUDA: 1108, Products: []string{"k20", "k40"}},
	{Name: "sm_37", Vendor: NVIDIA, Family: "kepler", Releases: release.Every, gcc: span{15, 0}, gccMaps: span{12, 0}, Capability: 37, firstCUDA: 700, lastCUDA: 1108, Products: []string{"k80"}},
	{Name: "sm_50", Vendor: NVIDIA, Family: "maxwell", Releases: release.Every, nvcc: span{1200, 1209}, gcc: span{16, 0}, gccMaps: span{12, 0}, Capability: 50, firstCUDA: 700, Products: []string{"m10"}},
	{Name: "sm_52", Vendor: NVIDIA, Family: "maxwell", Releases: release.Every, nvcc: span{1200, 1209}, gcc: span{15, 0}, gccMaps: span{12, 0}, Capability: 52, firstCUDA: 700, Products: []string{"m40", "m60", "gtx980"}},
	{Name: "sm_53", Vendor: NVIDIA, Family: "maxwell", Releases: release.Every, nvcc: span{1200, 1209}, gcc: span{12, 0}, gccMaps: span{12, 0}, Capability: 53, Jetson: true, firstCUDA: 700},
	{Name: "sm_60", Vendor: NVIDIA, Family: "pascal", Releases: release.Every, nvcc: span{1200, 1209}, gccMaps: span{12, 0}, Capability: 60, firstCUDA: 800, Products: []string{"p100"}},
	{Name: "sm_61", Vendor: NVIDIA, Family: "pascal", Releases: release.Every, nvcc: span{1200, 1209}, gcc: span{15, 0}, gccMaps: span{12, 0}, Capability: 61, firstCUDA: 800, Products: []string{"p4", "p40", "gtx1080"}},
	{Name: "sm_62", Vendor: NVIDIA, Family: "pascal", Releases: release.Every, nvcc: span{1200, 1209}, gccMaps: span{12, 0}, Capability: 62, Jetson: true, firstCUDA: 800},
	{Name: "sm_70", Vendor: NVIDIA, Family: "volta", Releases: release.Every, nvcc: span{1200, 1209}, gcc: span{12, 0}, gccMaps: span{12, 0}, Capability: 70, firstCUDA: 900, Products: []string{"v100"}},
	{Name: "sm_72", Vendor: NVIDIA, Family: "volta", Releases: release.Every, nvcc: span{1200, 1209}, gccMaps: span{12, 0}, Capability: 72, Jetson: true, firstCUDA: 901, Products: []string{"xavier"}},
	{Name: "sm_75", Vendor: NVIDIA, Family: "turing", Releases: release.Every, nvcc: span{1200, 0}, gcc: span{12, 0}, gccMaps: span{12, 0}, Capability: 75, firstCUDA: 1000, Products: []string{"t4", "rtx2080"}},
	{Name: "sm_80", Vendor: NVIDIA, Family: "ampere", Releases: release.Every, nvcc: span{1200, 0}, gcc: span{12, 0}, gccMaps: span{12, 0}, Capability: 80, firstCUDA: 1100, Products: []string{"a30", "a100"}},
	{Name: "sm_86", Vendor: NVIDIA, Family: "ampere", Releases: release.Every, nvcc: span{1200, 0}, gccMaps: span{12, 0}, Capability: 86, firstCUDA: 1101, Products: []string{"a10", "a40", "rtx3080", "rtx3090"}},
	{Name: "sm_87", Vendor: NVIDIA, Family: "ampere", Releases: release.Every, nvcc: span{1200, 0}, gccMaps: span{12, 0}, Capability: 87, Jetson: true, firstCUDA: 1104, Products: []string{"orin"}},
	{Name: "sm_88", Vendor: NVIDIA, Family: "ampere", Releases: from22, nvcc: span{1300, 0}, Capability: 88, firstCUDA: 1300},
	{Name: "sm_89", Vendor: NVIDIA, Family: "ada", Releases: release.Every, nvcc: span{1200, 0}, gcc: span{15, 0}, gccMaps: span{14, 0}, Capability: 89, firstCUDA: 1108, Products: []string{"l4", "l40", "l40s", "rtx4080", "rtx4090"}},
	{Name: "sm_90", Vendor: NVIDIA, Family: "hopper", Releases: release.Every, nvcc: span{1200, 0}, gccMaps: span{12, 0}, Capability: 90, firstCUDA: 1108, Products: []string{"h100", "h200", "gh200"}},
	{Name: "sm_90a", Vendor: NVIDIA, Family: "hopper", Releases: from18, nvcc: span{1200, 0}, gccMaps: span{14, 0}, Capability: 90, Variant: ExactVariant, firstCUDA: 1200},
	{Name: "sm_100", Vendor: NVIDIA, Family: "blackwell", Releases: from20, nvcc: span{1208, 0}, gccMaps: span{16, 0}, Capability: 100, firstCUDA: 1208, Products: []string{"b200", "gb200"}},
	{Name: "sm_100a", Vendor: NVIDIA, Family: "blackwell", Releases: from20, nvcc: span{1208, 0}, gccMaps: span{16, 0}, Capability: 100, Variant: ExactVariant, firstCUDA: 1208},
	{Name: "sm_100f", Vendor: NVIDIA, Family: "blackwell", Releases: from23, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 100, Variant: FamilyVariant, firstCUDA: 1209},
	{Name: "sm_101", Vendor: NVIDIA, Family: "blackwell", Releases: from20, nvcc: span{1208, 1209}, gccMaps: span{16, 0}, Capability: 101, Jetson: true, OtherCapability: 110, firstCUDA: 1208, lastCUDA: 1209, noLastCUDAIn: release.Clang20 | release.Clang21},
	{Name: "sm_101a", Vendor: NVIDIA, Family: "blackwell", Releases: from20, nvcc: span{1208, 1209}, gccMaps: span{16, 0}, Capability: 101, Jetson: true, OtherCapability: 110, Variant: ExactVariant, firstCUDA: 1208, lastCUDA: 1209, noLastCUDAIn: release.Clang20 | release.Clang21},
	{Name: "sm_101f", Vendor: NVIDIA, Family: "blackwell", Releases: from23, nvcc: span{1209, 1209}, gccMaps: span{16, 0}, Capability: 101, Jetson: true, OtherCapability: 110, Variant: FamilyVariant, firstCUDA: 1209, lastCUDA: 1209},
	{Name: "sm_103", Vendor: NVIDIA, Family: "blackwell", Releases: from22, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 103, firstCUDA: 1209, Products: []string{"b300", "gb300"}},
	{Name: "sm_103a", Vendor: NVIDIA, Family: "blackwell", Releases: from22, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 103, Variant: ExactVariant, firstCUDA: 1209},
	{Name: "sm_103f", Vendor: NVIDIA, Family: "blackwell", Releases: from23, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 103, Variant: FamilyVariant, firstCUDA: 1209},
	{Name: "sm_107", Vendor: NVIDIA, Family: "rubin", nvcc: span{1304, 0}, Capability: 107, firstCUDA: 1304},
	{Name: "sm_107a", Vendor: NVIDIA, Family: "rubin", nvcc: span{1304, 0}, Capability: 107, Variant: ExactVariant, firstCUDA: 1304},
	{Name: "sm_107f", Vendor: NVIDIA, Family: "rubin", nvcc: span{1304, 0}, Capability: 107, Variant: FamilyVariant, firstCUDA: 1304},
	{Name: "sm_110", Vendor: NVIDIA, Family: "blackwell", Releases: from22, nvcc: span{1300, 0}, Capability: 110, Jetson: true, OtherCapability: 101, firstCUDA: 1300},
	{Name: "sm_110a", Vendor: NVIDIA, Family: "blackwell", Releases: from22, nvcc: span{1300, 0}, Capability: 110, Jetson: true, OtherCapability: 101, Variant: ExactVariant, firstCUDA: 1300},
	{Name: "sm_110f", Vendor: NVIDIA, Family: "blackwell", Releases: from23, nvcc: span{1300, 0}, Capability: 110, Jetson: true, OtherCapability: 101, Variant: FamilyVariant, firstCUDA: 1300},
	{Name: "sm_120", Vendor: NVIDIA, Family: "blackwell", Releases: from20, nvcc: span{1208, 0}, gccMaps: span{16, 0}, Capability: 120, firstCUDA: 1208, Products: []string{"rtx5080", "rtx5090"}},
	{Name: "sm_120a", Vendor: NVIDIA, Family: "blackwell", Releases: from20, nvcc: span{1208, 0}, gccMaps: span{16, 0}, Capability: 120, Variant: ExactVariant, firstCUDA: 1208},
	{Name: "sm_120f", Vendor: NVIDIA, Family: "blackwell", Releases: from23, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 120, Variant: FamilyVariant, firstCUDA: 1209},
	{Name: "sm_121", Vendor: NVIDIA, Family: "blackwell", Releases: from22, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 121, firstCUDA: 1209, Products: []string{"gb10"}},
	{Name: "sm_121a", Vendor: NVIDIA, Family: "blackwell", Releases: from22, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 121, Variant: ExactVariant, firstCUDA: 1209},
	{Name: "sm_121f", Vendor: NVIDIA, Family: "blackwell", Releases: from23, nvcc: span{1209, 0}, gccMaps: span{16, 0}, Capability: 121, Variant: FamilyVariant, firstCUDA: 1209},

	{Name: "gfx600", Vendor: AMD, Family: "gcn1", Releases: release.Every, ELFMach: 0x20, WaveSizes: wave64, Aliases: []string{"tahiti"}},
	{Name: "gfx601", Vendor: AMD, Family: "gcn1", Releases: release.Every, ELFMach: 0x21, WaveSizes: wave64, Aliases: []string{"pitcairn", "verde"}},
	{Name: "gfx602", Vendor: AMD, Family: "gcn1", Releases: release.Every, ELFMach: 0x3a, WaveSizes: wave64, Aliases: []string{"hainan", "oland"}},
	{Name: "gfx700", Vendor: AMD, Family: "gcn2", Releases: release.Every, ELFMach: 0x22, WaveSizes: wave64, Aliases: []string{"kaveri"}},
	{Name: "gfx701", Vendor: AMD, Family: "gcn2", Releases: release.Every, ELFMach: 0x23, WaveSizes: wave64, Aliases: []string{"hawaii"}},
	{Name: "gfx702", Vendor: AMD, Family: "gcn2", Releases: release.Every, ELFMach: 0x24, WaveSizes: wave64},
	{Name: "gfx703", Vendor: AMD, Family: "gcn2", Releases: release.Every, ELFMach: 0x25, WaveSizes: wave64, Aliases: []string{"kabini", "mullins"}},
	{Name: "gfx704", Vendor: AMD, Family: "gcn2", Releases: release.Every, ELFMach: 0x26, WaveSizes: wave64, Aliases: []string{"bonaire"}},
	{Name: "gfx705", Vendor: AMD, Family: "gcn2", Releases: release.Every, ELFMach: 0x3b, WaveSizes: wave64},
	{Name: "gfx801", Vendor: AMD, Family: "gcn3", Releases: release.Every, ELFMach: 0x28, WaveSizes: wave64, Features: xnack, FastDenormals: true, Aliases: []string{"carrizo"}},
	{Name: "gfx802", Vendor: AMD, Family: "gcn3", Releases: release.Every, ELFMach: 0x29, WaveSizes: wave64, Aliases: []string{"iceland", "tonga"}},
	{Name: "gfx803", Vendor: AMD, Family: "gcn3", Releases: release.Every, gcc: span{12, 14}, gccName: "fiji", ELFMach: 0x2a, WaveSizes: wave64, Aliases: []string{"fiji", "polaris10", "polaris11"}, Products: []string{"mi6", "mi8", "rx460", "rx470", "rx480"}},
	{Name: "gfx805", Vendor: AMD, Family: "gcn3", Releases: release.Every, ELFMach: 0x3c, WaveSizes: wave64, Aliases: []string{"tongapro"}},
	{Name: "gfx810", Vendor: AMD, Family: "gcn3", Releases: release.Every, ELFMach: 0x2b, WaveSizes: wave64, Features: xnack, Aliases: []string{"stoney"}},
	{Name: "gfx9-generic", Vendor: AMD, Releases: from19, gcc: span{15, 0}, ELFMach: 0x51, WaveSizes: wave64, Features: xnack, FastDenormals: true, Generic: true},
	{Name: "gfx900", Vendor: AMD, Family: "gcn5", Releases: release.Every, gcc: span{12, 0}, GCCDefaults: Settings{XNACK: Off}, ELFMach: 0x2c, WaveSizes: wave64, Features: xnack, FastDenormals: true, CoveredBy: "gfx9-generic", Products: []string{"mi25", "vega56", "vega64"}},
	{Name: "gfx902", Vendor: AMD, Family: "gcn5", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x2d, WaveSizes: wave64, Features: xnack, FastDenormals: true, CoveredBy: "gfx9-generic", GCCDefaults: Settings{XNACK: Off}},
	{Name: "gfx904", Vendor: AMD, Family: "gcn5", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x2e, WaveSizes: wave64, Features: xnack, FastDenormals: true, CoveredBy: "gfx9-generic", GCCDefaults: Settings{XNACK: Off}},
	{Name: "gfx906", Vendor: AMD, Family: "gcn5", Releases: release.Every, gcc: span{12, 0}, GCCDefaults: Settings{XNACK: Off}, ELFMach: 0x2f, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true, CoveredBy: "gfx9-generic", Products: []string{"mi50", "mi60", "radeonvii"}},
	{Name: "gfx908", Vendor: AMD, Family: "cdna1", Releases: release.Every, gcc: span{12, 0}, GCCDefaults: Settings{XNACK: Off}, ELFMach: 0x30, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true, Products: []string{"mi100"}},
	{Name: "gfx909", Vendor: AMD, Family: "gcn5", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x31, WaveSizes: wave64, Features: xnack, FastDenormals: true, CoveredBy: "gfx9-generic"},
	{Name: "gfx90a", Vendor: AMD, Family: "cdna2", Releases: release.Every, gcc: span{13, 0}, ELFMach: 0x3f, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true, Products: []string{"mi210", "mi250", "mi250x"}},
	{Name: "gfx90c", Vendor: AMD, Family: "gcn5", Releases: release.Every, gcc: span{14, 0}, ELFMach: 0x32, WaveSizes: wave64, Features: xnack, FastDenormals: true, CoveredBy: "gfx9-generic"},
	{Name: "gfx9-4-generic", Vendor: AMD, Releases: from20, gcc: span{16, 0}, ELFMach: 0x5f, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true, Generic: true},
	{Name: "gfx940", Vendor: AMD, Family: "cdna3", Releases: ^from21, ELFMach: 0x40, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true},
	{Name: "gfx941", Vendor: AMD, Family: "cdna3", Releases: ^from21, ELFMach: 0x4b, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true},
	{Name: "gfx942", Vendor: AMD, Family: "cdna3", Releases: release.Every, gcc: span{16, 0}, ELFMach: 0x4c, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true, CoveredBy: "gfx9-4-generic", Products: []string{"mi300a", "mi300x", "mi325x"}},
	{Name: "gfx950", Vendor: AMD, Family: "cdna4", Releases: from20, gcc: span{16, 0}, ELFMach: 0x4f, WaveSizes: wave64, Features: srameccAndXnack, FastDenormals: true, CoveredBy: "gfx9-4-generic", Products: []string{"mi350x", "mi355x"}},
	{Name: "gfx10-1-generic", Vendor: AMD, Releases: from19, ELFMach: 0x52, WaveSizes: wave32or64, Features: xnack, FastDenormals: true, Generic: true},
	{Name: "gfx1010", Vendor: AMD, Family: "rdna1", Releases: release.Every, ELFMach: 0x33, WaveSizes: wave32or64, Features: xnack, FastDenormals: true, CoveredBy: "gfx10-1-generic", Products: []string{"rx5700", "rx5700xt"}},
	{Name: "gfx1011", Vendor: AMD, Family: "rdna1", Releases: release.Every, ELFMach: 0x34, WaveSizes: wave32or64, Features: xnack, FastDenormals: true, CoveredBy: "gfx10-1-generic", Products: []string{"v520"}},
	{Name: "gfx1012", Vendor: AMD, Family: "rdna1", Releases: release.Every, ELFMach: 0x35, WaveSizes: wave32or64, Features: xnack, FastDenormals: true, CoveredBy: "gfx10-1-generic", Products: []string{"rx5500", "rx5500xt"}},
	{Name: "gfx1013", Vendor: AMD, Family: "rdna1", Releases: release.Every, ELFMach: 0x42, WaveSizes: wave32or64, Features: xnack, FastDenormals: true, CoveredBy: "gfx10-1-generic"},
	{Name: "gfx10-3-generic", Vendor: AMD, Releases: from19, gcc: span{15, 0}, ELFMach: 0x53, WaveSizes: wave32or64, FastDenormals: true, Generic: true},
	{Name: "gfx1030", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{14, 0}, ELFMach: 0x36, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic", Products: []string{"rx6800", "rx6800xt", "rx6900xt", "v620", "w6800"}},
	{Name: "gfx1031", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x37, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic", Products: []string{"rx6700xt"}},
	{Name: "gfx1032", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x38, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic", Products: []string{"rx6600", "rx6600xt"}},
	{Name: "gfx1033", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x39, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic"},
	{Name: "gfx1034", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x3e, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic"},
	{Name: "gfx1035", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x3d, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic"},
	{Name: "gfx1036", Vendor: AMD, Family: "rdna2", Releases: release.Every, gcc: span{14, 0}, ELFMach: 0x45, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx10-3-generic"},
	{Name: "gfx11-generic", Vendor: AMD, Releases: from19, gcc: span{15, 0}, ELFMach: 0x54, WaveSizes: wave32or64, FastDenormals: true, Generic: true},
	{Name: "gfx1100", Vendor: AMD, Family: "rdna3", Releases: release.Every, gcc: span{14, 0}, ELFMach: 0x41, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"rx7900xt", "rx7900xtx", "w7800", "w7900"}},
	{Name: "gfx1101", Vendor: AMD, Family: "rdna3", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x46, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"rx7700xt", "rx7800xt"}},
	{Name: "gfx1102", Vendor: AMD, Family: "rdna3", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x47, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"rx7600", "rx7600xt"}},
	{Name: "gfx1103", Vendor: AMD, Family: "rdna3", Releases: release.Every, gcc: span{14, 0}, ELFMach: 0x44, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"radeon780m"}},
	{Name: "gfx1150", Vendor: AMD, Family: "rdna3.5", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x43, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"radeon890m"}},
	{Name: "gfx1151", Vendor: AMD, Family: "rdna3.5", Releases: release.Every, gcc: span{15, 0}, ELFMach: 0x4a, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"radeon8060s"}},
	{Name: "gfx1152", Vendor: AMD, Family: "rdna3.5", Releases: from19, gcc: span{15, 0}, ELFMach: 0x55, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic", Products: []string{"radeon860m"}},
	{Name: "gfx1153", Vendor: AMD, Family: "rdna3.5", Releases: from20, gcc: span{15, 0}, ELFMach: 0x58, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic"},
	{Name: "gfx1154", Vendor: AMD, Family: "rdna3.5", Releases: from23, ELFMach: 0x57, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-generic"},
	{Name: "gfx11-7-generic", Vendor: AMD, Releases: from23, ELFMach: 0x62, WaveSizes: wave32or64, FastDenormals: true, Generic: true},
	{Name: "gfx1170", Vendor: AMD, Releases: from23, ELFMach: 0x5d, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-7-generic"},
	{Name: "gfx1171", Vendor: AMD, Releases: from23, ELFMach: 0x5e, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-7-generic"},
	{Name: "gfx1172", Vendor: AMD, Releases: from23, ELFMach: 0x5c, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx11-7-generic"},
	{Name: "gfx12-generic", Vendor: AMD, Releases: from19, ELFMach: 0x59, WaveSizes: wave32or64, FastDenormals: true, Generic: true},
	{Name: "gfx1200", Vendor: AMD, Family: "rdna4", Releases: from18, ELFMach: 0x48, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx12-generic", Products: []string{"rx9060", "rx9060xt"}},
	{Name: "gfx1201", Vendor: AMD, Family: "rdna4", Releases: from18, ELFMach: 0x4e, WaveSizes: wave32or64, FastDenormals: true, CoveredBy: "gfx12-generic", Products: []string{"rx9070", "rx9070xt"}},
	{Name: "gfx12-5-generic", Vendor: AMD, Releases: from23, ELFMach: 0x5b, WaveSizes: wave32, FastDenormals: true, AlwaysXNACK: true, Generic: true},
	{Name: "gfx1250", Vendor: AMD, Family: "cdna5", Products: []string{"mi450", "mi455x"}, Releases: from21, ELFMach: 0x49, WaveSizes: wave32, Features: sramecc, noFeaturesIn: release.Clang21 | release.Clang22, FastDenormals: true, AlwaysXNACK: true, CoveredBy: "gfx12-5-generic"},
	{Name: "gfx1251", Vendor: AMD, Releases: from22, ELFMach: 0x5a, WaveSizes: wave32, Features: sramecc, noFeaturesIn: release.Clang22, FastDenormals: true, AlwaysXNACK: true, CoveredBy: "gfx12-5-generic"},
	{Name: "gfx13-generic", Vendor: AMD, Releases: from23, ELFMach: 0x63, WaveSizes: wave32, FastDenormals: true, Generic: true},
	{Name: "gfx1310", Vendor: AMD, Releases: from23, ELFMach: 0x50, WaveSizes: wave32, FastDenormals: true, CoveredBy: "gfx13-generic"},
	{Name: "amdgcnspirv", Vendor: AMD, Releases: from19, SPIRV: true},
}

// The releases from one on, including those still to come.
const (
	from18 = ^release.Clang17
	from19 = from18 &^ release.Clang18
	from20 = from19 &^ release.Clang19
	from21 = from20 &^ release.Clang20
	from22 = from21 &^ release.Clang21
	from23 = from22 &^ release.Clang22
)

// Lists that many rows share.
var (
	wave32     = []int{32}
	wave64     = []int{64}
	wave32or64 = []int{32, 64}

	xnack           = []Feature{XNACK}
	sramecc         = []Feature{SRAMECC}
	srameccAndXnack = []Feature{SRAMECC, XNACK}
)
