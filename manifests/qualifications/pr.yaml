schema: 1
title: One cell and one pass, for a pull request
cells:
  - { kafka: "4.3", pack: core }
