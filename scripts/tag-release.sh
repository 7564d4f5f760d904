#!/usr/bin/env bash
# Commits a release tree, and pushes it under its tag and its major tag: `scripts/tag-release.sh TREE v1.2.0 REMOTE`.
# The commit is on no branch, so a clone of main never holds a bundle.
set -euo pipefail
tree=$1 tag=$2 remote=$3

if [[ ! $tag =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]]; then
  echo "A release's tag is of the form v1.2.0." >&2
  exit 2
fi
source=$(git rev-parse HEAD)
GIT_DIR=$(mktemp -d)
export GIT_DIR GIT_WORK_TREE=$tree
trap 'rm -rf "$GIT_DIR"' EXIT

git init --quiet --initial-branch=release
commit() {
  git -c user.name=Testlab -c user.email=testlab@users.noreply.github.com commit --quiet --no-gpg-sign \
    --message="$1" --message="Built from $source."
}
git add --all --force
commit "Release $tag"

# An organization may require every action to be pinned by its commit, even inside a reusable workflow. No commit can
# name itself, so a second one pins the action to the first, from which it differs in nothing else.
reusable=$tree/.github/workflows/qualify.yml
if grep --quiet --no-messages "uses: .*@$tag\$" "$reusable"; then
  sed -E "s|(uses: .*)@$tag\$|\1@$(git rev-parse HEAD) # $tag|" "$reusable" >"$GIT_DIR/pinned"
  # The tree itself is left as it is, so that a push that failed can be tried again.
  git update-index --cacheinfo "100644,$(git hash-object -w "$GIT_DIR/pinned"),.github/workflows/qualify.yml"
  commit "Pin the reusable workflow's action to $tag"
fi

# Only the major tag may move, and it moves only if the version's own tag is new.
git push --quiet --atomic "$remote" "HEAD:refs/tags/$tag" "+HEAD:refs/tags/${tag%%.*}"
