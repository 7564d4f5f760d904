import { describe, expect, test } from 'vitest';
import { actors, client, consumer, FLUSH, join, problemsOf, producer, step, write } from './examples.ts';

const on = (action, handle, fields) => step(action, { on: handle, ...fields });
const HOLD = on('consumer.hold', 'c', { topic: 't', partition: 0, offset: 0 });
const RELEASE = on('consumer.release', 'c');

describe('clients', () => {
  const ROTATING = { connect_with: 'rotating', security: 'sasl-plain' };

  test.each([
    [
      'rotates its credentials, even under faults',
      [client('k', ROTATING), step('network.cut', { client: 'k' }), on('client.rotate', 'k')],
    ],
    [
      'connects in another way, by a bootstrap list',
      [client('k', { connect_with: 'host_name', bootstrap: ['dead', 1] })],
    ],
  ])('one is legal that %s', (_name, steps) => expect(problemsOf(steps)).toEqual([]));

  test.each([
    [
      'steps.0.client.open.connect_with: needs a `security`, as clients rotate passwords and tokens in different ways',
      [client('k', { connect_with: 'rotating' })],
    ],
    [
      'steps.0.client.open.bootstrap: only the usual connection moves to a new address',
      [client('k', { connect_with: 'host_name', bootstrap: ['new_address'] })],
    ],
    [
      'steps.1.client.rotate.on: needs a client that was opened with `connect_with: rotating`',
      [client('k'), on('client.rotate', 'k')],
    ],
    [
      'steps.0.client.rotate.on: needs a client that was opened with `connect_with: rotating`',
      [on('client.rotate', 'client')],
    ],
  ])('%s', (problem, steps) => expect(problemsOf(steps)).toEqual([problem]));
});

describe('consumers', () => {
  const NO_SESSION = 'steps.0.consumer.open.transactional_id: is for a member of a group that has no automatic commits';
  const OFFSET = { topic: 't', partition: 0, offset: 1 };

  test.each([
    ['has transactions of its own', [consumer({ transactional_id: 'tx' })]],
    ['names its assignor, and commits on a revocation', [consumer({ assignor: 'range', commit_on_revoke: true })]],
    ['changes its topics', [consumer(), on('consumer.subscribe', 'c', { topics: 't' })]],
    ['commits offsets with metadata', [consumer(), on('consumer.commit', 'c', { offsets: OFFSET, metadata: 'm' })]],
  ])('a member is legal that %s', (_name, steps) => expect(problemsOf(steps)).toEqual([]));

  test.each([
    [
      'steps.0.consumer.open.assignor: is for a member of a classic group',
      [consumer({ protocol: 'direct', assignor: 'range' })],
    ],
    [
      'steps.0.consumer.open.commit_on_revoke: a direct consumer is in no group',
      [consumer({ protocol: 'direct', commit_on_revoke: true })],
    ],
    [NO_SESSION, [consumer({ transactional_id: 'tx', protocol: 'direct' })]],
    [NO_SESSION, [consumer({ transactional_id: 'tx', auto_commit: 100 })]],
    ['steps.1.consumer.hold.on: the handler of "c" is never let go: add a `consumer.release` step', [consumer(), HOLD]],
    ['steps.2.consumer.hold.on: its handler is held already', [consumer(), HOLD, HOLD, RELEASE]],
    [
      'steps.3.consumer.release.on: no `consumer.hold` step has stopped its handler',
      [consumer(), HOLD, RELEASE, RELEASE],
    ],
    [
      'steps.1.consumer.subscribe.on: only a member that named its topics can change them',
      [consumer({ protocol: 'direct' }), on('consumer.subscribe', 'c', { topics: 't' })],
    ],
    ['steps.1.consumer.commit.metadata: needs `offsets`', [consumer(), on('consumer.commit', 'c', { metadata: 'm' })]],
  ])('%s', (problem, steps) => expect(problemsOf(steps)).toEqual([problem]));
});

describe('handles in a further process', () => {
  const APP = [client('k', { process: 'app' }), consumer({ client: 'k' })];
  const [KILL, FREEZE, THAW] = ['kill', 'freeze', 'thaw'].map((verb) => step(`process.${verb}`, { process: 'app' }));
  const COMMIT = on('consumer.commit', 'c');

  test.each([
    [
      'steps.2.process.kill.process: unknown process "ap": did you mean "app"?',
      [step('process.kill', { process: 'ap' })],
    ],
    ['steps.3.process.freeze.process: the process "app" is frozen by now', [FREEZE, FREEZE, THAW]],
    ['steps.3.consumer.commit: the process "app" is dead by now', [KILL, COMMIT]],
    ['steps: the process "app" stays frozen: thaw it or kill it', [FREEZE]],
    [
      'steps.2.consumer.commit.wait: a call in the process "app" is always waited for, as a kill would leave it unanswered',
      [on('consumer.commit', 'c', { wait: false })],
    ],
    [
      'steps.3.transaction.offsets.consumer: is in another process than the producer',
      [producer({ transactional_id: 'tx' }), on('transaction.offsets', 'p', { consumer: 'c' })],
    ],
    [
      'steps.3.actors.start.actors.b.0.process.kill: an actor cannot kill, freeze or thaw a process',
      [producer(), actors([KILL]), join()],
    ],
    [
      'steps.3.actors.start.actors.b.0.consumer.commit: an actor works in the adapter\'s first process, and not in "app"',
      [producer(), actors([COMMIT]), join()],
    ],
  ])('%s', (problem, steps) => expect(problemsOf([...APP, ...steps])).toEqual([problem]));
});

describe('a name that is wrong', () => {
  test.each([
    ['steps.1.producer.flush.on: unknown handle "p": expected client, orders', [producer({ as: 'orders' }), FLUSH]],
    [
      'steps.2.receive.records: unknown operation "frist": did you mean "first"?',
      [write({ as: 'first' }), consumer(), on('receive', 'c', { records: 'frist' })],
    ],
    [
      'steps.1.broker.end.transaction: unknown open transaction "x": expected refund',
      [write({ transaction: 'refund' }), step('broker.end', { transaction: 'x', outcome: 'abort' })],
    ],
    [
      'steps.4.actors.join.actors: unknown running actors "early": expected late',
      [producer(), actors(undefined, 'early'), join('early'), actors(undefined, 'late'), join('early'), join('late')],
    ],
    [
      'steps.1.broker.trickle.on: "p" is a producer, and this step needs a consumer or share',
      [producer(), on('broker.trickle', 'p', { as: 'w', topic: 't' })],
    ],
  ])('is answered with what would be right, as in %s', (problem, steps) =>
    expect(problemsOf(steps)).toEqual([problem]),
  );

  test.each([
    ['consumer.assign', { partitions: { topic: 't', partition: 0 } }],
    ['consumer.subscribe', { topics: 't' }],
    ['consumer.hold', { topic: 't', partition: 0, offset: 0 }],
    ['consumer.release', {}],
    ['consumer.seek', { back: 1 }],
    ['group.settle', {}],
    ['producer.send', { as: 's', topic: 't', wait: false }],
    ['transaction.begin', {}],
    ['transaction.commit', {}],
  ])('is the only problem of a %s on an unknown handle', (action, fields) => {
    expect(problemsOf([on(action, 'x', fields)])).toEqual([
      `steps.0.${action}.on: unknown handle "x": expected client`,
    ]);
  });
});

test('a round may begin anywhere but in an actor', () => {
  expect(problemsOf([producer(), step('round'), actors(), join(), step('round')])).toEqual([]);
});
