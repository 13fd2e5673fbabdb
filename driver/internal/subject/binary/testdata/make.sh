#!/usr/bin/env bash
# Builds the files that the tests read, from the sources below. It needs no GPU and no ROCm.
#
#	LLVM22=/usr/lib/llvm-22/bin LLVM23=/usr/lib/llvm-23/bin CUDA12=DIR/bin CUDA13=DIR/bin ./make.sh
#
# Each CUDA folder is a conda-forge environment with cuda-nvcc-impl and cuda-cudart-dev, 12.9 and 13.2.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)/built
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out" "$work/built"
cd "$work"

cat >k.hip <<'END'
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" __attribute__((global)) void K(int *p) { *p = 1; }
END
cat >k.cu <<'END'
extern "C" __global__ void K(int *p) { *p = 1; }
END
cat >k.c <<'END'
void set(int *p) {
#pragma omp target map(p[:1])
  *p = 1;
}
END
echo 'const char magics[] = "__CLANG_OFFLOAD_BUNDLE__ CCOB \x50\xed\x55\xba \x10\xff\x10\xad";' >host.c

PATH=$LLVM22:$PATH
hip() { clang -O2 -fPIC -nogpuinc -nogpulib k.hip "$@"; }
shared() { ld.lld -shared -s -z noseparate-code "$@"; }
hip -c --offload-arch=gfx906,gfx90a:xnack+ -o built/hip.o
hip -c --offload-arch=gfx906,gfx1100 -DK=L --offload-compress -o built/hip-compressed.o
shared built/hip.o built/hip-compressed.o -o built/libhip.so
hip -c --offload-arch=gfx906,gfx11-generic -fgpu-rdc -o built/hip-rdc.o
hip -c --offload-arch=gfx906 -flto -o built/hip-lto.o
hip --offload-device-only --offload-arch=gfx906,gfx1030 -fgpu-rdc -c --gpu-bundle-output -o built/bitcode.hipfb
COMPRESSED_BUNDLE_FORMAT_VERSION=2 hip --offload-device-only --offload-arch=gfx942 --offload-compress -o built/v2.hipfb
hip --offload-device-only --offload-arch=gfx90a:sramecc-:xnack+ --no-gpu-bundle-output -o built/gfx90a.hsaco
clang -c host.c -o built/host.o
llvm-ar rcD built/libmixed.a built/host.o built/hip.o built/hip-compressed.o
llvm-objcopy --only-keep-debug built/libhip.so built/libhip.debug

openmp=(-O2 -fopenmp -nogpuinc -nogpulib --cuda-feature=+ptx80 "--offload-arch=gfx90a,sm_80" -c k.c)
clang "${openmp[@]}" --ptxas-path="$CUDA12/ptxas" -o built/openmp-22.o
"$LLVM23/clang" "${openmp[@]}" -foffload-lto -o built/openmp-23.o

gcc -O2 -fopenmp -c k.c -o built/gcc-openmp.o

nvcc12() { "$CUDA12/nvcc" k.cu "$@"; }
nvcc13() { "$CUDA13/nvcc" k.cu "$@"; }
nvcc12 -c -arch=sm_80 -o built/cuda-12.o
nvcc13 -fatbin -gencode arch=compute_90a,code=sm_90a -gencode arch=compute_100f,code=sm_103 -gencode arch=compute_120,code=compute_120 -o built/cuda-13.fatbin
nvcc13 -dc -dlto -arch=sm_80 -o built/cuda-lto.o
nvcc13 -shared -Xcompiler -fPIC -Xlinker -s -cudart none -gencode arch=compute_86,code=sm_86 -o built/libcuda.so
nvcc13 -shared -Xcompiler -fPIC -Xlinker -s -cudart none -cudadevrt none -rdc=true -arch=sm_90 -o built/libcuda-rdc.so
nvcc13 -c -Xcompiler -fPIC -DK=L -gencode arch=compute_90,code=sm_90 -o whole.o
nvcc13 -dc -Xcompiler -fPIC -arch=sm_90 -o part.o
# A cubin records the folders of its link, so they are named from here.
ln -s "$CUDA12/.." cuda12
ln -s "$CUDA13/.." cuda13
dlink() { "$1/bin/nvcc" -dlink -Xcompiler -fPIC -cudadevrt none -w "${@:2}" -o link.o; }
dlink cuda13 -arch=sm_90 part.o
shared part.o link.o -o built/libcuda-linked.so
shared whole.o part.o link.o -o built/libcuda-mixed.so
dlink cuda13 -arch=sm_120 -G -Xfatbin -compress-all whole.o
shared whole.o link.o -o built/libcuda-idle-zstd.so
dlink cuda12 -arch=sm_80 -Xfatbin -compress-all built/host.o
shared whole.o link.o -o built/libcuda-idle-lz4.so
cp link.o built/cuda-link.o
nvcc13 -ptx -arch=sm_90a -o built/compute_90a.ptx
nvcc12 -cubin -arch=sm_90a -o built/sm_90a-12.cubin
nvcc12 -cubin -arch=sm_100a -o built/sm_100a-12.cubin
nvcc13 -cubin -arch=sm_90a -o built/sm_90a-13.cubin
nvcc13 -cubin -arch=sm_100f -o built/sm_100f-13.cubin
nvcc13 -cubin -arch=sm_89 -o built/sm_89-13.cubin

install -m 644 built/* "$out"
