#!/usr/bin/env bash
# Unpacks Debian's arm64 builds of the named packages, and all that they need, into FOLDER. apt keeps
# its state there too, so the system is not changed. Usage: arm64-sysroot.sh FOLDER PACKAGE...
set -euo pipefail

sysroot=$(realpath -m "$1")
packages=("${@:2}")
if [[ -f $sysroot/packages.txt && $(<"$sysroot/packages.txt") == "${packages[*]}" ]]; then
    exit
fi

state=$sysroot/apt
mkdir -p "$state"/{lists,archives}/partial "$sysroot/usr/lib"
touch "$state/status"
arm64_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$state" \
        -o Dir::State="$state" -o Dir::State::status="$state/status" "$@"
}
# One repository without arm64 fails the update, and need not stop the download.
arm64_apt update || true
arm64_apt install --download-only --no-install-recommends "${packages[@]}"

# The cross-compiler has headers of the C library, and two versions of them do not mix.
rm -f "$state"/archives/libc6-dev_*.deb
ln -sfn usr/lib "$sysroot/lib"
for package in "$state"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$sysroot"
done
# An absolute link would lead out of the folder.
find "$sysroot" -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -srfn "$sysroot$(readlink "$link")" "$link"
done
rm -r "$state"
echo "${packages[*]}" >"$sysroot/packages.txt"
