#!/usr/bin/env bash
# Builds static Linux binaries for x86-64 and ARM, as target/static/zmica-ARCHITECTURE-linux.
#
#     scripts/build-static.sh [PROFILE]    # dist, unless another Cargo profile is named
#
# Needs micromamba and Python 3, on x86-64 Linux.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

profile=${1:-dist}
folder=$profile
[ "$profile" != dev ] || folder=debug

use_cross_rust
use_python_tools ziglang==0.17.1 cargo-zigbuild==0.24.1
mkdir -p target/static
for architecture in x86_64 aarch64; do
    target=$architecture-unknown-linux-musl
    # conda-forge has no standard library for musl, so it is built here. Zig supplies musl itself.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS='-C link-self-contained=no' \
        cargo zigbuild --locked -Zbuild-std --profile "$profile" --target $target
    cp -v "$CARGO_TARGET_DIR/$target/$folder/zmica" target/static/zmica-$architecture-linux
done
