#!/usr/bin/env bash
# Runs every `$ command` of the lessons, and puts what it prints and draws in place of the old.
# With --check it only runs them. Usage: rebuild.sh PROGRAM [--check]
set -euo pipefail

program=$(realpath "${1:?usage: rebuild.sh PROGRAM [--check]}")
lessons=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cp -r "$lessons/../../scenes" "$scratch"
cd "$scratch"

# The lessons' pictures are small, where a reader's own have the default size.
bitsal() {
    if [[ $1 == render ]]; then
        "$program" "$@" --size 400x224
    else
        "$program" "$@"
    fi
}
export -f bitsal
export program

with_fresh_output() {
    local line in_console=false
    while IFS= read -r line; do
        if [[ $line == '```'* ]]; then
            [[ $line == '```console' ]] && in_console=true || in_console=false
            printf '%s\n' "$line"
        elif ! $in_console; then
            printf '%s\n' "$line"
        elif [[ $line == '$ '* ]]; then
            printf '%s\n' "$line"
            if ! bash -o pipefail -c "${line#$ }" </dev/null; then
                echo "$1: this failed: $line" >&2
                exit 1
            fi
        fi
    done <"$1"
}

for lesson in "$lessons"/[0-9]*.md; do
    with_fresh_output "$lesson" >"$(basename "$lesson")"
done
sed -n 's/^!\[.*\](pictures\/\(.*\))$/\1/p' ./*.md | xargs ls >/dev/null
if [[ ${2:-} != --check ]]; then
    rm -f "$lessons"/pictures/*.png
    cp ./*.png "$lessons/pictures"
    cp ./*.md "$lessons"
fi
