# shellcheck shell=bash
# bash completion for transit. The program itself knows what may follow.

# Splits the line up to the cursor as the shell would, because COMP_WORDS keeps quotes and is also split at = and :.
# Sets the caller's `words`, the unfinished `word`, its open `quote`, and the start of it that bash will leave: `kept`.
_transit_split() {
  local line=${COMP_LINE:0:COMP_POINT}
  local index character following
  local in_word='' before_quote=''

  for ((index = 0; index < ${#line}; index++)); do
    character=${line:index:1}
    following=${line:index+1:1}
    if [[ $character == "$quote" ]]; then
      quote=''
    elif [[ $character == \\ && (-z $quote || ($quote == \" && $following == [\"\\\$\`])) ]]; then
      index=$((index + 1))
      if [[ $following != $'\n' ]]; then
        word+=$following
        in_word=yes
      fi
    elif [[ -n $quote ]]; then
      word+=$character
    elif [[ $character == [\"\'] ]]; then
      quote=$character
      before_quote=$word
      in_word=yes
    elif [[ $character != [[:space:]] ]]; then
      word+=$character
      in_word=yes
      if [[ $character == [=:] && $COMP_WORDBREAKS == *"$character"* ]]; then kept=$word; fi
    elif [[ -n $in_word ]]; then
      words+=("$word")
      word=''
      kept=''
      in_word=''
    fi
  done
  if [[ -n $quote ]]; then kept=$before_quote; fi
}

# The bash 3.2 of macOS has no compopt, by which bash would complete a path itself. Usage: _transit_paths -f|-d
_transit_paths() {
  local path
  while IFS= read -r path; do
    [[ ! -d $path ]] || path=$path/
    path=${path:${#kept}}
    [[ -n $quote ]] || printf -v path %q "$path"
    COMPREPLY+=("$path")
  done < <(compgen "$1" -- "$word")
}

_transit() {
  local words=() word='' quote='' kept=''
  _transit_split

  local kind choice
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\t' read -r choice _; do
      choice=${choice:${#kept}}
      [[ -n $quote ]] || printf -v choice %q "$choice"
      COMPREPLY+=("$choice")
    done
  } < <(transit complete -- "${words[@]:1}" "$word" 2>/dev/null)

  case $kind in
    files) compopt -o default 2>/dev/null || _transit_paths -f ;;
    folders) compopt -o dirnames 2>/dev/null || _transit_paths -d ;;
  esac
  return 0
}
complete -F _transit transit
