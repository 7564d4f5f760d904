import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { FAULT_KINDS } from '../../../src/formats/faults/adversary.ts';
import { contractsOf } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

// What happens to a fault depends on its name: see the fixture.
const SABOTEUR = resolve('test/fixtures/saboteur.mjs');

const OPEN = [{ 'producer.open': { as: 'p' } }, { 'producer.send': { on: 'p', as: 'before', topic: 't' } }];
const send = (fields = {}, allowed = { may_fail: 'any' }) => ({
  'producer.send': { on: 'p', as: 's', topic: 't', value: { size: 2000, fill: 'random' }, ...fields },
  expect: allowed,
});

/** Runs these lists of steps, or whole bodies, as scenarios, in one command, and gives each one's run by name. */
async function runAll(scenarios, ...args) {
  const files = Object.entries(scenarios).map(([name, steps]) => [
    `${name}.json`,
    JSON.stringify({ schema: 2, title: name, topics: { t: {} }, ...(Array.isArray(steps) ? { steps } : steps) }),
  ]);
  const cwd = scratch(Object.fromEntries(files));
  const command = [SABOTEUR, 'run', ...files.map(([file]) => `./${file}`), ...args, '--json'];
  const { stdout, stderr } = await execa(process.execPath, command, { cwd, reject: false });
  const json = JSON.parse(stdout || 'null');
  expect(json?.runs.length, stderr).toBe(files.length);
  return Object.fromEntries(json.runs.map((run) => [run.scenario, run]));
}

const each = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
const verdictsOf = (runs) => each(runs, (run) => [run.status, ...contractsOf(run)].join(' '));
const withTwins = (makers) =>
  Object.fromEntries(
    Object.entries(makers).flatMap(([kind, make]) => ['on', 'off'].map((as) => [`${kind}-${as}`, make(as)])),
  );
const twinVerdicts = (runs, contract) =>
  each(runs, (_, name) => (name.endsWith('-on') ? 'passed' : `invalid ${contract}`));

test('each fault of the network passes when it happens, and is invalid when it is switched off', async () => {
  const slowed = (action, fields) => (as) => [
    ...OPEN,
    { [action]: { as, ...fields } },
    send(),
    { 'network.heal': { fault: as } },
  ];
  const scenarios = withTwins({
    delay: slowed('network.delay', { by: '1s' }),
    throttle: slowed('network.throttle', { rate: 1000 }),
    slice: slowed('network.slice', {}),
    blackhole: (as) => [
      ...OPEN,
      { 'network.blackhole': { as } },
      send({ wait: false }),
      { 'fault.await': { fault: as } },
      { 'network.heal': { fault: as } },
    ],
    idle: (as) => [
      ...OPEN,
      { 'network.close_idle': { as, after: 100 } },
      { 'fault.await': { fault: as, within: as === 'off' ? '1s' : '30s' } },
      { 'network.heal': { fault: as } },
    ],
    cut: (as) => [
      { 'client.open': { as } },
      { 'producer.open': { as: 'p', client: as } },
      OPEN[1],
      { 'network.cut': { client: as } },
    ],
  });
  const runs = await runAll(scenarios, '--driver', 'model');
  expect(verdictsOf(runs)).toEqual(twinVerdicts(scenarios, 'NET-001'));
});

test('each fault of the adversary is invalid when it is switched off', async () => {
  const FIELDS = {
    error: { code: 7 },
    throttle: { time: '1s' },
    prolong: { times: 'all' },
    stale_metadata: { api: 'Metadata' },
    forged_signature: { api: 'SaslAuthenticate' },
    narrow_versions: { api: 'ApiVersions', versions: { Produce: 7 } },
  };
  const played = (fault) => (as) => [
    ...OPEN,
    { 'adversary.arm': { as, api: fault.startsWith('bad_') ? 'Fetch' : 'Produce', fault, ...FIELDS[fault] } },
    send({ wait: as === 'off' }),
    { 'adversary.release': { fault: as, within: as === 'off' ? 1 : '30s' } },
  ];
  const off = Object.keys(FAULT_KINDS).map((fault) => [`${fault}-off`, played(fault)('off')]);
  const scenarios = {
    ...Object.fromEntries(off),
    'stall-on': played('stall')('on'),
    'error-on': played('error')('on'),
  };
  expect(verdictsOf(await runAll(scenarios, '--driver', 'model'))).toEqual(twinVerdicts(scenarios, 'ADV-002'));
});

test('a dead or a silent entry of a bootstrap list is invalid when a broker is there', async () => {
  const listing = (entry) => () => [{ 'client.open': { as: 'c', bootstrap: [entry] } }];
  const scenarios = withTwins({ dead: listing('dead'), silent: listing('silent') });
  expect(verdictsOf(await runAll(scenarios, '--driver', 'model'))).toEqual(twinVerdicts(scenarios, 'NET-101'));
});

test('a relay that dies or babbles, and a fault that a working client never meets, are invalid', async () => {
  const hole = (as) => [...OPEN, { 'network.blackhole': { as } }, { 'network.heal': { fault: as } }];
  const armed = (as) => [
    ...OPEN,
    { 'adversary.arm': { as, api: 'EndTxn', fault: 'stall' } },
    { 'adversary.release': { fault: as, within: 1 } },
  ];
  const runs = await runAll(
    { a: hole('dies'), b: hole('babbles'), c: hole('idle'), d: armed('dies'), e: armed('babbles'), f: armed('idle') },
    ...['--driver', 'model'],
  );
  const said = each(
    runs,
    ({ status, violations: [{ contract, citations }] }) => `${status} ${contract} ${citations[0].text}`,
  );
  expect(said).toEqual({
    a: 'invalid NET-002 the process ended with SIGKILL',
    b: expect.stringMatching(/^invalid NET-002 the process printed a malformed event: .*babble/),
    c: 'invalid NET-001 never met a byte',
    d: 'invalid ADV-003 the process ended with SIGKILL',
    e: expect.stringMatching(/^invalid ADV-003 the process printed a malformed event: .*babble/),
    f: 'invalid ADV-002 hit 0 requests of EndTxn, and was to hit 1',
  });
});

