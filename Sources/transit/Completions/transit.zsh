#compdef transit
# zsh completion for transit. The program itself knows what may follow.
_transit() {
  local -a lines choices
  local line word note
  lines=("${(@f)$(transit complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  case $lines[1] in
    files) compset -P '--*='; _files ;;
    folders) _files -/ ;;
    *)
      for line in "${(@)lines[2,-1]}"; do
        word=${${line%%$'\t'*}//\\/\\\\} note=${line#*$'\t'}
        choices+=("${word//:/\\:}${note:+:$note}")
      done
      _describe -V transit choices -M 'm:{a-zA-Z}={A-Za-z}'
      ;;
  esac
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _transit "$@"; else compdef _transit transit; fi
