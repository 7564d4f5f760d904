# The jobs of the reusable workflow, spelled out, for a client that needs steps of its own among them. Copy this file
# to .github/workflows/. It tests the subject in ./testlab.yaml.
name: Testlab

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      qualification:
        description: A bundled qualification, or the path of a manifest
        default: release

permissions:
  contents: read

env:
  QUALIFICATION: ${{ inputs.qualification || 'release' }}

jobs:
  plan:
    name: Plan
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
      plan-id: ${{ steps.plan.outputs.plan-id }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          fetch-depth: 0 # for the tags, from which many builds take their version
          persist-credentials: false
      # If your client must be built before it is packed, do that here. The other jobs get the package.
      - id: plan
        uses: testlab/qualify@v1
        with:
          mode: plan
          qualification: ${{ env.QUALIFICATION }}

  cell:
    name: ${{ matrix.name }}
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: ${{ matrix.timeout }}
    continue-on-error: ${{ !matrix.gating }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: testlab/qualify@v1
        with:
          mode: cell
          plan-id: ${{ needs.plan.outputs.plan-id }}
          qualification: ${{ env.QUALIFICATION }}
          cell: ${{ matrix.cell }}

  # To make `Gate` a required check, add the triggers `pull_request` and `merge_group`. GitHub counts a skipped job as
  # passing, so this one has to run whatever happened.
  gate:
    name: Gate
    needs: [plan, cell]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: read # for the links to jobs
      contents: read
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: testlab/qualify@v1
        with:
          mode: aggregate
          plan-id: ${{ needs.plan.outputs.plan-id }}
          qualification: ${{ env.QUALIFICATION }}
