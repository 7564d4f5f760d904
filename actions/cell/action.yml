name: Testlab cell
description: Run some cells of the uploaded plan, or a whole qualification, and upload the evidence. A step of ../../action.yml.
inputs:
  qualification: { description: "What to run." }
  subject: { description: "The client." }
  version: { description: "Its published version." }
  candidate: { description: "What to pack, for a whole qualification." }
  key: { description: "What tells this qualification from others in the run." }
  plan-id: { description: "The ID of the plan, or `any`, or `none` if the plan job gave none." }
  cell: { description: "The cells to run. With none, all of them." }
  job: { description: "What tells this job from others that run the whole qualification." }
  budget: { description: "This job's time." }
  cache: { description: "Whether to use GitHub's cache." }
  retention-days: { description: "For how long to keep the artifacts." }
  build-env: { description: "What the build may see." }
  evidence-directory: { description: "Where to put the evidence." }
runs:
  using: node24
  main: index.js
