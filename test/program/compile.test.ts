import { expect, test } from 'vitest';
import { bundledScenarios } from '../../src/catalog/scenarios.ts';
import { Scenario } from '../../src/formats/scenario.ts';
import { compile, writeProgram } from '../../src/program/compile.ts';
import { mayBeCompacted, mayExpire } from '../../src/program/topics.ts';

function programOf(steps, { capabilities = [], protocol = 2, ...fields } = {}) {
  const scenario = Scenario.parse({ schema: 2, id: 'x', title: 'x', topics: { t: {}, u: {} }, steps, ...fields });
  return compile({ scenario, subject: { protocol, capabilities }, environment: {} }, 'run-');
}
const stepsOf = (...given) => [...programOf(...given).steps.values()];
const lastOf = (...given) => stepsOf(...given).at(-1);
const open = (fields) => ({ 'producer.open': { as: 'p', ...fields } });
const send = (fields, expectation) => ({
  'producer.send': { on: 'p', as: 's', topic: 't', ...fields },
  expect: expectation,
});
const call = (action, fields) => ({ [action]: { on: 'p', ...fields } });
const TRANSACTIONAL = [open({ transactional_id: 'tx' }), call('transaction.begin')];
const PARTITION = { topic: 't', partition: 0 };
const CONSUMER = [{ 'broker.write': { as: 'r', topic: 't' } }, { 'consumer.open': { as: 'c', topics: 't' } }];

test('the prefix goes on what the cluster knows by name, and on nothing that is only called so', () => {
  const [producer, sent, consumer, settings, admin] = stepsOf([
    open({ transactional_id: 'tx' }),
    send({ records: [{ topic: 'u', key: 'topic', headers: [{ key: 'group', value: 'g' }] }] }),
    { 'consumer.open': { as: 'group', pattern: 't.*' } },
    { 'broker.configure_topic': { topic: 't', settings: { topic: 't' } } },
    { 'admin.delete_topics': { on: 'a', topics: ['t', 'u'] }, expect: { fails: 'any', only: { topic: 'u' } } },
  ]).map(({ step }) => step);
  expect(producer.args).toMatchObject({ as: 'p', client: 'client', transactional_id: 'run-tx' });
  expect(sent.args).toMatchObject({
    topic: 'run-t',
    records: [{ topic: 'run-u', key: 'topic', headers: [{ key: 'group', value: 'g' }] }],
  });
  expect(consumer.args).toMatchObject({ as: 'group', group: 'run-group', pattern: 'run-t.*', topics: [] });
  expect(settings.args).toMatchObject({ topic: 'run-t', settings: { topic: 't' } });
  expect([admin.args.topics, admin.expect.only]).toEqual([['run-t', 'run-u'], [{ topic: 'run-u' }]]);
});

test('in every bundled scenario, each field that is called a topic, a group or a transactional ID gets the prefix', () => {
  const bare = new Set();
  const look = (value, field, where) => {
    if (
      typeof value === 'string' &&
      /^(topics?|groups?|transactional_id|pattern)$/.test(field) &&
      !value.startsWith('run-')
    )
      bare.add(`${where} ${field}`);
    if (value === null || typeof value !== 'object' || field === 'actors') return;
    for (const [key, item] of Object.entries(value)) look(item, Array.isArray(value) ? field : key, where);
  };
  for (const scenario of bundledScenarios()) {
    const { steps } = compile({ scenario, subject: { protocol: 2, capabilities: [] }, environment: {} }, 'run-');
    for (const { step } of steps.values()) look(step, '', step.action);
  }
  expect([...bare]).toEqual([]);
});

