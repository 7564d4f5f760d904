# Qualifies each pull request in one job, for the subject in ./testlab.yaml. Make `Testlab` a required check.
name: Testlab

# A merge queue waits for the required check too.
on: [pull_request, merge_group]

permissions: {}

concurrency:
  group: testlab-${{ github.ref }}
  cancel-in-progress: true

jobs:
  testlab:
    name: Testlab
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      pull-requests: write # for the comment
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          fetch-depth: 0 # for the tags, from which many builds take their version
          persist-credentials: false
      - uses: testlab/qualify@v1
        with:
          qualification: ${{ vars.TESTLAB_PR_QUALIFICATION || 'pr' }}
          budget: 100m
