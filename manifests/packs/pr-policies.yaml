# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: The logins of `pr`, with the denials, quotas and ACLs that need SASL
include: pr-logins
scenarios: [policy/**, admin/acls-*, adversary/forged-signature]
exclude: [policy/*.direct, policy/topic-write.plain, policy/denied-topic-spares-others.write]
