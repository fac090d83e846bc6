# shellcheck shell=bash
# Completion for bash, and for zsh after bashcompinit. Commands and options come from --help.

_gnista() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if ((COMP_CWORD == 1)); then
        choices=$("${COMP_WORDS[0]}" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --on ]]; then
        choices='native elf qemu'
    elif [[ $word == -* ]]; then
        choices=$("${COMP_WORDS[0]}" help "${COMP_WORDS[1]}" 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    fi
    # shellcheck disable=SC2207  # The choices are plain words.
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _gnista gnista
