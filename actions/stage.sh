#!/usr/bin/env bash
# The composite's first step: checks the mode, builds Testlab if this ref has no build, and stages the JavaScript steps.
set -euo pipefail

refuse() {
  echo "::error::$1"
  exit 2
}

case $TESTLAB_MODE in
  cell) [[ $TESTLAB_CELL ]] || refuse 'The mode "cell" needs the input "cell": give it matrix.cell.' ;;
  all | plan | aggregate) [[ -z $TESTLAB_CELL ]] || refuse "The input \"cell\" goes with the mode \"cell\", not \"$TESTLAB_MODE\"." ;;
  *) refuse "The input \"mode\" must be all, plan, cell or aggregate, not \"${TESTLAB_MODE//[^[:alnum:] _-]/?}\"." ;;
esac
[[ ${RUNNER_OS:-} != Windows ]] || refuse 'Testlab does not run on Windows. Use a Linux runner.'

root=$(cd "$(dirname "$0")/.." && pwd)
if [[ ! -f $root/dist/build.json || ! -d $root/node_modules ]]; then
  command -v npm >/dev/null || refuse 'This ref of Testlab has to be built, which needs npm. Set up Node first, or use a release tag.'
  echo '::group::Build Testlab, as this ref is not a release'
  (cd "$root" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build)
  echo '::endgroup::'
fi

# Node follows the link before it resolves imports, so a step runs from Testlab's own tree and finds its files there.
for step in plan cell aggregate; do
  staged=$GITHUB_WORKSPACE/.testlab-steps/$step
  mkdir -p "$staged"
  cp "$root/actions/$step/action.yml" "$staged"
  ln -sf "$root/actions/$step/index.js" "$staged/index.js"
done
