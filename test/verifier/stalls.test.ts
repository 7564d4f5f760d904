import { describe, expect, test } from 'vitest';
import { VALIDITY } from '../../src/verifier/contracts.ts';
import { once } from '../support/once.ts';
import { EDGES } from './edges/index.ts';
import { contractsOf } from './outline.ts';
import { judge } from './story.ts';
import { TWINS } from './twins/index.ts';

/**
 * The accusations that a slow machine could also explain, and which a stall therefore withdraws. Each is a contract, or `*`
 * for any, and a check. Every other accusation stands, however long the machine stalled.
 */
const RESTS_ON_TIMING = {
  'a call that outlives its bound': ['* call-overdue', '* send-overdue'],
  'a client that spins': ['CLIENT-103 spun'],
  'an error that may be a timeout': [
    'CLIENT-001 call-failed',
    'ADMIN-105 call-failed',
    'CLIENT-001 send-failed',
    'CLIENT-001 error-reported',
    'PROD-007 send-failed',
    'NET-003 send-failed',
    '* resource-failed',
    '* wrong-error',
  ],
  'a send that got through before a timeout that it was to meet': ['PROD-007 send-succeeded'],
  'a record, an error or an automatic commit that does not come in time': [
    '* not-delivered',
    'CONS-001 no-error',
    'CONS-102 not-committed',
  ],
  'a group that has not settled in time': [
    'CONS-005 not-stable',
    'CONS-006 partitions-uncovered',
    'CONS-007 member-count',
    'CONS-010 wrong-assignment',
  ],
  'a member that the broker has evicted, or has yet to let go': ['SHARE-005 wrong-epoch', 'LIFE-015 still-member'],
  'a change that has yet to reach every broker': ['* not-done'],
  'a follower or new credentials that a client has yet to take up': [
    'WIRE-109 follower-ignored',
    'SEC-103 old-credentials',
  ],
  'no progress under a fault': ['* no-progress'],
  'a silence, or the eviction that it leads to': [
    'WIRE-102 silent',
    'WIRE-102 not-rejoined',
    'WIRE-103 lost-partitions',
    'WIRE-103 needless-rebalance',
  ],
  'the times between requests': ['WIRE-104 retried-early', 'WIRE-106 wrong-broker', 'WIRE-107 throttle-ignored'],
  'something that is still there a while after a close': ['WIRE-108 request-after-close', 'LIFE-103 leaked-connection'],
  'a login that is renewed too late': ['SEC-102 login-not-renewed'],
  'a cancel that comes after the batch has left': ['PROD-012 not-cancelled'],
};

/** In these stories one of those checks fails for a reason that has nothing to do with time. */
const STAND_ALL_THE_SAME = [
  // The broker gave a definite refusal, which is no timeout.
  'ADMIN-018, story 1',
  'ADMIN-018, story 2',
  'a deletion that failed otherwise, and was made',
  "a partition's error is its topic's",
  'an error that is none of those expected',
  // The broker's own answer shows the right kind of error, and the client reported no timeout.
  'another kind of error for a commit that was refused for two reasons',
  'an error of another kind, soon after an automatic commit was denied',
  // The adapter itself reported the connection.
  'a connection that only the adapter reports',
  // The client itself reported the epoch.
  'SHARE-005, story 1',
];

const withPulses = (evidence, change) => ({
  ...evidence,
  history: evidence.history.map((line) => (line.kind === 'pulse' ? change(line) : line)),
});
const stalled = (pulse) => ({ ...pulse, lag: 5000 });
const unmeasured = ({ seq, at }) => ({ seq, at, source: 'harness', kind: 'usage', memory: 1, threads: 1, files: 1 });

const STORIES = [
  ...Object.values(TWINS)
    .flatMap(Object.entries)
    .flatMap(([contract, stories]) =>
      [stories].flat().map((tell, index) => [`${contract}, story ${index + 1}`, contract, () => tell(true)]),
    ),
  ...Object.values(EDGES)
    .flatMap(Object.entries)
    .map(([name, [contracts, tell]]) => [name, contracts, tell]),
]
  .filter(([, contracts]) => contracts !== 'passes' && !(contracts in VALIDITY))
  .map(([name, , tell]) => [name, once(() => tell().evidence())]);

function isAccusedOf({ violations }, accusation) {
  const [wanted, check] = accusation.split(' ');
  return violations.some(({ contract, rule }) => ['*', contract].includes(wanted) && rule.split('/')[0] === check);
}

describe.each(STORIES)('%s', (name, evidence) => {
  test('is withdrawn by a stall only if it rests on timing', () => {
    const prompt = judge(evidence());
    const restsOnTiming = Object.values(RESTS_ON_TIMING)
      .flat()
      .some((accusation) => isAccusedOf(prompt, accusation));
    const isWithdrawn = restsOnTiming && !STAND_ALL_THE_SAME.includes(name);
    const rules = prompt.violations.map(({ contract, rule }) => `${contract} ${rule}`).join(', ');
    expect(contractsOf(judge(withPulses(evidence(), stalled))), rules).toEqual(
      isWithdrawn ? ['HARNESS-001'] : contractsOf(prompt),
    );
  });

  // The pulses are themselves the evidence that a client burns a core.
  test.skipIf(name.startsWith('CLIENT-104'))('is as it was, or else invalid, where nobody measured the machine', () => {
    const outcomes = [contractsOf(judge(evidence())), ['HARNESS-001']];
    expect(outcomes).toContainEqual(contractsOf(judge(withPulses(evidence(), unmeasured))));
  });
});

test('some story shows each accusation that rests on timing', () => {
  const verdicts = STORIES.map(([, evidence]) => judge(evidence()));
  const accusations = Object.values(RESTS_ON_TIMING).flat();
  expect(accusations.filter((accusation) => !verdicts.some((verdict) => isAccusedOf(verdict, accusation)))).toEqual([]);
});
