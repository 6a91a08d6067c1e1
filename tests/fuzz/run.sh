#!/usr/bin/env bash
# Usage: run.sh [TARGET] [SECONDS]. Builds with clang, and fuzzes one target or else each in turn.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
seeds=$root/tests/fuzz/seeds
mapfile -t targets < <(ls "$seeds")
if [[ ${1:-all} != all ]]; then
    if [[ ! -d $seeds/$1 ]]; then
        echo "fuzz: the targets are: all ${targets[*]}" >&2
        exit 2
    fi
    targets=("$1")
fi

simd=avx2
if [[ $(uname -m) == aarch64 ]]; then
    simd=neon
fi
cmake -S "$root" --preset fuzz -DBITSAL_SIMD=$simd >/dev/null
cmake --build "$root/build-fuzz" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target fuzzer

for target in "${targets[@]}"; do
    mkdir -p "$root/build-fuzz/runs/$target/corpus"
    cd "$root/build-fuzz/runs/$target"
    folders=(corpus "$seeds/$target")
    case $target in
        gltf) sources=(io/gltf) ;;
        scene) sources=(io/scene_file scene shaders) folders+=("$root/scenes") ;;
        batch) sources=(cli/batch scene/field_value.cpp) ;;
        *) sources=(io/{obj,mtl,material_library,ply,ply_header,stl}.cpp) ;;
    esac
    # The words that a reader knows are the strings in its source.
    (cd "$root/src" && grep -rohE '"[[:alnum:]_.-]{1,40}"' "${sources[@]}") | sort -u >words
    BITSAL_FUZZ_TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 TMPDIR=$PWD \
        "$root/build-fuzz/tests/fuzz/fuzzer" -max_total_time="${2:-600}" -dict=words -max_len=4096 \
        -timeout=20 -malloc_limit_mb=256 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
        -artifact_prefix="$PWD/" "${folders[@]}"
done
