import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/catalog/scenarios.ts';
import { placeSteps, Scenario } from '../../src/formats/scenario.ts';
import { checkProgram, findMisuse } from '../../src/program/check.ts';
import { random } from '../support/random.ts';

const scenarioOf = (steps, schema = 2) => Scenario.parse({ schema, id: 'x', title: 'x', topics: { t: {} }, steps });
const problemsOf = (...given) =>
  checkProgram(scenarioOf(...given)).map(({ path, message }) => `${path.slice(1).join('.')}: ${message}`);

const open = (fields) => ({ 'producer.open': { as: 'p', ...fields } });
const transactional = open({ transactional_id: 'tx' });
const consumer = (as = 'c', fields = {}) => ({ 'consumer.open': { as, topics: 't', ...fields } });
const direct = consumer('c', { protocol: 'direct' });
const send = (fields) => ({ 'producer.send': { on: 'p', as: 's', topic: 't', ...fields } });
const write = (fields) => ({ 'broker.write': { as: 'w', topic: 't', ...fields } });
const on = (action, handle = 'p', fields = {}) => ({ [action]: { on: handle, ...fields } });
const [begin, commit, flush] = ['transaction.begin', 'transaction.commit', 'producer.flush'].map((action) =>
  on(action),
);
const actors = (lists, as = 'g') => ({ 'actors.start': { as, actors: lists } });
const join = { 'actors.join': { actors: 'g' } };
const both = actors({ a: [flush], b: [flush] });
const stop = (as, fields = { node: 1 }) => ({ 'broker.stop': { as, ...fields } });
const arm = (as, fields) => ({ 'adversary.arm': { as, api: 'Produce', fault: 'stall', ...fields } });
const ending = (action, fault = 'f') => ({ [action]: { fault } });
const [start, release] = ['broker.start', 'adversary.release'].map((action) => ending(action));
const place = { topic: 't', partition: 0 };

