#!/bin/sh
# portable.sh: checks that the worlds and the rasteriser give the same bits with AVX2, SSE2, NEON and WebAssembly.
# It runs on x86-64, and needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross, qemu-user and emscripten.
set -eu
cd "$(dirname "$0")/.."
out=build/portable
mkdir -p "$out"
export NODE_PATH="${NODE_PATH:-/usr/share/nodejs}"

# build NAME COMPILER FLAGS...
build() {
    name=$1
    shift
    # shellcheck disable=SC2046 # the names have no spaces
    "$@" -O2 -std=gnu11 -ffp-contract=off -fno-math-errno -Wno-psabi -Isrc -Itests -o "$out/$name" tests/portable/main.c \
        tests/support/scenes.c $(find src/base src/space src/sim src/draw -name '*.c' ! -name text.c) -lm
}

for kernel in src/*/*_lanes.c src/sim/*/*_lanes.c; do
    cc -O2 -std=gnu11 -ffp-contract=off -fno-math-errno -Isrc -mavx2 -DLANES_AVX2 -c "$kernel" \
        -o "$out/$(basename "$kernel").o"
done
build x86 cc "$out"/*.o
build arm aarch64-linux-gnu-gcc -static
build wasm.js emcc -msimd128 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH

"$out/x86" >"$out/avx2.txt"
"$out/x86" plain | diff "$out/avx2.txt" -
qemu-aarch64 "$out/arm" | diff "$out/avx2.txt" -
node "$out/wasm.js" | diff "$out/avx2.txt" -
echo "the same bits in all four: $(cut -d ' ' -f 1 "$out/avx2.txt" | xargs)"
