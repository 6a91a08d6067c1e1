#!/usr/bin/env bash
# Pictures the viewer, once a click has picked a pixel in a beam. Run it under xvfb-run.
set -euo pipefail
"$1" view scenes/sunbeams.toml --size 960x540 &
trap 'kill $!' EXIT
timeout 120 xdotool search --sync --name ' - bitsal$' windowmove 0 0 sleep 5 \
    mousemove 315 375 click 1 sleep 1 mousemove 1599 899 sleep 5
import -window root -crop 1400x652+0+0 +repage -strip docs/images/viewer.png