test("an actor's steps have IDs under their group's, and the round that the group is in", () => {
  const program = programOf([
    open(),
    { round: {} },
    { 'actors.start': { as: 'g', actors: { 'a.b': [send(), call('producer.flush')], a: [call('producer.flush')] } } },
    { 'actors.join': { actors: 'g' } },
  ]);
  const ids = (...whose) => program.stepsOf(...whose).map(({ id, round }) => `${id} in ${round}`);
  expect(ids()).toEqual(['1 in undefined', '2 in 2', '3 in 2', '4 in 2']);
  expect([ids('3', 'a.b'), ids('3', 'a'), ids('3', 'c')]).toEqual([
    ['3.a.b.1 in 2', '3.a.b.2 in 2'],
    ['3.a.1 in 2'],
    [],
  ]);
  expect(writeProgram(program)).toMatchObject({ prefix: 'run-', proves: [] });
  expect(writeProgram(program).steps[2].args.actors).toEqual(['a.b', 'a']);
});

test('actors that start at a step beyond the ninth are found by its whole number, and must prove that they ran together', () => {
  const flush = call('producer.flush');
  const program = programOf([
    open(),
    ...Array(10).fill(flush),
    { 'actors.start': { as: 'g', actors: { a: [flush], b: [flush] } } },
  ]);
  expect([program.stepsOf('12', 'a').map(({ id }) => id), program.stepsOf('1', 'a')]).toEqual([['12.a.1'], []]);
  expect(program.steps.get('12').proves).toEqual(['CONCUR-001']);
});

test('a promise takes the place of the whole expectation, for a client that makes it', () => {
  const steps = [open(), send({}, { may_fail: 'any', if_promised: { 'producer.retries_by_itself': { copies: 1 } } })];
  expect(lastOf(steps)).toMatchObject({ mustProve: false });
  expect(lastOf(steps).step.expect).toEqual({ may_fail: ['any'] });
  const promised = lastOf(steps, { capabilities: ['producer.retries_by_itself'] });
  expect([promised.step.expect, promised.mustProve]).toEqual([{ copies: [1] }, true]);
});

test.each([
  [1, 'consumer.open', { may_fail: ['timeout'], may_report: ['timeout'] }],
  [1, 'share.open', { may_fail: ['timeout'], may_report: ['timeout'] }],
  [2, 'consumer.open', { may_fail: ['timeout'] }],
])('in version %i, `may_fail` on %s allows %j', (schema, action, expected) => {
  const steps = [{ [action]: { as: 'c', topics: 't' }, expect: { may_fail: 'timeout' } }];
  expect(lastOf(steps, { schema }).step.expect).toEqual(expected);
});

test('in version 1, `may_fail` on any other step allows no report', () => {
  expect(lastOf([open(), send({}, { may_fail: 'timeout' })], { schema: 1 }).step.expect).toEqual({
    may_fail: ['timeout'],
  });
});

test('an adapter of version 1 has what that version assumed, and one of version 2 only what it declares', () => {
  const can = (protocol, name) => programOf([open()], { protocol }).can(name);
  expect([can(1, 'consumer.read_committed'), can(1, 'producer.null_records'), can(1, 'tls')]).toEqual([
    true,
    true,
    false,
  ]);
  expect([can(2, 'consumer.read_committed'), can(2, 'producer.null_records')]).toEqual([false, false]);
});

const ALL_OPTIONS = ['option.request_timeout', 'option.delivery_timeout', 'option.retries'];
const refused = { 'client.open': { as: 'k', connect_with: 'wrong_password' } };
test.each([
  ['an ordinary producer', [open()], ALL_OPTIONS, [null, null, null]],
  ['an impatient one', [open({ impatient: true })], ALL_OPTIONS, [4000, 5000, 1]],
  ['one that must be refused', [refused, open({ client: 'k' })], ALL_OPTIONS, [4000, 5000, 1]],
  ['one that must say why', [refused, open({ client: 'k' })], [...ALL_OPTIONS, 'errors.tls'], [12_000, 15_000, 1]],
  [
    'one that must say that its login failed',
    [refused, open({ client: 'k' })],
    [...ALL_OPTIONS, 'errors.authentication'],
    [12_000, 15_000, 1],
  ],
  ['one beside a refused client', [refused, open()], ALL_OPTIONS, [null, null, null]],
  ['one that lacks options', [open({ impatient: true })], ['option.retries'], [null, null, 1]],
  ['an idempotent one', [open({ impatient: true, idempotent: true })], ALL_OPTIONS, [4000, 5000, null]],
  ['a transactional one', [open({ impatient: true, transactional_id: 'tx' })], ALL_OPTIONS, [4000, 5000, null]],
  ['one that sets its own', [open({ impatient: true, retries: 7 })], ALL_OPTIONS, [null, null, 7]],
])('the timeouts of %s', (_name, steps, capabilities, expected) => {
  const { request_timeout, delivery_timeout, retries } = lastOf(steps, { capabilities }).step.args;
  expect([request_timeout, delivery_timeout, retries]).toEqual(expected);
});

