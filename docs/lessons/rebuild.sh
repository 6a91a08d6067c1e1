#!/usr/bin/env bash
# Renews every transcript and picture of the README, the manual and the course.
# It needs a program with its viewer, and `./dev packages docs`.
set -euo pipefail

program=$(realpath "${1:?usage: rebuild.sh PROGRAM}")
cd "$(dirname "$0")/../.."

python3 tests/docs/examples.py "$program" --update
xvfb-run --auto-servernum --server-args '-screen 0 1600x900x24 -dpi 96' \
    tests/docs/screenshot.sh "$program"
