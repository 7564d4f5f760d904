import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needsOf, whyNotHosted } from '../../src/catalog/needs.ts';
import { loadPack } from '../../src/catalog/packs.ts';
import { bundledScenarios, loadScenarios } from '../../src/catalog/scenarios.ts';
import { FAULT_KINDS } from '../../src/formats/faults/adversary.ts';
import { environment } from '../support/clusters.ts';
import { scratch } from '../support/scratch.ts';

function load(...steps) {
  const content = `schema: 2\ntitle: T\ntopics: { t: {} }\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;
  return loadScenarios(join(scratch({ 'a.yaml': content }), 'a.yaml'))[0];
}

const HOLE = ['network.blackhole: { as: f }', 'network.heal: { fault: f }'];
const STOP = ['broker.stop: { as: f, node: 1 }', 'broker.start: { fault: f }'];
const BAN = ['policy.deny: { as: f, topic: t }', 'policy.remove: { fault: f }'];
const APART = 'broker.create_topic: { topic: t, apart_from: { group: g } }';
const ARM = ['adversary.arm: { as: f, api: Produce, fault: stall }', 'adversary.release: { fault: f }'];

test.each([
  [[HOLE[0]], /5:\d+.*the fault "f" never ends: add a `network.heal` step/],
  [[HOLE[0], BAN[1], HOLE[1]], /6:\d+.*"f" is a `network.blackhole`, which `network.heal` ends/],
  [[...HOLE, HOLE[1]], /7:\d+.*lasting fault "f"/],
  [[...HOLE, ...HOLE], /7:\d+.*the name "f" is taken/],
  [[STOP[0], 'fault.await: { fault: f }', STOP[1]], /has its effect by the end of its own step/],
  [[STOP[0], 'broker.restart: { node: 1 }', STOP[1]], /broker 1 is stopped already/],
  [[STOP[0], 'broker.restart: { role: controller }', STOP[1]], /has its controller apart/],
  [[STOP[0], 'broker.roll: {}', STOP[1]], /needs every broker up/],
  [
    ['broker.stop: { as: f, nodes: [1, 2, 3] }', 'broker.write: { as: w, topic: t }', STOP[1]],
    /every broker is stopped/,
  ],
  [['broker.restart: { node: 1, how: pause, address: new }'], /only paused keeps its address/],
  [['broker.move: { role: group_coordinator, by: reassignment }'], /a coordinator moves by election/],
  [['broker.move: { role: leader, topic: t, to: 4 }'], /broker 4 is not in the cluster/],
  [['broker.join: {}', 'broker.join: {}'], /only one further broker/],
  [['broker.leave: { node: 1 }', 'broker.leave: { node: 2 }'], /two brokers must stay/],
  [['broker.leave: { node: 1 }', 'broker.restart: { node: 1 }'], /broker 1 is not in the cluster/],
  [['broker.join: {}', ...HOLE], /a new address has no route/],
  [['broker.elect: { topic: t }'], /no broker is stopped/],
  [
    ['producer.open: { as: p, transactional_id: x }', STOP[0], 'broker.elect: { topic: t }', STOP[1]],
    /can't go with transactions/,
  ],
  [
    ['broker.configure_topic: { topic: t, settings: { unclean.leader.election.enable: true } }', 'broker.join: {}'],
    /leave unclean elections to `broker.elect`/,
  ],
  [['broker.lag: { as: g, node: 2 }', ...STOP, 'broker.catch_up: { fault: g }'], /a broker still lags/],
  [['broker.upgrade: {}'], /needs a cluster that is still on/],
  [['broker.finalize: {}'], /needs feature levels that are behind/],
  [
    ['client.open: { as: c, bootstrap: [1, asleep] }'],
    /expected a broker's number from 1 to 3, dead, silent, new_address, gateway or sni_gateway/,
  ],
  [['client.open: { as: c, connect_with: rotating }'], /needs a `security`/],
  [['client.rotate: { on: client }'], /opened with `connect_with: rotating`/],
  [
    ['adversary.arm: { as: f, api: Produce, fault: error, code: 19, forward: true }', ARM[1]],
    /once the broker has done its work, only 6, 7, 20 can/,
  ],
  [
    ['adversary.arm: { as: f, api: Produce, fault: error, code: 20, forward: false }', ARM[1]],
    /before the broker has done its work, only 2, 3, 6, 19/,
  ],
  [
    ['adversary.arm: { as: f, api: OffsetCommit, fault: error, code: 16, partition: 0 }', ARM[1]],
    /the code 16 is about a whole request/,
  ],
  [['adversary.arm: { as: f, api: Produce, fault: bad_checksum }', ARM[1]], /is for Fetch or ShareFetch/],
  [
    ['adversary.arm: { as: f, api: CreateAcls, fault: reorder }', ARM[1]],
    /the order in a reply to CreateAcls means something/,
  ],
  [['adversary.arm: { as: f, api: Produce, fault: prolong }', ARM[1]], /must be `all`/],
  [['broker.restart: {}'], /either a `role` or a `node`/],
  [['broker.restart: { role: leader }'], /the role leader needs a `topic`/],
  [['policy.deny: { as: f, topic: t, group: g }', BAN[1]], /exactly one of topic, group, transactional_id/],
  [['network.cut: { client: nobody }'], /handle "nobody"/],
  [
    ['adversary.arm: { as: f, api: Produce, fault: error, code: 10 }', ARM[1]],
    /only 2, 3, 6, 7, 19, .* can be a true answer to Produce/,
  ],
  [['adversary.arm: { as: f, api: Produce, fault: error }', ARM[1]], /goes with the fault `error`/],
  [[ARM[0], ARM[0].replace('as: f', 'as: g'), ARM[1]], /another fault is still aimed at this client's Produce/],
  [
    ['producer.open: { as: p }', '{ producer.flush: { on: p, wait: false }, expect: { may_fail_first: any } }'],
    /always waited for/,
  ],
])('%j is refused before anything starts', (steps, message) => {
  expect(() => load(...steps)).toThrow(message);
});

test.each([
  [STOP, {}, 'needs 3 brokers'],
  [[APART], {}, undefined],
  [[APART], { driver: 'model', kafka: null }, expect.stringContaining('real Kafka')],
  [STOP, { brokers: 3 }, undefined],
  [BAN, { security: 'tls' }, expect.stringContaining('needs the security mode sasl-plain')],
  [BAN, { security: 'scram-sha-256-tls' }, undefined],
  [ARM, { security: 'tls' }, expect.stringContaining('needs the security mode plaintext')],
  [ARM, { driver: 'model', kafka: null }, undefined],
  [HOLE, { security: 'tls' }, undefined],
  [HOLE, { driver: 'external', kafka: null }, 'needs a cluster that Testlab starts, for its faults'],
  [['broker.join: {}'], { brokers: 3, driver: 'compose' }, 'needs the native driver, for a cluster that changes'],
  [['broker.move: { role: group_coordinator }'], { brokers: 3, driver: 'compose' }, undefined],
  [['client.open: { as: c, bootstrap: 2 }'], {}, 'needs 3 brokers'],
  [['client.open: { as: c, connect_with: ipv6 }'], { lacks: ['IPv6'] }, 'needs IPv6, which this machine lacks'],
  [['client.open: { as: c, security: oauthbearer }'], { kafka: '2.8.2' }, 'needs signed tokens, from Kafka 3.1.0'],
  [
    ['share.open: { as: s, topics: t }'],
    { driver: 'external', kafka: null, lacks: ['share groups'] },
    'needs share groups, which the external cluster lacks',
  ],
])('%j on %j: %s', (steps, changes, obstacle) => {
  expect(whyNotHosted(needsOf(load(...steps)), environment(changes))).toEqual(obstacle);
});

test.each([
  ['cluster/rolling-upgrade', '3.6.2', 'needs an earlier pin that runs on KRaft, to upgrade from'],
  ['admin/recreate-topic', '2.8.2', 'needs KRaft, from Kafka 3.3.0'],
  ['admin/racing-changes.add-partitions', '2.8.2', 'needs KRaft, from Kafka 3.3.0'],
  ['cluster/rolling-upgrade', '2.8.2', 'needs KRaft, from Kafka 3.3.0'],
  ['cluster/rolling-upgrade', '3.7.2', undefined],
  ['cluster/older-feature-levels', '3.9.2', 'needs a newer Kafka than its feature levels, 3.9'],
  ['cluster/older-feature-levels', '4.0.2', undefined],
])('%s on Kafka %s: %s', (id, kafka, obstacle) => {
  const scenario = bundledScenarios().find((each) => each.id === id);
  expect(whyNotHosted(needsOf(scenario), environment({ kafka, brokers: 3 }))).toEqual(obstacle);
});

describe('the bundled packs', () => {
  const idsOf = (scenarios) => scenarios.map(({ id }) => id).sort();
  const faulty = bundledScenarios().filter((scenario) => needsOf(scenario).faults.length > 0);

  test('`faults`, `changes` and `logins` have every scenario with a fault between them, and `core` none', () => {
    const packed = ['faults', 'changes', 'logins'].flatMap((pack) => loadPack(pack));
    expect(idsOf(packed)).toEqual(expect.arrayContaining(idsOf(faulty)));
    expect(idsOf(faulty)).toEqual(expect.arrayContaining(idsOf(loadPack('faults'))));
    expect(loadPack('core').filter((scenario) => needsOf(scenario).faults.length > 0)).toEqual([]);
  });

  const kindsPlayedOn = (api) =>
    new Set(
      faulty
        .flatMap(({ steps }) => steps)
        .flatMap(({ args }) => (args.api && (!api || args.api.includes(api)) ? args.fault : [])),
    );

  test.each(['Produce', 'Fetch', 'OffsetCommit', 'EndTxn'])('every fault that suits any API is played on %s', (api) => {
    const suitsAny = Object.keys(FAULT_KINDS).slice(0, Object.keys(FAULT_KINDS).indexOf('error') + 1);
    expect([...kindsPlayedOn(api)]).toEqual(expect.arrayContaining([...suitsAny, 'throttle']));
  });

  test('every fault of the adversary is played on some API', () => {
    expect([...kindsPlayedOn()].sort()).toEqual(Object.keys(FAULT_KINDS).sort());
  });
});