test('only a producer gets short timeouts on a client that must be refused', () => {
  const steps = [refused, { 'consumer.open': { as: 'c', client: 'k', topics: 't' } }];
  expect(lastOf(steps, { capabilities: ['option.request_timeout'] }).step).toEqual(lastOf(steps).step);
});

test.each([
  ['an open', [open()], ['CLIENT-001']],
  ['a close', [open(), call('close')], []],
  ['a send', [open(), send()], ['PROD-003']],
  ['a send that is repeated until it succeeds', [open(), send({}, { may_fail_first: 'any' })], ['PROD-003']],
  ['a send that must be acknowledged', [open(), send({}, { terminal: 'acknowledged' })], ['PROD-003']],
  ['a send that may fail', [open(), send({}, { may_fail: 'timeout' })], []],
  ['a send that must fail', [open(), send({}, { terminal: ['acknowledged', 'failed'] })], []],
  ['a send of nothing', [open(), send({ records: [] })], ['CLIENT-001']],
  ["a send that waits for the leader's word alone", [open({ acks: 1 }), send()], ['CLIENT-001']],
  ['a send after a close', [open(), call('close'), send()], ['CLIENT-001']],
  ["a send after its client's close", [open(), call('close', { on: 'client' }), send()], ['CLIENT-001']],
  ["a send after another's close", [open(), open({ as: 'q' }), call('close', { on: 'q' }), send()], ['PROD-003']],
  ['a send in a transaction', [...TRANSACTIONAL, send()], ['TXN-004']],
  ['a send after a transaction', [...TRANSACTIONAL, call('transaction.abort'), send()], ['CLIENT-001']],
  ['a commit', [...TRANSACTIONAL, call('transaction.commit')], ['TXN-001']],
  ['offsets in a transaction', [...TRANSACTIONAL, call('transaction.offsets', { consumer: 'c' })], ['TXN-007']],
  ['offsets outside one', [TRANSACTIONAL[0], call('transaction.offsets', { consumer: 'c' })], ['CLIENT-001']],
  ['a flush', [open(), call('producer.flush')], ['LIFE-003']],
  ['a cancel', [open(), call('producer.cancel', { operation: 's' })], ['PROD-012']],
  ['a request for metrics', [open(), call('producer.metrics')], ['METRICS-001']],
  ['a receive', [...CONSUMER, { receive: { on: 'c', records: 'r' } }], ['CONS-001', 'CONS-012']],
  [
    'a receive that an error may end',
    [...CONSUMER, { receive: { on: 'c', records: 'r', or_error: true } }],
    ['CONS-001'],
  ],
  ['a wait for an error', [...CONSUMER, { receive: { on: 'c', error: true } }], []],
  [
    'a commit of offsets',
    [{ 'consumer.commit': { on: 'c', offsets: { topic: 't', partition: 0, offset: 1 } } }],
    ['CONS-003'],
  ],
  ['a commit of the position', [{ 'consumer.commit': { on: 'c' } }], ['CLIENT-001']],
  ['a question for the position', [call('consumer.position', { partitions: PARTITION })], ['CONS-109']],
  ['a question for what is committed', [call('consumer.committed', { partitions: PARTITION })], ['CONS-109']],
  ['a lookup of offsets', [call('consumer.list_offsets', { partitions: PARTITION })], ['CONS-109']],
  ['a wait for a group', [{ 'group.settle': { on: 'c' } }], ['CONS-005']],
  ['a drain', [{ drain: { on: 'c' } }], ['CONS-001']],
  ['a trickle', [{ 'broker.trickle': { on: 'c', as: 'r', topic: 't' } }], ['CONS-001']],
  ['an acquire', [{ acquire: { on: 's', records: 'r' } }], ['SHARE-006']],
  ['an acquire of nothing', [{ acquire: { on: 's', records: [] } }], []],
  ['a denial', [{ 'policy.deny': { as: 'f', topic: 't' } }], ['POLICY-002']],
  ['a quota', [{ 'policy.quota': { as: 'f', direction: 'produce', rate: 1024 } }], ['POLICY-004']],
  ['a connection that must be refused, though it may fail', [{ ...refused, expect: { may_fail: 'any' } }], ['SEC-101']],
  ['a usual connection', [{ 'client.open': { as: 'k' } }], []],
  ['a rotation of credentials', [call('client.rotate')], ['SEC-103']],
  ['a pause', [{ rest: { for: 1 } }], []],
])('%s must prove what it is about', (_name, steps, expected) => {
  expect(writeProgram(programOf(steps)).steps.at(-1).proves).toEqual(expected);
});