test.each([
  ['0.consumer.open.topics.1: unknown topic "u"', [consumer('c', { topics: ['t', 'u'] })]],
  ['1.producer.send.records.0.topic: unknown topic "u"', [open(), send({ records: [{ topic: 'u' }] })]],
  ['0.producer.flush.on: unknown handle "p"', [flush]],
  ['0.producer.open.client: unknown handle "k"', [open({ client: 'k' })]],
  ['1.producer.flush.on: "c" is a consumer, and this step needs a producer', [consumer(), on('producer.flush', 'c')]],
  ['0.receive.on: "client" is a client, and this step needs a consumer', [on('receive', 'client')]],
  [
    '1.transaction.offsets.consumer: "p" is a producer',
    [transactional, on('transaction.offsets', 'p', { consumer: 'p' })],
  ],
  ['1.broker.await.committed: "p" is a producer', [open(), { 'broker.await': { committed: 'p' } }]],
  ['1.producer.send.topic: is missing', [open(), send({ topic: undefined })]],
  ['2.producer.send.as: the name "s2" is taken', [open(), send({ count: 2 }), send({ as: 's2' })]],
  ['2.producer.flush.as: the name "s" is taken', [open(), send({ count: 2 }), on('producer.flush', 'p', { as: 's' })]],
  ['1.receive.records: unknown operation "w"', [consumer(), on('receive', 'c', { records: 'w' }), write()]],
  ['1.receive.also: "c" is not a send or a write', [consumer(), on('receive', 'c', { also: 'c' })]],
  [
    '2.acquire.decide: unknown operation "x"',
    [
      write(),
      { 'share.open': { as: 'm', topics: 't' } },
      on('acquire', 'm', { records: 'w', decide: { x: 'reject' } }),
    ],
  ],
  ['2.producer.cancel.operation: "w" is not a send', [open(), write(), on('producer.cancel', 'p', { operation: 'w' })]],
  ['1.await.operation: "w" is not a call', [write(), { await: { operation: 'w' } }]],
  ['1.await.operation: "p" is not a send', [open(), { await: { operation: 'p' }, expect: { copies: 1 } }]],
  ['1.broker.await.stored: "w" is not a send', [write(), { 'broker.await': { stored: 'w' } }]],
  ['2.broker.await.compacted: "s" is not a write', [open(), send(), { 'broker.await': { compacted: 's' } }]],
  ['0.producer.open.acks: an idempotent or transactional', [open({ acks: 1, idempotent: true })]],
  ['0.producer.open.acks: an idempotent or transactional', [open({ acks: 0, transactional_id: 'tx' })]],
  ['1.transaction.begin.on: this producer has no `transactional_id`', [open(), begin]],
  ['1.transaction.commit.on: this producer has no `transactional_id`', [open(), commit]],
  ['0.consumer.open: a group member needs `topics`', [consumer('c', { topics: [] })]],
  [
    '1.consumer.assign.on: only a consumer with `protocol: direct`',
    [consumer(), on('consumer.assign', 'c', { partitions: place })],
  ],
  ['1.consumer.seek.offsets: give either', [consumer(), on('consumer.seek', 'c')]],
  [
    '1.consumer.seek.offsets: give either',
    [consumer(), on('consumer.seek', 'c', { back: 1, offsets: { ...place, offset: 0 } })],
  ],
  ['1.group.settle.on: a direct consumer is in no group', [direct, on('group.settle', 'c')]],
  ['0.broker.write.anonymous: a write in a transaction', [write({ transaction: 'x', anonymous: 'blank' })]],
  [
    '2.broker.end.transaction: unknown open transaction "x"',
    [write({ transaction: 'x' }), ...Array(2).fill({ 'broker.end': { transaction: 'x', outcome: 'abort' } })],
  ],
  ['1.actors.start.as: the actors "g" are never joined', [open(), both]],
  ['3.actors.start.as: the name "g" is taken', [open(), both, join, both, join]],
  ['3.actors.join.actors: unknown running actors "g"', [open(), both, join, join]],
  ['1.actors.start.actors: a group has 2 to 8 actors, not 1', [open(), actors({ a: [flush] }), join]],
  [
    '1.actors.start.actors: a group has 2 to 8 actors, not 9',
    [open(), actors(Object.fromEntries([...'abcdefghi'].map((name) => [name, [flush]]))), join],
  ],
  [
    '0.actors.start.actors: at least one actor must begin with a call',
    [actors({ a: [write()], b: [write({ as: 'x' })] }), join],
  ],
  ['1.actors.start.actors.b.0.actors.join: an actor cannot start or join', [open(), actors({ a: [flush], b: [join] })]],
  [
    '1.actors.start.actors.b.0.round: an actor has no rounds',
    [open(), actors({ a: [flush], b: [{ round: {} }] }), join],
  ],
  ['0.broker.stop.as: the fault "f" never ends: add a `broker.start` step', [stop('f')]],
  ['2.broker.stop.as: the name "f" is taken', [stop('f'), start, stop('f'), start]],
  ['2.broker.start.fault: unknown lasting fault "f"', [stop('f'), start, start]],
  ['1.adversary.release.fault: "f" is a `broker.stop`, which `broker.start` ends', [stop('f'), release, start]],
  ['1.fault.await.fault: "f" is a `broker.stop`, which has its effect', [stop('f'), ending('fault.await'), start]],
  ['1.broker.roll: needs every broker up', [stop('f'), { 'broker.roll': {} }, start]],
  ['0.broker.stop.role: give either a `role` or a `node`', [stop('f', {}), start]],
  ['0.broker.restart.role: the role leader needs a `topic`', [{ 'broker.restart': { role: 'leader' } }]],
  [
    '0.policy.deny.as: a denial names exactly one',
    [{ 'policy.deny': { as: 'f', topic: 't', group: 'g' } }, ending('policy.remove')],
  ],
  ['0.adversary.arm.api: names no API', [arm('f', { api: [] }), release]],
  ['0.adversary.arm.code: goes with the fault `error`', [arm('f', { code: 6 }), release]],
  ['0.adversary.arm.code: only 2, 3, 6, 7, 19, 20', [arm('f', { fault: 'error', code: 1 }), release]],
  [
    "1.adversary.arm.api: another fault is still aimed at this client's Produce",
    [arm('f'), arm('g'), release, ending('adversary.release', 'g')],
  ],
  [
    '0.client.open.connect_with: a client that faults are aimed at',
    [{ 'client.open': { as: 'k', connect_with: 'wrong_host' } }, { 'network.cut': { client: 'k' } }],
  ],
  [
    '1.producer.send.wait: a call with `may_fail_first` is always waited for',
    [open(), { ...send({ wait: false }), expect: { may_fail_first: 'any' } }],
  ],
  [
    '1.producer.send.wait: a call with `may_fail_first`',
    [open(), { ...send({ wait: false }), expect: { if_promised: { tls: { may_fail_first: 'any' } } } }],
  ],
])('%s', (problem, steps) => {
  expect(problemsOf(steps).map((text) => text.slice(0, problem.length))).toEqual([problem]);
});

