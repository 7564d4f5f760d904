name: Testlab plan
description: Pack the candidate once, upload it with the plan, and output the matrix. A step of ../../action.yml.
inputs:
  qualification: { description: "What to plan." }
  subject: { description: "The client." }
  version: { description: "Its published version." }
  candidate: { description: "What to pack." }
  key: { description: "What tells this qualification from others in the run." }
  job-index: { description: "This job's place in a matrix of plan jobs." }
  max-jobs: { description: "The most jobs." }
  budget: { description: "Each job's time." }
  cache: { description: "Whether to use GitHub's cache." }
  retention-days: { description: "For how long to keep the artifacts." }
  build-env: { description: "What the build may see." }
runs:
  using: node24
  main: index.js
