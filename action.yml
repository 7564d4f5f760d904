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
    description: NAME, NAME@VERSION or the path of a manifest. The same in every job. By default ./testlab.yaml.
  version:
    description: A published version to test in place of the manifest's candidate. The same in every job.
  candidate:
    description: A checkout or a package file to test in place of the registry version. Read by `all` and `plan`.
  key:
    description: Any text that tells this qualification from others in the run with the same inputs. The same in every job.
  plan-id:
    description: With mode `cell` or `aggregate`, the plan job's output `plan-id`. If that is empty, the step fails.
    # The default stands for a workflow that has no such input, which must not be mistaken for one that passes it empty.
    default: any
  cell:
    description: With mode `cell`, the `cell` of an entry in the plan's matrix, which is one ID or several with commas.
  max-jobs:
    description: With mode `plan`, the most jobs that the matrix may have. By default 256.
  budget:
    description: A job's time, such as 45m, after which it seals and uploads what has finished. Keep it below the job's time-out.
  cache:
    description: Whether to keep Kafka, the client and the witness in GitHub's cache.
    default: "true"
  build-env:
    description: The names of variables that the client's build may see although they look like secrets.
  evidence-directory:
    description: Where to put the evidence. By default a folder in the runner's temporary directory.
  retention-days:
    description: For how many days to keep the artifacts that this job uploads. By default, or with 0, as long as the repository does.
  comment:
    description: "Whether to keep a comment on the pull request. It needs `pull-requests: write`."
    default: "true"
  release:
    description: "The tag of a release to which to attach the evidence. It needs `contents: write`."
  github-token:
    description: For the comment, the links to jobs, the base branch's manifests and the release asset. No step that runs the client's code gets it.
    default: ${{ github.token }}

outputs:
  matrix:
    description: From `plan`, the JSON for `strategy.matrix`. Each entry has `cell`, `gating`, `name` and `timeout`.
    value: ${{ steps.plan.outputs.matrix }}
  commit:
    description: From `plan`, the commit that the other jobs must check out.
    value: ${{ steps.plan.outputs.commit }}
  plan-id:
    description: From `plan`, what the other jobs know their own plan by.
    value: ${{ steps.plan.outputs.plan-id }}
  status:
    description: "`passed`, `failed` or `invalid`."
    value: ${{ steps.cell.outputs.status || steps.aggregate.outputs.status }}
  gate:
    description: "`pass` or `fail`."
    value: ${{ steps.report.outputs.gate || steps.cell.outputs.gate || steps.aggregate.outputs.gate }}
  release-eligible:
    description: "`true` only if the evidence is eligible for a release. The summary gives each reason why it isn't."
    value: ${{ steps.report.outputs.release-eligible || steps.cell.outputs.release-eligible || steps.aggregate.outputs.release-eligible }}
  evidence-directory:
    description: The sealed directory.
    value: ${{ steps.cell.outputs.evidence-directory || steps.aggregate.outputs.evidence-directory }}
  evidence-digest:
    description: The SHA-256 of its seal.
    value: ${{ steps.cell.outputs.evidence-digest || steps.aggregate.outputs.evidence-digest }}
  statement:
    description: The path of an in-toto statement that binds the verdict to the package.
    value: ${{ steps.cell.outputs.statement || steps.aggregate.outputs.statement }}
  predicate:
    description: The path of that statement's predicate, for actions/attest.
    value: ${{ steps.cell.outputs.predicate || steps.aggregate.outputs.predicate }}
  package-name:
    description: The tested package, as NAME@VERSION.
    value: ${{ steps.cell.outputs.package-name || steps.aggregate.outputs.package-name }}
  package-digest:
    description: Its digest, as sha256:HEX.
    value: ${{ steps.cell.outputs.package-digest || steps.aggregate.outputs.package-digest }}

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
        TESTLAB_RELEASE: ${{ inputs.release }}
        TESTLAB_USE_CACHE: ${{ inputs.cache }}
        TESTLAB_COMMENT: ${{ inputs.comment }}
      run: bash "$GITHUB_ACTION_PATH/actions/check.sh" && bash "$GITHUB_ACTION_PATH/actions/stage.sh"

    - id: plan
      if: inputs.mode == 'plan'
      uses: ./.testlab-steps/plan
      with:
        qualification: ${{ inputs.qualification }}
        subject: ${{ inputs.subject }}
        version: ${{ inputs.version }}
        candidate: ${{ inputs.candidate }}
        key: ${{ inputs.key }}
        job-index: ${{ strategy.job-index }}
        max-jobs: ${{ inputs.max-jobs }}
        budget: ${{ inputs.budget }}
        cache: ${{ inputs.cache }}
        retention-days: ${{ inputs.retention-days }}
        build-env: ${{ inputs.build-env }}

    - id: cell
      if: inputs.mode == 'cell' || inputs.mode == 'all'
      uses: ./.testlab-steps/cell
      with:
        qualification: ${{ inputs.qualification }}
        subject: ${{ inputs.subject }}
        version: ${{ inputs.version }}
        candidate: ${{ inputs.candidate }}
        key: ${{ inputs.key }}
        plan-id: ${{ inputs.plan-id || 'none' }}
        cell: ${{ inputs.cell }}
        job: ${{ inputs.mode == 'all' && format('{0} {1}', github.job, strategy.job-index) || '' }}
        budget: ${{ inputs.budget }}
        cache: ${{ inputs.cache }}
        retention-days: ${{ inputs.retention-days }}
        build-env: ${{ inputs.build-env }}
        evidence-directory: ${{ inputs.evidence-directory }}

    - id: aggregate
      if: inputs.mode == 'aggregate'
      uses: ./.testlab-steps/aggregate
      with:
        qualification: ${{ inputs.qualification }}
        subject: ${{ inputs.subject }}
        version: ${{ inputs.version }}
        key: ${{ inputs.key }}
        plan-id: ${{ inputs.plan-id || 'none' }}
        cache: ${{ inputs.cache }}
        retention-days: ${{ inputs.retention-days }}
        evidence-directory: ${{ inputs.evidence-directory }}

    # Each step clears the staged ones away before it starts.
    - id: restage
      name: Stage the report
      if: ${{ !cancelled() && inputs.mode != 'cell' && (steps.cell.outputs.outcome || steps.aggregate.outputs.outcome) }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/actions/stage.sh"

    - id: report
      if: ${{ !cancelled() && steps.restage.outcome == 'success' }}
      uses: ./.testlab-steps/report
      with:
        outcome: ${{ steps.cell.outputs.outcome || steps.aggregate.outputs.outcome }}
        key: ${{ steps.cell.outputs.key || steps.aggregate.outputs.key }}
        comment: ${{ inputs.comment }}
        release: ${{ inputs.release }}
        github-token: ${{ inputs.github-token }}
