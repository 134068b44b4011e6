# `whorl --complete` lists the candidates: see `completions` in src/app/cli/usage.h.
_whorl() {
    local cur prev words cword paths word
    _init_completion -n = || return
    local program=${words[0]/#\~/$HOME} offered=()
    {
        read -r paths
        while IFS=$'\t' read -r word _; do offered+=("$word"); done
    } < <("$program" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)

    [[ $cur == -*=* ]] && cur=${cur#*=}
    case $paths in
    files) _filedir ;;
    folders) _filedir -d ;;
    sources) _filedir '@(toml|whorl)' ;;
    esac
    [[ ${#offered[@]} == 1 && ${offered[0]} == *= ]] && compopt -o nospace
    # Readline replaces only what follows the last "=".
    local typed=${words[cword]} kept=
    [[ $COMP_WORDBREAKS == *=* && $typed == *=* ]] && kept=${typed%=*}=
    COMPREPLY+=("${offered[@]#"$kept"}")
} && complete -F _whorl whorl
