#compdef whorl
# `whorl --complete` lists the candidates: see `completions` in src/app/cli/usage.h.
local -a lines offered keys
local result=1
lines=("${(@f)$(${(Q)words[1]/#\~/$HOME} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
offered=("${(@)${(@)lines[2,-1]%$'\t'}/$'\t'/:}")
keys=("${(@M)offered:#[^:]#=(|:*)}")
offered=("${(@)offered:|keys}")
_describe -t keys key keys -S '' && result=0
_describe -t words word offered && result=0

compset -P 1 '-*='
case $lines[1] in
files) _files && result=0 ;;
folders) _files -/ && result=0 ;;
sources) _files -g '*.(toml|whorl)(-.)' && result=0 ;;
esac
return result
