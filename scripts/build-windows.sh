#!/usr/bin/env bash
# Builds target/windows/zmica.exe on Linux, to be tried under Wine.
#
#     scripts/build-windows.sh [PROFILE]    # dev, unless another Cargo profile is named
#
# Needs micromamba, and Debian's gcc-mingw-w64-x86-64-win32.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

profile=${1:-dev}
folder=$profile
[ "$profile" != dev ] || folder=debug
target=x86_64-pc-windows-gnu

use_cross_rust
# conda-forge has no standard library for this target, so it is built here.
RUSTC_BOOTSTRAP=1 cargo build --locked -Zbuild-std --profile "$profile" --target $target
mkdir -p target/windows
cp -v "$CARGO_TARGET_DIR/$target/$folder/zmica.exe" target/windows/

# Rust's standard library takes random bytes from a library that Wine 8 lacks. Windows has its own.
x86_64-w64-mingw32-gcc -shared -o target/windows/bcryptprimitives.dll -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
C
