#!/usr/bin/env bash
# Builds the folder "shipped": a program, an environment and packages, each made by its usual tool.
# It needs nvcc 13, Clang 22 with lld, python3, zstd and dpkg-deb on the PATH, and no GPU.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)/shipped
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export SOURCE_DATE_EPOCH=1700000000

echo 'extern "C" __global__ void K(int *p) { *p = 1; }' >k.cu
cat >k.hip <<'END'
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long long, void *);
extern "C" __attribute__((global)) void K(int *p) { *p = 1; }
END
echo 'void _start(void) {}' >host.c
clang -fPIC -c host.c
link() { ld.lld -s -z noseparate-code --unresolved-symbols=ignore-all "$@"; }
cuda() { nvcc -c -Xcompiler -fPIC k.cu "${@:2}" && link -shared -soname "$1" k.o -o "$1"; }
cuda libattention.so -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80 -gencode 'arch=compute_90,code=[sm_90,compute_90]'
cuda libquant.so -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90

# A program whose kernels are two libraries away.
mkdir -p shipped/app/{bin,lib}
clang -O2 -fPIC -nogpuinc -nogpulib -c k.hip --offload-arch=gfx90a,gfx942 --offload-compress -o hip.o
link -shared -soname libkernels.so hip.o -o shipped/app/lib/libkernels.so
link -shared -soname libsolver.so host.o shipped/app/lib/libkernels.so -rpath '$ORIGIN' -o shipped/app/lib/libsolver.so
link -pie --dynamic-linker /lib64/ld-linux-x86-64.so.2 host.o shipped/app/lib/libsolver.so -rpath '$ORIGIN/../lib' -o shipped/app/bin/solver

# A wheel, and an environment that has it installed.
site=shipped/venv/lib/python3.12/site-packages
mkdir -p $site/kernels $site/kernels-1.0.dist-info shipped/dist
cp libattention.so libquant.so $site/kernels
echo '"""GPU kernels."""' >$site/kernels/__init__.py
printf 'Metadata-Version: 2.1\nName: kernels\nVersion: 1.0\n' >$site/kernels-1.0.dist-info/METADATA
printf '%s,,\n' kernels/{__init__.py,libattention.so,libquant.so} kernels-1.0.dist-info/{METADATA,RECORD} >$site/kernels-1.0.dist-info/RECORD
(cd $site && python3 -m zipfile -c "$work/shipped/dist/kernels-1.0-cp312-linux_x86_64.whl" kernels kernels-1.0.dist-info)

# The program as conda, Debian and a release page would ship it.
mkdir -p info deb/{DEBIAN,opt}
echo '{"name": "solver", "version": "2.1"}' >info/index.json
echo '{"conda_pkg_format_version": 2}' >metadata.json
tar --zstd -cf pkg-solver-2.1-0.tar.zst -C shipped/app bin lib
tar --zstd -cf info-solver-2.1-0.tar.zst info
python3 - <<'END'
import zipfile
with zipfile.ZipFile("shipped/dist/solver-2.1-0.conda", "w") as z:
    for name in "metadata.json", "pkg-solver-2.1-0.tar.zst", "info-solver-2.1-0.tar.zst":
        z.write(name)
END
tar -cjf shipped/dist/solver-2.1-0.tar.bz2 info -C shipped/app bin lib
tar -czf shipped/dist/solver-2.1.tar.gz -C shipped app
cp -r shipped/app deb/opt
printf 'Package: solver\nVersion: 2.1-1\nArchitecture: amd64\nMaintainer: nobody\nDescription: a solver\n' >deb/DEBIAN/control
dpkg-deb --root-owner-group -Zxz --build deb shipped/dist/solver_2.1-1_amd64.deb

# The same program for Windows.
mkdir shipped/windows
windows() { clang --target=x86_64-pc-windows-msvc -O2 -c "$@"; }
windows -nogpuinc -nogpulib k.hip --offload-arch=gfx1030,gfx1100 --offload-compress -o shipped/windows/kernels.obj
echo '__declspec(dllimport) void K(int *); void start(void) { K(0); }' >main.c
windows main.c -o main.obj
lld-link /dll /noentry /nodefaultlib /force:unresolved /export:K /brepro shipped/windows/kernels.obj /out:kernels.dll 2>/dev/null
lld-link /entry:start /subsystem:console /nodefaultlib /brepro main.obj kernels.lib /out:solver.exe
cp kernels.dll solver.exe shipped/windows
(cd shipped/windows && llvm-lib kernels.obj ../../kernels.lib /out:static.lib)

rm -rf "$out"
cp -r shipped "$out"
find "$out" -type f -exec chmod 644 {} +
