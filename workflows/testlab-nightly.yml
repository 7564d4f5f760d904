# Qualifies the default branch every night, with a job for each cell, and explores it for bugs that no scenario was
# written for. It also keeps the cache warm for pull requests.
name: Testlab nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

jobs:
  testlab:
    name: Testlab
    permissions:
      actions: read # for the links to jobs
      contents: read
    uses: testlab/qualify/.github/workflows/qualify.yml@v1
    with:
      qualification: ${{ vars.TESTLAB_NIGHTLY_QUALIFICATION || 'release' }}
      retention-days: 14

  explore:
    name: Explore
    permissions:
      actions: read # for the links to jobs
      contents: read
    uses: testlab/qualify/.github/workflows/qualify.yml@v1
    with:
      qualification: ${{ vars.TESTLAB_EXPLORE_QUALIFICATION || 'explore' }}
      retention-days: 14
