# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: What is particular to a security mode, and a quick look at each family
include: smoke
scenarios: [security/**, admin/acls-*]
