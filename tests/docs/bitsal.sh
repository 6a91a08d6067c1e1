#!/usr/bin/env bash
# What `bitsal` and `./dev` are in the manual's examples: the real program, with small pictures.
case $1 in
    build | test | packages) ;; # Continuous integration runs these itself.
    view) exec "$PROGRAM" render "${@:2}" --size 64x36 -o view.png ;; # The flags are the same.
    render | stages) exec "$PROGRAM" "$1" --size "$PICTURE_SIZE" "${@:2}" ;;
    *) exec "$PROGRAM" "$@" ;;
esac
