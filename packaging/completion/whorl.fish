# `whorl --complete` lists the candidates: see `completions` in src/app/cli/usage.h.
function __whorl_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct | string unescape)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    command -q $program; or return
    set -e words[1]
    set -l lines (command $program --complete $words "$typed" 2>/dev/null)
    string join \n -- $lines[2..]

    set -l option (string match -r -- '^-[^=]*=' "$typed")
    set -l path (string replace -r -- '^-[^=]*=' '' "$typed")
    switch "$lines[1]"
        case files
            printf '%s\n' "$option"(__fish_complete_path "$path")
        case folders
            printf '%s\n' "$option"(__fish_complete_directories "$path")
        case sources
            __fish_complete_path "$path" | string match -ir '.*(?:/|\.toml|\.whorl)(?:\t.*)?$'
    end
end

complete -c whorl -f -a '(__whorl_complete)'
