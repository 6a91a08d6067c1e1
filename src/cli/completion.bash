# shellcheck shell=bash
# Completion for bitsal. It reads the program's own help, and so knows every command and option.

_bitsal() {
    local program=$1 current=$2 previous=$3 words=""
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]\+\) .*/\1/p')
    elif [[ $current == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help | sed -n 's/^  \(-.,\)\?\(--[a-z-]\+\).*/\2/p')
    elif [[ $previous == --* ]]; then
        # Choices are shown as a|b|c.
        words=$("$program" "${COMP_WORDS[1]}" --help |
            awk -v option="$previous" '$1 == option && $2 ~ /^[a-z0-9]+(\|[a-z0-9]+)+$/ { print $2 }')
    fi 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "${words//|/ }" -- "$current")
}

# With nothing else to offer, it completes file names.
complete -o default -F _bitsal bitsal
