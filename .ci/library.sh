#!/usr/bin/env bash
# Packages a finished build and uses it from elsewhere, with the build tree hidden. Then builds the
# listings of docs/library.md as an outside project, by find_package and by FetchContent.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
prefix="$work/moved here"

restore() {
    if [[ -d $root/build-hidden ]]; then
        mv -T "$root/build-hidden" "$root/build"
    fi
    rm -rf "$work"
}
trap restore EXIT

# Writes each listing of the page to the file that its first line names.
extract_listings() {
    mkdir "$1"
    awk -v folder="$1" '
        /^```./ { getline; sub(/,$/, "", $2); file = folder "/" $2; next }
        /^```/  { file = "" }
        file    { print > file }' "$root/docs/library.md"
}

build_and_run() {
    cmake -S "$1" -B "$1/build" -G Ninja --log-level=WARNING "${@:2}"
    cmake --build "$1/build" --parallel "$(nproc)"
    (cd "$1/build" && ./first && ./striped && ./explained >/dev/null)
}

cd "$work"
cpack --config "$root/build/CPackConfig.cmake" -B package
dpkg-deb --field package/*.deb Depends | grep libtbb
dpkg-deb --extract package/*.deb unpacked
mv unpacked/usr "$prefix"
mv -T "$root/build" "$root/build-hidden"
PATH=$prefix/bin:$PATH
export XDG_CACHE_HOME=$work/cache

# Only debug information may remember where the sources were.
if grep -rlF "$root" "$prefix" --exclude='*step*'; then
    echo "The files above still lead to the checkout" >&2
    exit 1
fi

cat >ball.toml <<'END'
format = 1
output = { size = [320, 240] }
nodes.ball = { shape = "sphere" }
END
bitsal render ball.toml
bitsal render ball.toml --simd step -o step.png
bitsal compare ball.png step.png

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/bitsal"
COMP_WORDS=(bitsal render --tonemap a) COMP_CWORD=3
_bitsal bitsal a --tonemap
[[ ${COMPREPLY[*]} == aces ]]

extract_listings found
build_and_run found -DCMAKE_PREFIX_PATH="$prefix"

# The installed program compiles the same shader on demand.
bitsal render ball.toml --shader found/stripes.cpp -o compiled.png
bitsal compare found/build/striped.png compiled.png

# gdb stops in a stage, and with the checkout out of its reach shows the installed source.
bitsal debug ball.toml --pixel 160,120 --stage raster -- -batch \
    -iex "set substitute-path \"$root\" /nowhere" -ex 'info source' >gdb.txt
cat gdb.txt
grep -qF "Located in $prefix/" gdb.txt

# One lane and no optimization keep this second build of the library short.
extract_listings fetched
sed -i 's/^find_package(bitsal.*/include(fetch.cmake)/' fetched/CMakeLists.txt
build_and_run fetched -DCMAKE_BUILD_TYPE=None -DBITSAL_SIMD=step \
    -DBITSAL_REPOSITORY="file://$root" -DBITSAL_COMMIT="$(git -C "$root" rev-parse HEAD)"
for picture in first.png striped.png; do
    bitsal compare "found/build/$picture" "fetched/build/$picture"
done
