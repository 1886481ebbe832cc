# bash completion for transit. The program itself knows what may follow.
_transit() {
  local line=${COMP_LINE:0:COMP_POINT} words=() word='' quote='' index character

  # bash's own COMP_WORDS is also split at = and :, and keeps its quotes.
  for ((index = 0; index < ${#line}; index++)); do
    character=${line:index:1}
    if [[ $character == "$quote" ]]; then quote=
    elif [[ $character == '\' && $quote != "'" ]]; then word+=${line:++index:1}
    elif [[ -n $quote ]]; then word+=$character
    elif [[ $character == [\"\'] ]]; then quote=$character
    elif [[ $character != [[:space:]] ]]; then word+=$character
    elif [[ -n $word ]]; then words+=("$word"); word=
    fi
  done

  # It replaces only what follows the last of those.
  local kept= kind choice note
  [[ -n $quote || $word != *[=:]* ]] || kept=${word%"${word##*[=:]}"}
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\t' read -r choice note; do
      choice=${choice:${#kept}}
      [[ -n $quote ]] || printf -v choice %q "$choice"
      COMPREPLY+=("$choice")
    done
  } < <(transit complete -- "${words[@]:1}" "$word" 2>/dev/null)

  case $kind in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -F _transit transit
