package cc1

// compilerRules is a -cc1 line from left to right, in the newest release's order.
var compilerRules = rules{
	step(dropHostInstrumentation),
	step(resolveFacts),
	always{"-cc1"},
	step(codeObjectVersion),
	step(triples),
	step(printfKind),
	step(optimizationLevel),
	step(syclSide),
	step(openMPHostTriple),
	step(targetWarnings),
	step(action),
	step(assemblerOptionsInCompiler),
	step(linkTimeOptimization),
	last{"-save-temps="},
	step(staticDefine),
	step(relocationModel),
	changes{"-fmerge-all-constants", "-fno-merge-all-constants"},
	changes{"-fno-delete-null-pointer-checks", "-fdelete-null-pointer-checks"},
	changes{"-fno-jump-tables", "-fjump-tables"},
	step(framePointer),
	step(aliasing),
	changes{"-fno-optimize-sibling-calls", "-foptimize-sibling-calls"},
	step(floatingPoint),
	atomicRules,
	step(assemblyStyle),
	step(procedureLinkage),
	step(freestanding),
	step(unwindTables),
	step(hostProcessor),
	deviceRules,
	processorRules,
	debugRules,
	every{"-v"},
	becomes{"-H", "", "-H", "-sys-header-deps"},
	last{"-P"},
	changes{"-ffunction-sections", "-fno-function-sections"},
	step(blockSections),
	changes{"-fdata-sections", "-fno-data-sections"},
	changes{"-fno-unique-section-names", "-funique-section-names"},
	step(convergence),
	when{isProfiled, profileRules},
	step(standardIncludes),
	when{preprocesses, preprocessorRules},
	diagnosticRules,
	step(languageStandard),
	limitRules,
	step(stackUsage),
	step(visibility),
	changes{"-fvisibility-inlines-hidden", "-fno-visibility-inlines-hidden"},
	changes{"-fno-operator-names", "-foperator-names"},
	last{"-fdiagnostics-show-template-tree"},
	step(openMP),
	step(offloadDriver),
	step(callCounting),
	last{"-ftime-report"},
	step(timeTrace),
	last{"-ftrapv"},
	last{"-funroll-loops", "-fno-unroll-loops"},
	last{"-pthread"},
	hardeningRules,
	step(openCL),
	kernelLanguageRules,
	step(noDeviceLibraries),
	last{"-fcf-protection="},
	languageRules,
	step(colour),
	valueAfter{"-serialize-diagnostics", "-serialize-diagnostic-file"},
	step(vectorizers),
	step(optimizationRecord),
	last{"-dM"},
	last{"-dD"},
	step(plugins),
	step(passThrough),
	step(withoutPasses),
	last{"-undef"},
	step(sanitizers),
	step(deviceImages),
	kernelTuningRules,
	step(openMPSides),
	step(wholeProgram),
	step(aarch64Runtime),
	accepted{"-fgpu-rdc", "-fno-gpu-rdc", "--rocm-path=", "--cuda-path=", "--hip-version=", "-no-canonical-prefixes"},
	accepted{"--gcc-install-dir=", "--cuda-path-ignore-env"}, // these steer searches of the machine
	when{findsROCm, accepted{"--hip-path=", "--rocm-device-lib-path=", "-mcode-object-version="}},
	step(overlookOtherTools),
	step(longTail),
	step(outputAndInput),
}

func resolveFacts(b *builder) {
	b.optimization = b.Optimization()
	b.sanitizers = b.Sanitizers()
}

// overlookOtherTools keeps from the long tail the options that are read elsewhere,
// so that they count as unused where nothing reads them.
func overlookOtherTools(b *builder) {
	b.overlook("-L")
	b.Has("-nostdlib") // every compile looks at it, to no end
	b.overlook("-Xcuda-ptxas", "-Xcuda-fatbinary", "--cuda-include-ptx=", "--no-cuda-include-ptx=",
		"--offload-compress", "--no-offload-compress", "-mwavefrontsize64", "-mno-wavefrontsize64")
	if b.Target.Triple.IsAMDSPIRV() {
		b.Has("-use-spirv-backend", "-no-use-spirv-backend")
	}
}
