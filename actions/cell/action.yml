name: Testlab cell
description: Run one cell of the uploaded plan, or a whole qualification, and upload the evidence. A step of ../../action.yml.
inputs:
  qualification: { description: What to run. }
  subject: { description: The client. }
  candidate: { description: "What to pack, for a whole qualification." }
  cell: { description: "The cell to run. With none, all of them." }
  evidence-directory: { description: Where to put the evidence. }
runs:
  using: node24
  main: index.js
