#!/usr/bin/env bash
# Pictures the viewer, once a click has picked a pixel in a beam. Run it under xvfb-run.
set -euo pipefail
"$1" view scenes/sunbeams.toml --size 1120x630 &
trap 'kill $!' EXIT
# Leaving the stage and coming back shows an ordinary frame's time, not the first one's.
timeout 120 xdotool search --sync --name ' - bitsal$' windowmove 0 0 sleep 5 \
    mousemove 368 438 key Prior sleep 1 key Next sleep 1 click 1 sleep 1 mousemove 1599 899 sleep 5
import -window root -crop 1560x742+0+0 +repage -strip docs/images/viewer.png
