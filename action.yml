name: Testlab
description: Qualify a Kafka client against real Kafka, and seal the evidence.
branding: { icon: check-circle, color: green }

inputs:
  mode:
    description: "`all` runs the qualification in this job. `plan`, `cell` and `aggregate` spread it over a matrix."
    default: all
  qualification:
    description: A bundled qualification, or the path of a manifest. The same in every job.
    default: pr
  subject:
    description: NAME, NAME@VERSION or the path of a manifest. The same in every job. By default ./testlab.yaml, else kafkajs.
  candidate:
    description: A checkout or a package file to test in place of the registry version. Read by `all` and `plan`.
  cell:
    description: With mode `cell`, the `cell` of an entry in the plan's matrix.
  evidence-directory:
    description: Where to put the evidence. By default a folder in the runner's temporary directory.
  github-token:
    description: Not needed, as the action makes no REST call. It is handed to no step.

outputs:
  matrix:
    description: From `plan`, the JSON for `strategy.matrix`. Each entry has `cell` and `gating`.
    value: ${{ steps.plan.outputs.matrix }}
  status:
    description: "`passed`, `failed` or `invalid`."
    value: ${{ steps.cell.outputs.status || steps.aggregate.outputs.status }}
  gate:
    description: "`pass` or `fail`."
    value: ${{ steps.cell.outputs.gate || steps.aggregate.outputs.gate }}
  release-eligible:
    description: "`true` only for a whole qualification that passed on real Kafka."
    value: ${{ steps.cell.outputs.release-eligible || steps.aggregate.outputs.release-eligible }}
  evidence-directory:
    description: The sealed directory.
    value: ${{ steps.cell.outputs.evidence-directory || steps.aggregate.outputs.evidence-directory }}
  evidence-digest:
    description: The SHA-256 of its seal.
    value: ${{ steps.cell.outputs.evidence-digest || steps.aggregate.outputs.evidence-digest }}

# Only a JavaScript step may use artifacts, and `uses: ./` looks in the caller's workspace. So the steps are staged
# there, which also keeps them at the ref that the caller pinned.
runs:
  using: composite
  steps:
    - name: Stage Testlab
      shell: bash
      env:
        TESTLAB_MODE: ${{ inputs.mode }}
        TESTLAB_CELL: ${{ inputs.cell }}
      run: bash "$GITHUB_ACTION_PATH/actions/stage.sh"

    - id: plan
      if: inputs.mode == 'plan'
      uses: ./.testlab-steps/plan
      with:
        qualification: ${{ inputs.qualification }}
        subject: ${{ inputs.subject }}
        candidate: ${{ inputs.candidate }}

    - id: cell
      if: inputs.mode == 'cell' || inputs.mode == 'all'
      uses: ./.testlab-steps/cell
      with:
        qualification: ${{ inputs.qualification }}
        subject: ${{ inputs.subject }}
        candidate: ${{ inputs.candidate }}
        cell: ${{ inputs.cell }}
        evidence-directory: ${{ inputs.evidence-directory }}

    - id: aggregate
      if: inputs.mode == 'aggregate'
      uses: ./.testlab-steps/aggregate
      with:
        qualification: ${{ inputs.qualification }}
        subject: ${{ inputs.subject }}
        evidence-directory: ${{ inputs.evidence-directory }}
