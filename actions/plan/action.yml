name: Testlab plan
description: Pack the candidate once, upload it with the plan, and output the matrix. A step of ../../action.yml.
inputs:
  qualification: { description: What to plan. }
  subject: { description: The client. }
  candidate: { description: What to pack. }
runs:
  using: node24
  main: index.js
