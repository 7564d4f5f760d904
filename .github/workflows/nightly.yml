# All of CI, with the tests that take too long for every change. docs/contributing.md lists them.
name: Nightly

on:
  schedule:
    - cron: "41 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  test:
    name: Test with the slow tests
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the tests put act in a network namespace without root
        run: sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        env:
          TESTLAB_SLOW_TESTS: "1"