test('an open can be made again only in version 2', () => {
  const steps = [{ ...open(), expect: { may_fail_first: 'any' } }];
  expect([problemsOf(steps, 1), problemsOf(steps, 2)]).toEqual([[expect.stringContaining('`schema: 2`')], []]);
});

test("an actor may name what a later actor does, and one fault at each client's API may hold at once", () => {
  const lists = { reader: [on('receive', 'c', { records: 's' })], writer: [send()] };
  const other = [
    { 'client.open': { as: 'k' } },
    arm('f'),
    arm('g', { client: 'k' }),
    release,
    ending('adversary.release', 'g'),
  ];
  expect(problemsOf([open(), consumer(), actors(lists), join, ...other])).toEqual([]);
});

const settle = (...names) => on('group.settle', names);
const [drain, seek] = [on('drain', 'c'), on('consumer.seek', 'c', { back: 1 })];
test.each([
  [
    'a whole transaction',
    [transactional, begin, send({ wait: false }), { await: { operation: 's' } }, commit, begin],
    [],
  ],
  ['a send outside a transaction', [transactional, send(), begin, commit, send({ as: 'x' })], ['2', '5']],
  ['a second begin', [transactional, begin, begin, commit], ['3']],
  ['an end with no begin', [transactional, commit], ['2']],
  [
    'an end before its sends are awaited',
    [transactional, begin, send({ wait: false }), { await: { operation: 'x' } }, commit],
    ['5'],
  ],
  [
    'a settle of all members',
    [consumer(), consumer('d'), consumer('e', { group: 'other' }), settle('c', 'd'), on('close', 'd'), settle('c')],
    [],
  ],
  ['a settle of some', [consumer(), consumer('d'), settle('c')], ['3']],
  [
    'seeks with and without a drain',
    [consumer(), consumer('d'), seek, drain, seek, seek, on('drain', 'd'), seek],
    ['3', '6', '8'],
  ],
  ['a seek after more was sent', [open(), consumer(), drain, send(), seek], ['5']],
])('the misuse in %s', (_name, steps, expected) => {
  const scenario = scenarioOf(steps);
  const misused = findMisuse(scenario);
  expect(placeSteps(scenario.steps).flatMap(({ id, step }) => (misused.includes(step) ? id : []))).toEqual(expected);
});

test('with any step cut from a bundled scenario, each problem points at a step that is left', () => {
  const dice = random(18);
  const scenarios = bundledScenarios().filter(({ steps }) => steps.length > 1);
  const problems = Array.from({ length: 300 }, () => scenarios[dice.below(scenarios.length)]).flatMap((scenario) => {
    const steps = scenario.steps.toSpliced(dice.below(scenario.steps.length), 1);
    const places = placeSteps(steps).map(({ path, step }) => [...path, step.action].join());
    return checkProgram({ ...scenario, steps }).map(({ path }) => places.some((each) => path.join().startsWith(each)));
  });
  expect(new Set(problems)).toEqual(new Set([true]));
});
