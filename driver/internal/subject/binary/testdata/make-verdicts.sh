#!/usr/bin/env bash
# Builds the CUDA files whose verdicts the scripts test. It needs no GPU.
#
#	CUDA12=DIR/bin CUDA13=DIR/bin NVPRUNE=PATH ./make-verdicts.sh
#
# The CUDA folders are as for make.sh, and nvprune is conda-forge's cuda-nvprune. ld.lld must be on PATH.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)/built/verdicts
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out" "$work/built"
cd "$work"
# A cubin records the folders of its link, so they are named from here.
ln -s "$CUDA12/.." cuda12
ln -s "$CUDA13/.." cuda13

archs() { for arch in ${1//,/ }; do echo "-gencode=arch=compute_$arch,code=sm_$arch"; done; }
# compile KERNEL ARCHS FLAGS... makes KERNEL.o.
compile() {
	echo "namespace demo { __global__ void $1(int *p) { *p = 1; } }" >"$1.cu"
	cuda13/bin/nvcc -Xcompiler -fPIC -Xfatbin -compress-all $(archs "$2") "${@:3}" "$1.cu" -o "$1.o"
}
dlink() { cuda13/bin/nvcc -dlink -Xcompiler -fPIC -cudadevrt none -w "$@" -o link.o; }
shared() { ld.lld -shared -s -z noseparate-code "${@:2}" -o "built/$1"; }

compile general 75,80,90 -c
compile turing 75 -c
compile ampere 80 -c
compile hopper 90a -c
shared libtuned.so general.o turing.o ampere.o
shared libspecific.so general.o hopper.o
shared libforgot.so general.o ampere.o
shared libampere.so ampere.o
shared libgeneral.so general.o

compile old 80 -dc
compile recent 90 -dc
shared libunlinked.so old.o
dlink $(archs 90) old.o
shared libwronglink.so old.o link.o
dlink $(archs 80,90) old.o recent.o
shared libhalflink.so old.o recent.o link.o
dlink $(archs 90) recent.o
shared libpartlink.so old.o recent.o link.o

compile portable '' -c -gencode=arch=compute_80,code=compute_80
dlink -gencode=arch=compute_80,code=compute_80 portable.o
shared libportable.so portable.o link.o

# A program whose only fat binary is the stub of nvcc's link.
compile later 90 -c
shared liblater.so later.o -soname liblater.so
dlink $(archs 80) later.o
shared stub link.o built/liblater.so -rpath '$ORIGIN'

"$NVPRUNE" -arch sm_90 ampere.o -o pruned.o
ar rcD built/libpruned.a later.o pruned.o

cuda12/bin/nvcc -fatbin -arch=sm_80 ampere.cu -o built/cuda-12.fatbin
cuda12/bin/nvcc -fatbin -arch=sm_80 --compress-mode=size ampere.cu -o built/cuda-12-zstd.fatbin
cuda12/bin/nvcc -fatbin $(archs 70) ampere.cu -o built/cuda-12-volta.fatbin

install -m 644 built/* "$out"
