#!/bin/sh
# Moves a branch, the index and perhaps the files in one step, if nothing has changed since that step was prepared.
#
# No git command does this: `merge` and `reset` act on whichever branch is checked out by then, and `update-ref` leaves
# the index behind. So this script holds git's own index lock, which keeps other git commands out. It is a process of
# its own so that it finishes, and frees the lock, even if the program that started it is killed.
#
# The files go first. Were the script itself killed, they would look like edits that bring the new commit's work in. With
# the branch first they would look like edits that take that work out, and the next commit would do so.
set -eu

kind=$1      # "commit", "amend" or "pull"
branch=$2    # The ref that HEAD must be on, or nothing if it must be detached.
old=$3       # The commit that it must be at, or nothing if it must have none.
new=$4
reason=$5
index=$6
original=$7  # A link to the index that the draft was made from or, with ".copy" added, a copy of it.
draft=$8     # The index that is to take its place. A file with ".writing-files" added shows that a checkout has begun.
shift 8      # The rest are files that exist only while a merge, a rebase or the like is in progress.

try_again=75

is_index_unchanged() {
  if [ -e "$original" ]; then
    # shellcheck disable=SC3013 # Every shell that git runs on has -ef.
    [ "$index" -ef "$original" ]
  elif [ -e "$original.copy" ]; then
    cmp -s "$index" "$original.copy"
  else
    [ ! -e "$index" ]
  fi
}

is_head_unchanged() {
  [ "$(git symbolic-ref --quiet HEAD || :)" = "$branch" ] && [ "$(git rev-parse --quiet --verify HEAD || :)" = "$old" ]
}

install_index() {
  # shellcheck disable=SC3013
  if [ -e "$draft" ] && [ ! "$draft" -ef "$index" ]; then mv -f "$draft" "$index"; fi
}

# An interrupt can come just after the branch has moved, and the index has to follow all the same.
is_moving_branch=
finish() {
  if [ -n "$is_moving_branch" ] && [ "$(git rev-parse --quiet --verify "${branch:-HEAD}" || :)" = "$new" ]; then
    install_index || echo "The branch has moved, but the index could not follow. Run git reset." >&2
  fi
  rm -f "$index.lock"
}

(set -C && : >"$index.lock") 2>/dev/null || exit $try_again
trap finish EXIT
trap 'exit 1' HUP INT PIPE TERM

is_index_unchanged || exit $try_again
for marker in "$@"; do
  [ ! -e "$marker" ] || exit $try_again
done
is_head_unchanged || exit $try_again

if [ "$kind" = pull ]; then
  before=${old:-$(git hash-object -t tree /dev/null)}
  : >"$draft.writing-files"
  GIT_INDEX_FILE=$draft git read-tree -m -u --no-recurse-submodules "$before" "$new"
  # That can take long, and `git switch --create` does not wait for the index.
  is_head_unchanged || exit $try_again
fi
if [ "$new" != "$old" ]; then
  is_moving_branch=yes
  git -c core.filesRefLockTimeout=1000 update-ref --no-deref -m "$reason" "${branch:-HEAD}" "$new" "$old"
fi
install_index
is_moving_branch=

# The step is made. What follows only keeps git's records tidy, so a failure there does not undo it.
if [ "$kind" = pull ] && [ -n "$old" ]; then
  git update-ref ORIG_HEAD "$old" || :
elif [ "$kind" = amend ] && [ "$new" != "$old" ]; then
  # Without the entry for the replaced commit, HEAD@{1} means what it would have meant anyway.
  for ref in HEAD ${branch:+"$branch"}; do
    if [ "$(git rev-parse --quiet --verify "$ref@{1}" || :)" = "$old" ]; then
      git reflog delete --rewrite "$ref@{1}" || :
    fi
  done
fi
