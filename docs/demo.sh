#!/bin/sh
# Runs Transit for real in two throw-away clones. The argument is the folder that holds the executable.
set -eu

bin=$(cd "$1" && pwd)
PATH=$bin:$PATH
# Your own git settings and hooks play no part.
unset $(git rev-parse --local-env-vars)
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_PAGER=cat GIT_MERGE_AUTOEDIT=no
demo=$(mktemp -d "${TMPDIR:-/tmp}/transit-demo.XXXXXX")

bold= plain=
if [ -t 1 ] && [ -z "${NO_COLOR-}" ]; then bold=$(printf '\033[1m') plain=$(printf '\033[0m'); fi
say() { printf '\n%s# %s%s\n' "$bold" "$1" "$plain"; }
on() {
  printf '%s%s$%s %s\n' "$bold" "$1" "$plain" "$2"
  (cd "$demo/$1" && eval "$2") 2>&1
}

git init --quiet --bare --initial-branch=main "$demo/origin.git"
for clone in laptop desktop; do
  git -c init.defaultBranch=main clone --quiet -c user.name="Demo $clone" -c user.email="$clone@example.com" \
    -c pull.rebase=false "$demo/origin.git" "$demo/$clone" 2>/dev/null
done

say "A task is a file, and a commit closes it."
on laptop 'transit init --project Web'
on laptop 'transit add "Fix login redirect" -t bug'
on laptop 'git add -A && git commit -qm "Mend the redirect, closes T-1"'
on laptop 'git push -qu origin main'

say "A second clone needs one command. Both add tasks, and no number is given twice."
on desktop 'git pull -q && transit init'
on desktop 'transit add "Dark mode" --tag ui --due 1w'
on laptop 'transit add "Cache the session lookup" -t chore'
on desktop 'transit add "Compare search engines" -t research'
on laptop 'transit add "Write the API guide" -t docs'
on desktop 'transit move T-4 planning && transit sync'
on laptop 'transit move T-3 ready-for-review && transit move T-5 spec && transit sync'

say "Both edit T-2. A plain git pull keeps the later write, and the other can be had back."
on laptop 'transit edit T-2 --name "Dark mode for the editor" && git commit -qam "Narrow T-2" && git push -q'
on desktop 'transit edit T-2 --tag theme && git commit -qam "Tag T-2" && git pull -q'
on desktop 'transit conflicts combine T-2 && transit sync'

say "The board."
on desktop 'transit board --print'

printf '\nThe clones are %s and %s.\n' "$demo/laptop" "$demo/desktop"
printf 'To go on: cd "%s" && PATH="%s:$PATH"\n' "$demo/desktop" "$bin"