test('a send need not prove anything if an `await` lets one of its records fail', () => {
  const awaiting = (operation, expectation) => ({ await: { operation }, expect: expectation });
  const mustProve = (...more) =>
    stepsOf([open(), send({ count: 2 }), send({ as: 'other' }), ...more])
      .slice(1, 3)
      .map((step) => step.mustProve);
  expect(mustProve(awaiting('s2', { terminal: 'failed' }))).toEqual([false, true]);
  expect(mustProve(awaiting('s', { copies: 1 }))).toEqual([true, true]);
});

test('a cancel that may fail does not excuse the send that it names', () => {
  const cancel = { ...call('producer.cancel', { operation: 's' }), expect: { may_fail: 'any' } };
  expect(stepsOf([open(), send({ wait: false }), cancel]).map((step) => step.mustProve)).toEqual([true, true, false]);
});

test.each([
  ['its declaration', { 'cleanup.policy': 'compact' }, []],
  ['a list of policies', { 'cleanup.policy': 'delete, compact' }, []],
  ['the environment', {}, [{ 'broker.configure_topic': { topic: 't', settings: { 'cleanup.policy': 'compact' } } }]],
  ['its creation', {}, [{ 'broker.create_topic': { topic: 't', settings: { 'cleanup.policy': 'compact' } } }]],
  [
    'a creation by the client',
    {},
    [{ 'admin.create_topics': { on: 'a', topics: { topic: 't', settings: { 'cleanup.policy': 'compact' } } } }],
  ],
  [
    'the client',
    {},
    [{ 'admin.alter_settings': { on: 'a', topics: { topic: 't', settings: { 'cleanup.policy': 'compact' } } } }],
  ],
])('a topic, and no other, may be compacted by %s', (_name, settings, steps) => {
  const { topics } = programOf([open(), ...steps], { topics: { t: { settings }, u: {} } });
  expect(['run-t', 'run-u', 'run-unknown'].map((name) => mayBeCompacted(topics.get(name)))).toEqual([
    true,
    false,
    false,
  ]);
});

test('the word "compact" elsewhere compacts nothing, and only a limit on retention lets records expire', () => {
  const declared = {
    compact: { settings: { 'cleanup.policy': 'delete', other: 'compact' } },
    timed: { settings: { 'retention.ms': 1 } },
    sized: { settings: { 'retention.bytes': 1 } },
  };
  const topics = [...programOf([open()], { title: 'compact', topics: declared }).topics.values(), undefined];
  expect(topics.map(mayBeCompacted)).toEqual([false, false, false, false]);
  expect(topics.map(mayExpire)).toEqual([false, true, true, false]);
});

test('a limit on retention counts among other settings, and a policy that is restored compacts nothing', () => {
  const restore = { 'admin.alter_settings': { on: 'a', topics: { topic: 't', settings: { 'cleanup.policy': null } } } };
  const topic = programOf([restore], { topics: { t: { settings: { 'retention.ms': 1 } } } }).topics.get('run-t');
  expect([mayExpire(topic), mayBeCompacted(topic)]).toEqual([true, false]);
});
