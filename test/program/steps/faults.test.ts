import { describe, expect, test } from 'vitest';
import { client, consumer, problemsOf, producer, step } from './examples.ts';

const armed = (fields, steps = []) => [
  step('adversary.arm', { as: 'f', api: 'Produce', ...fields }),
  ...steps,
  step('adversary.release', { fault: 'f' }),
];
const error = (code, fields) => ({ fault: 'error', code, ...fields });

describe('the adversary', () => {
  const BAD_BATCHES = ['bad_checksum', 'bad_batch_length', 'bad_record_count', 'bad_record_length'];

  test.each([
    error(19, { forward: false }),
    error(20, { forward: true }),
    error(6, { partition: 0 }),
    error(6, { api: 'Fetch', partition: 1 }),
    { fault: 'prolong', times: 'all' },
    { fault: 'throttle', time: 100 },
    { fault: 'reorder', api: 'Metadata' },
    { fault: 'stall', api: 'CreateAcls' },
    { fault: 'stale_metadata', api: 'Metadata' },
    { fault: 'narrow_versions', api: 'ApiVersions', versions: { Produce: 7 } },
    { fault: 'forged_signature', api: 'SaslAuthenticate' },
    ...BAD_BATCHES.map((fault) => ({ fault, api: ['Fetch', 'ShareFetch'] })),
  ])('may be armed with %j', (aim) => expect(problemsOf(armed(aim))).toEqual([]));

  test.each([
    [{ fault: 'stall', forward: false }, 'forward: goes with the fault `error`, and with no other'],
    [{ fault: 'stall', partition: 0 }, 'partition: goes with the fault `error`, and with no other'],
    [{ fault: 'stall', time: 100 }, 'time: goes with the fault `throttle`, and with no other'],
    [
      { fault: 'narrow_versions', api: 'ApiVersions' },
      'versions: goes with the fault `narrow_versions`, and with no other',
    ],
    [{ fault: 'prolong', times: 3 }, 'times: must be `all`, as nobody knows which request the broker will refuse'],
    [{ fault: 'stale_metadata' }, 'api: the fault `stale_metadata` is for Metadata'],
    [{ fault: 'narrow_versions', versions: { Produce: 7 } }, 'api: the fault `narrow_versions` is for ApiVersions'],
    [{ fault: 'forged_signature' }, 'api: the fault `forged_signature` is for SaslAuthenticate'],
    ...BAD_BATCHES.map((fault) => [
      { fault, api: ['Fetch', 'Produce'] },
      `api: the fault \`${fault}\` is for Fetch or ShareFetch`,
    ]),
    [{ fault: 'reorder', api: 'CreateAcls' }, 'api: the order in a reply to CreateAcls means something'],
    [error(1, { api: 'Metadata' }), 'code: only 5, 129 can be a true answer to Metadata'],
    [
      error(19, { forward: true }),
      'code: once the broker has done its work, only 6, 7, 20 can be a true answer to Produce',
    ],
    [
      error(5, { api: 'Metadata', forward: false }),
      'code: before the broker has done its work, only 129 can be a true answer to Metadata',
    ],
    [error(41, { api: 'DescribeCluster' }), 'code: no code can be a true answer to DescribeCluster'],
    [error(27, { api: 'Heartbeat', partition: 0 }), "partition: one partition can't fail by itself in Heartbeat"],
    [error(70, { api: 'Fetch', partition: 0 }), 'partition: the code 70 is about a whole request'],
  ])('may not be armed with %j', (aim, problem) => {
    expect(problemsOf(armed(aim))).toEqual([`steps.0.adversary.arm.${problem}`]);
  });
});

test('a denial names one resource', () => {
  const denying = (fields) =>
    problemsOf([step('policy.deny', { as: 'f', ...fields }), step('policy.remove', { fault: 'f' })]);
  expect([{ topic: 't' }, { group: 'g' }, { transactional_id: 'tx' }].flatMap(denying)).toEqual([]);
  expect(denying({})).toEqual(['steps.0.policy.deny.as: a denial names exactly one of topic, group, transactional_id']);
});

test.each([
  ['a member of a group', consumer(), []],
  [
    'a direct consumer',
    consumer({ protocol: 'direct' }),
    ['steps.2.fault.await.evicts: a direct consumer is in no group'],
  ],
  [
    'a producer',
    producer({ as: 'c' }),
    ['steps.2.fault.await.evicts: "c" is a producer, and this step needs a consumer'],
  ],
])('a wait for the eviction of %s is checked', (_name, open, problems) => {
  const wait = step('fault.await', { fault: 'f', evicts: 'c' });
  expect(problemsOf([open, ...armed({ fault: 'stall', api: 'Heartbeat' }, [wait])])).toEqual(problems);
});

test('faults can be aimed at six clients, and each is told if there are more', () => {
  const cutting = (names) => [...names].flatMap((name) => [client(name), step('network.cut', { client: name })]);
  expect(problemsOf([...cutting('abcdef'), client('spared')])).toEqual([]);
  expect(problemsOf([...cutting('abcdefg'), client('spared')])).toEqual(
    [0, 2, 4, 6, 8, 10, 12].map((index) => `steps.${index}.client.open.as: faults can be aimed at 6 clients at most`),
  );
});