describeWith(['java', 'mvn'], 'on real Kafka', () => {
  const historyOf = ({ evidence }) =>
    readFileSync(join(evidence, 'history.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const startOf = (run) =>
    historyOf(run)
      .filter(({ operation }) => operation?.id.startsWith('cluster.'))
      .map(({ operation }) => operation);

  test('a policy that is removed early or never confirmed is invalid, and one that a failure left is undone', async () => {
    const under =
      (action, fields, step = send()) =>
      (as) => [...OPEN, { [action]: { as, ...fields } }, step, { 'policy.remove': { fault: as } }];
    const deny = { topic: 't', operation: 'write' };
    const twins = withTwins({
      deny: under('policy.deny', deny),
      quota: under('policy.quota', { direction: 'produce', rate: 1500, hold: 0 }),
    });
    const runs = await runAll({
      ...twins,
      unconfirmed: under('policy.deny', { ...deny, within: 1 })('unconfirmed'),
      abandoned: under('policy.deny', deny, send({}, { may_fail_first: 'timeout' }))('on'),
    });
    expect(verdictsOf(runs)).toEqual({
      ...twinVerdicts(twins, 'POLICY-001'),
      unconfirmed: 'invalid POLICY-001',
      abandoned: 'failed CLIENT-001',
    });
    expect(historyOf(runs.abandoned).filter(({ kind }) => kind === 'control')).toHaveLength(1);
    const facts = historyOf(runs.abandoned).filter(({ kind }) => kind === 'policy');
    expect(facts.map(({ phase, in_force }) => `${phase} ${in_force}`)).toEqual([
      'applied true',
      'held true',
      'removed false',
    ]);
  });

  test.runIf(RUNS_SLOW_TESTS)(
    'each change of a cluster is invalid when it is switched off',
    { timeout: 900_000 },
    async () => {
      const placed = (settings = {}) => ({ t: { placement: [1, 2], settings } });
      const write = { 'broker.write': { as: 'w', topic: 't' } };
      const stop = (as, node) => ({ 'broker.stop': { as, node } });
      const start = (fault) => ({ 'broker.start': { fault } });
      const runs = await runAll({
        'move-off': [{ 'broker.move': { role: 'leader', topic: 't', within: '2s' } }],
        'coordinator-off': [{ 'broker.move': { role: 'group_coordinator', within: '2s' } }],
        'minimum-off': {
          topics: placed({ 'min.insync.replicas': 2 }),
          proves: 'FAULT-102',
          steps: [...OPEN, stop('f', 2), send(), start('f')],
        },
        'lag-off': [{ 'broker.lag': { as: 'f', node: 2 } }, write, { 'broker.catch_up': { fault: 'f' } }],
        'all-down-off': [{ 'broker.stop': { as: 'off', nodes: [1, 2, 3] } }, start('off')],
        'elect-off': {
          topics: placed(),
          steps: [stop('f', 2), write, stop('g', 1), start('f'), { 'broker.elect': { topic: 't' } }, start('g')],
        },
        'join-off': [{ 'broker.join': { within: '2s' } }],
        'leave-off': [{ 'broker.leave': { node: 3, within: '2s' } }],
        'address-off': [{ 'broker.restart': { node: 1, address: 'new' } }],
        'upgrade-off': { cluster: { kafka: 'previous' }, steps: [{ 'broker.upgrade': {} }] },
        'finalize-off': { cluster: { feature_levels: '3.9' }, steps: [{ 'broker.finalize': {} }] },
      });
      const [unproven, spoilt] = ['invalid FAULT-101', 'invalid HARNESS-001'];
      expect(verdictsOf(runs)).toEqual({
        ...each(runs, () => unproven),
        'minimum-off': spoilt,
        'all-down-off': 'invalid FAULT-002',
        'elect-off': spoilt,
        'leave-off': spoilt,
        'finalize-off': spoilt,
      });
    },
  );

  test('a broker that returns early or is never replaced is invalid, and one that a failure left down is back for the next run', async () => {
    const outage = (as, fields, ...during) => [
      { 'broker.stop': { as, role: 'leader', topic: 't', ...fields } },
      ...during,
      { 'broker.start': { fault: as } },
    ];
    const runs = await runAll({
      clean: outage('off', { how: 'clean' }),
      kill: outage('off', { how: 'kill' }),
      pause: outage('off', { how: 'pause' }),
      unelected: outage('unelected', { how: 'pause', within: '1s' }),
      abandoned: outage(
        'on',
        {},
        { 'admin.open': { as: 'a' } },
        { 'admin.create_topics': { on: 'a', topics: { topic: 't', replicas: 9 } } },
      ),
      next: [...OPEN, ...outage('on', { role: 'controller', how: 'pause' })],
    });
    expect(verdictsOf(runs)).toEqual({
      clean: 'invalid FAULT-002',
      kill: 'invalid FAULT-002',
      pause: 'invalid FAULT-002',
      unelected: 'invalid HARNESS-001',
      abandoned: expect.stringMatching(/^failed/),
      next: 'passed',
    });
    const steps = historyOf(runs.abandoned).filter(({ kind }) => kind === 'control');
    expect(steps.map(({ step }) => step)).toEqual(['1']);
    expect(startOf(runs.next)).toEqual(startOf(runs.clean));
  });
});
