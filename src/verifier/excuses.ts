/** Each reason for which the verifier lets something pass that it would otherwise report. A verdict counts those it used. */
export const EXCUSES = {
  'allowed-error': 'A call, a send or a consumer failed as the scenario allows.',
  'not-open': 'A step was skipped, because its handle had not opened.',
  'not-begun': 'A step was skipped, because its producer had failed to begin a transaction.',
  'late-round': 'A step was skipped, because its round came too late.',
  'weak-acks': 'A send that did not wait for all replicas met a fault that can lose it.',
  lookalike: 'A send could not be told from another with the same bytes, so only their number was judged.',
  redelivery: 'A record came again after a rebalance, as it had not been committed.',
  'kept-position': 'A member got a partition straight back, and went on from where it was.',
  'topic-recreated': "A topic was deleted and made again, and so a consumer's position in it no longer held.",
  'log-truncated':
    'An unclean election lost the end of a log, and with it a send, a position or the sense of a commit.',
  'batch-in-hand': 'A paused partition delivered a record that the client may have fetched before the pause.',
  'position-unvalidated': 'A commit left out a partition that had delivered nothing since its leader may have changed.',
  'committed-automatically':
    "After an explicit commit, an automatic one may have stored a member's position in its place.",
  'answer-hidden':
    "A call failed with another error than the broker's, whose answer the adversary may have kept from it.",
  'gave-up': 'A member had given up with an error before its close, which then had nothing to commit.',
  'close-hindered':
    'A member closed under a fault or in the middle of a join, and so could not commit all that it had delivered.',
  'taken-over':
    'After a member closed, the committed offset is past what it delivered, as another had gone on from there.',
  'lock-expired': "A share member's lock on a record may have run out.",
  'evicted-unawares': 'A share member that a fault had cost its place acquired records before it could know that.',
  'fetched-again': 'A share member may have fetched a record again, after its connection broke.',
  'reset-by-commit': 'A consumer committed without being told to, after its position was found out of range.',
  'native-option': "A request differs from its handle's settings, and one of the subject's own options may be why.",
  'missing-partition': 'A handle stormed a broker over a partition that is gone or has no leader, as Java does too.',
  'told-to-rejoin': 'A member joined its group over and over while the adversary kept telling it to, as Java does too.',
  'session-lost': 'A share member opened one session after another, as the adversary kept its fetches from the broker.',
  'not-closed': 'Leaks were not judged, because a handle failed to open or to close, or was used after its close.',
  'log-moved': 'The witnesses read a partition differently, while something in the run could change it.',
} as const;

export type Excuse = keyof typeof EXCUSES;
