#!/usr/bin/env bash
# One proof of docs/testing.md. `./dev prove NAME` installs and builds what it starts from.
set -euo pipefail
cd "$(dirname "$0")/.."
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# hashes COMMAND...: draws every scene as its golden image, in floats, and again with the glTF
# shader, and prints the files' hashes. COMMAND is a `bitsal render`.
hashes() {
    local render=("$@" scenes/*.toml --size 160x90) out="$work/drawn/{name}"
    rm -rf "$work/drawn"
    "${render[@]}" -o "$out.png"
    "${render[@]}" -o "$out.exr" --depth "$out-z.npy" --normals "$out-n.npy" --ids "$out-id.npy"
    "${render[@]}" -o "$out-pbr.exr" --shader pbr --shadows 128
    (cd "$work/drawn" && sha256sum -- *)
}

# The hashes that every other build must match are those of build/bitsal, once it is seen to draw
# the golden images.
take_golden_hashes() {
    local golden
    hashes build/bitsal render >"$work/golden"
    for golden in tests/techniques/golden/*.png; do
        build/bitsal compare "$golden" "$work/drawn/${golden##*/}" >"$work/verdict" ||
            fail "$golden: $(<"$work/verdict")"
    done
}

same_hashes() {
    hashes "$@" >"$work/other"
    diff "$work/golden" "$work/other" || fail "other hashes from: $*"
    echo "The same $(wc -l <"$work/other") hashes from: $*"
}

# at_widths "SIMD..." COMMAND...: the one-lane build is slow, so it runs only once.
at_widths() {
    local simd threads
    for simd in $1; do
        for threads in 1 2 7; do
            if [[ $simd != step || $threads == 7 ]]; then
                same_hashes "${@:2}" --simd "$simd" --threads "$threads"
            fi
        done
    done
}

# The builds of the pipeline that this CPU can run, from the narrowest to the widest.
native_widths() {
    local pair
    echo step
    for pair in sse4:sse4_2 avx2:avx2 avx512:avx512vl neon:asimd; do
        if grep -qw "${pair#*:}" /proc/cpuinfo; then
            echo "${pair%:*}"
        fi
    done
}

fail() {
    echo "prove: $1" >&2
    exit 1
}

# build PRESET "TARGET..." [CMAKE ARGS]
build() {
    local targets
    read -ra targets <<<"$2"
    cmake --preset "$1" --log-level=WARNING "${@:3}" >/dev/null
    cmake --build --preset "$1" --target "${targets[@]}"
}

case $1 in
    widths)
        take_golden_hashes
        at_widths "$(native_widths)" build/bitsal render
        ;;
    no-avx)
        take_golden_hashes
        same_hashes qemu-x86_64 -cpu Nehalem build/bitsal render
        # Without SSE4.2 the picture is still right, and the program says why it is slow.
        qemu-x86_64 -cpu core2duo build/bitsal render scenes/triangle.toml --size 160x90 \
            -o "$work/old.png" 2>&1 | grep -F SSE4.2
        build/bitsal compare tests/techniques/golden/triangle.png "$work/old.png"
        ;;
    clang)
        build clang bitsal_program -DBITSAL_SIMD="$(native_widths | paste -sd ';')"
        take_golden_hashes
        at_widths "$(native_widths)" build-clang/bitsal render
        ;;
    arm64)
        build arm64 "bitsal_program frame_tests"
        take_golden_hashes
        at_widths neon qemu-aarch64 -cpu cortex-a72 -L build-arm64/sysroot build-arm64/bitsal render
        # These hold the one-lane build to the NEON one, with wild numbers too.
        ctest --preset arm64 -R '^frame$'
        ;;
    sanitize)
        # sse4 has no gather, so the sanitizer sees each of its reads. The widest reaches farthest.
        build sanitize all -DBITSAL_SIMD="$(native_widths | paste -sd ';')"
        ctest --preset sanitize "${@:2}"
        ;;
    sanitize-thread)
        build sanitize-thread all -DBITSAL_SIMD="step;$(native_widths | tail -1)"
        ctest --preset sanitize-thread "${@:2}"
        ;;
esac
