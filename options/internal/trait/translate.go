package trait

import "github.com/offdrv/offdrv/options/release"

// NVVMReflectTakesValues says that -nvvm-reflect-add= can choose the exact square root of
// CUDA's device library. Otherwise Clang always gets the approximate one.
const NVVMReflectTakesValues = ^release.Before21
