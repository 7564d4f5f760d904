name: Testlab aggregate
description: Join the uploaded shards, upload the complete evidence, and decide the gate. A step of ../../action.yml.
inputs:
  qualification: { description: "Whose cells to expect." }
  subject: { description: "The client." }
  version: { description: "Its published version." }
  key: { description: "What tells this qualification from others in the run." }
  plan-id: { description: "The ID of the plan, or `any`, or `none` if the plan job gave none." }
  cache: { description: "Whether to use GitHub's cache." }
  retention-days: { description: "For how long to keep the artifacts." }
  evidence-directory: { description: "Where to put the evidence." }
runs:
  using: node24
  main: index.js
