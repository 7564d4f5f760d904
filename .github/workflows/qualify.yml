# The reusable workflow: `uses: testlab/qualify/.github/workflows/qualify.yml@v1`. See docs/github-actions.md.
name: Qualify

on:
  workflow_call:
    inputs:
      qualification:
        description: A bundled qualification, or the path of a manifest
        type: string
        default: release
      subject:
        description: NAME, NAME@VERSION or the path of a manifest. By default ./testlab.yaml
        type: string
      version:
        description: A published version to test in place of the manifest's candidate
        type: string
      candidate:
        description: A checkout or a package file, in place of the manifest's
        type: string
      ref:
        description: The branch, tag or commit to check out. By default the one that started the run
        type: string
      submodules:
        description: Whether to check out submodules, as for actions/checkout. Either true or recursive
        type: string
      key:
        description: Any text that tells this call from others in the run whose inputs are all the same
        type: string
      node-version:
        description: The Node to set up for the client. By default the runner's
        type: string
      setup:
        description: A shell command to run in the plan job and in each cell's, such as one that builds your adapter
        type: string
      build:
        description: A shell command to run once, before the candidate is packed
        type: string
      max-jobs:
        description: The most jobs that run cells
        type: number
        default: 256
      budget:
        description: The time of each of those jobs, such as 45m. By default that of its cells
        type: string
      runs-on:
        description: The runners' label
        type: string
        default: ubuntu-latest
      retention-days:
        description: For how many days to keep the artifacts. By default as long as the repository does
        type: number
        default: 0
      release:
        description: The tag of a release to which to attach the evidence
        type: string
      attest:
        description: Whether to sign the in-toto statement when the gate passes
        type: boolean
        default: false
    outputs:
      status:
        description: passed, failed or invalid
        value: ${{ jobs.gate.outputs.status }}
      gate:
        description: pass or fail
        value: ${{ jobs.gate.outputs.gate }}
      release-eligible:
        description: true only if the evidence is eligible for a release
        value: ${{ jobs.gate.outputs.release-eligible }}
      evidence-digest:
        description: The SHA-256 of the evidence's seal
        value: ${{ jobs.gate.outputs.evidence-digest }}
      package-digest:
        description: The digest of the package that was tested
        value: ${{ jobs.gate.outputs.package-digest }}

env:
  # Calls that differ in any input get artifacts and a comment of their own. The action adds `qualification`, `subject`
  # and `version` by itself.
  TESTLAB_CALL: |
    key: ${{ inputs.key }}
    candidate: ${{ inputs.candidate }}
    ref: ${{ inputs.ref }}
    submodules: ${{ inputs.submodules }}
    node-version: ${{ inputs.node-version }}
    setup: ${{ inputs.setup }}
    build: ${{ inputs.build }}
    max-jobs: ${{ inputs.max-jobs }}
    budget: ${{ inputs.budget }}
    runs-on: ${{ inputs.runs-on }}
    retention-days: ${{ inputs.retention-days }}
    release: ${{ inputs.release }}
    attest: ${{ inputs.attest }}

jobs:
  plan:
    name: Plan
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 45
    permissions:
      contents: read
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
      commit: ${{ steps.plan.outputs.commit }}
      plan-id: ${{ steps.plan.outputs.plan-id }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          ref: ${{ inputs.ref }}
          fetch-depth: 0 # for the tags, from which many builds take their version
          submodules: ${{ inputs.submodules }}
          persist-credentials: false
      - if: inputs.node-version
        uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: ${{ inputs.node-version }}
          package-manager-cache: false
      - name: Set up
        if: inputs.setup
        env:
          COMMAND: ${{ inputs.setup }}
        run: bash -eo pipefail -c "$COMMAND"
      - name: Build
        if: inputs.build && !inputs.version
        env:
          COMMAND: ${{ inputs.build }}
        run: bash -eo pipefail -c "$COMMAND"
      - id: plan
        uses: testlab/qualify@v1
        with:
          mode: plan
          key: ${{ env.TESTLAB_CALL }}
          qualification: ${{ inputs.qualification }}
          subject: ${{ inputs.subject }}
          version: ${{ inputs.version }}
          retention-days: ${{ inputs.retention-days }}
          candidate: ${{ inputs.candidate }}
          max-jobs: ${{ inputs.max-jobs }}
          budget: ${{ inputs.budget }}

  cell:
    name: ${{ matrix.name }}
    needs: plan
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: ${{ matrix.timeout }}
    continue-on-error: ${{ !matrix.gating }}
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      # By its commit, as a branch may have moved since the plan was made.
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          ref: ${{ needs.plan.outputs.commit }}
          submodules: ${{ inputs.submodules }}
          persist-credentials: false
      - if: inputs.node-version
        uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: ${{ inputs.node-version }}
          package-manager-cache: false
      - name: Set up
        if: inputs.setup
        env:
          COMMAND: ${{ inputs.setup }}
        run: bash -eo pipefail -c "$COMMAND"
      - uses: testlab/qualify@v1
        with:
          mode: cell
          key: ${{ env.TESTLAB_CALL }}
          plan-id: ${{ needs.plan.outputs.plan-id }}
          qualification: ${{ inputs.qualification }}
          subject: ${{ inputs.subject }}
          version: ${{ inputs.version }}
          retention-days: ${{ inputs.retention-days }}
          cell: ${{ matrix.cell }}

  # It names no permissions, and so has the caller's: were it to ask for one that the caller lacks, the run wouldn't
  # start. It runs none of the client's code. GitHub counts a skipped job as passing, so it runs whatever happened.
  gate:
    name: Gate
    needs: [plan, cell]
    if: always()
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 60
    outputs:
      status: ${{ steps.gate.outputs.status }}
      gate: ${{ steps.gate.outputs.gate }}
      release-eligible: ${{ steps.gate.outputs.release-eligible }}
      evidence-digest: ${{ steps.gate.outputs.evidence-digest }}
      package-digest: ${{ steps.gate.outputs.package-digest }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          ref: ${{ needs.plan.outputs.commit || inputs.ref }}
          persist-credentials: false
      - id: gate
        uses: testlab/qualify@v1
        with:
          mode: aggregate
          key: ${{ env.TESTLAB_CALL }}
          plan-id: ${{ needs.plan.outputs.plan-id }}
          qualification: ${{ inputs.qualification }}
          subject: ${{ inputs.subject }}
          version: ${{ inputs.version }}
          retention-days: ${{ inputs.retention-days }}
          release: ${{ inputs.release }}
      - if: inputs.attest
        uses: actions/attest@1e69f48acb82d1966a394da916b4c1698aa569d6 # v4.2.2
        with:
          subject-name: ${{ steps.gate.outputs.package-name }}
          subject-digest: ${{ steps.gate.outputs.package-digest }}
          predicate-type: https://in-toto.io/attestation/test-result/v0.1
          predicate-path: ${{ steps.gate.outputs.predicate }}
