import { describe, expect, test } from 'vitest';
import { declarationOf, isReplicated, queriesFor, resourcesOf } from '../../../src/program/admin/calls.ts';
import { LEFTOVERS, WIRE_QUERIES } from '../../../src/program/admin/index.ts';
import { isSentinel, sentinelFor } from '../../../src/program/admin/sentinel.ts';
import { acl, aclList, READ, READERS, WRITE } from '../../verifier/stories/admin.ts';
import { command } from './examples.ts';

// What the witness reads for each admin call. A call is judged by these reads alone, so a missing one hides a bug.

const SCOPE = { prefix: 'run-', topics: { t: { settings: { 'segment.ms': '1' } }, u: { settings: {} } } };
const T0 = { topic: 't', partition: 0 };
const U0 = { topic: 'u', partition: 0 };

const TOPICS = ['t', 'u'].map((topic) => ({ kind: 'topic', topic }));
const GROUPS = { kind: 'groups', prefix: 'run-' };
const ACLS = { kind: 'acls', prefix: 'run-' };
const group = (name) => ({ kind: 'group', group: name });
const setting = (topic, name) => ({ kind: 'setting', topic, name });
const ofBroker = (broker, name) => ({ kind: 'broker_setting', broker, name });
const ofGroup = (group, name) => ({ kind: 'group_setting', group, name });
const placed = (kind, ...places) => places.map((place) => ({ kind, ...place }));
const watermarks = (...places) => places.map((place) => ({ kind: 'watermarks', ...place }));
const committed = (...places) => places.map((place) => ({ kind: 'committed', group: 'g', ...place }));

/** The answers to every lookup: `t` is gone, `u` has one partition, and the run has one other group and two ACLs. */
const LOOKED_UP = [
  { kind: 'topic', topic: 't', partitions: null },
  { kind: 'topic', topic: 'u', partitions: [{ partition: 0 }] },
  { kind: 'groups', groups: ['other'] },
  aclList(READ, WRITE),
];

/** Each row has a call, its fields, the resources that it names, what is looked up first, and what is then read. */
const CALLS = [
  ['describe_cluster', {}, [], [], [{ kind: 'cluster' }]],
  ['list_topics', {}, [], [], [{ kind: 'topics', prefix: 'run-' }]],
  ['describe_topics', { topics: ['t'] }, [{ topic: 't' }], [], [TOPICS[0]]],
  [
    'create_topics',
    { topics: [{ topic: 't', settings: { 'retention.ms': '5' } }] },
    [{ topic: 't' }],
    [],
    [...TOPICS, setting('t', 'retention.ms')],
  ],
  ['add_partitions', { topics: [{ topic: 't', partitions: 2 }] }, [{ topic: 't' }], [], TOPICS],
  ['delete_topics', { topics: ['t'] }, [{ topic: 't' }], [], TOPICS],
  ['describe_settings', { topics: ['t'], names: ['a'] }, [{ topic: 't' }], [], [setting('t', 'a')]],
  [
    'alter_settings',
    { topics: [{ topic: 't', settings: { a: '1' } }] },
    [{ topic: 't' }],
    [],
    ['t', 'u'].flatMap((topic) => [setting(topic, 'a'), setting(topic, 'segment.ms')]),
  ],
  ['list_offsets', { partitions: [T0], at: 'latest' }, [T0], [], watermarks(T0)],
  ['delete_records', { offsets: [{ ...T0, offset: 1 }] }, [T0], TOPICS, watermarks(T0, U0)],
  ['list_groups', {}, [], [], [GROUPS]],
  ['describe_groups', { groups: ['g'] }, [{ group: 'g' }], [], [group('g')]],
  [
    'delete_groups',
    { groups: ['g'] },
    [{ group: 'g' }],
    [GROUPS, ...TOPICS],
    [group('g'), group('other'), ...committed(U0)],
  ],
  ['list_group_offsets', { groups: ['g'] }, [{ group: 'g' }], TOPICS, committed(U0)],
  ['list_group_offsets', { groups: ['g'], partitions: [T0] }, [{ group: 'g', ...T0 }], TOPICS, committed(T0)],
  [
    'alter_group_offsets',
    { group: 'g', offsets: [{ ...T0, offset: 1 }] },
    [{ group: 'g', ...T0 }],
    TOPICS,
    committed(T0, U0),
  ],
  ['delete_group_offsets', { group: 'g', partitions: [T0] }, [{ group: 'g', ...T0 }], TOPICS, committed(T0, U0)],
  ['describe_acls', { filter: READERS }, [], [], [ACLS]],
  ['create_acls', { acls: [READ] }, [{ acl: READ }], [], [ACLS, { kind: 'acl', acl: READ }]],
  [
    'delete_acls',
    { filters: [READERS] },
    [{ acl: expect.objectContaining(READERS) }],
    [ACLS],
    [ACLS, { kind: 'acl', acl: READ }],
  ],
];

const BROKER_NEIGHBOURS = ['log.cleaner.backoff.ms', 'log.cleaner.min.compaction.lag.ms'];
const GROUP_NEIGHBOURS = ['consumer.session.timeout.ms', 'consumer.heartbeat.interval.ms'];
/** The same for the calls that the second edition added. */
const LATER_CALLS = [
  [
    'offsets_by_time',
    { partitions: [T0], timestamp: 7 },
    [T0],
    [],
    [{ kind: 'offset_by_time', ...T0, timestamp: '7' }],
  ],
  [
    'describe_broker_settings',
    { brokers: [2], names: ['a', 'b'] },
    [{ broker: 2 }],
    [],
    [ofBroker(2, 'a'), ofBroker(2, 'b')],
  ],
  [
    'describe_group_settings',
    { groups: ['g'], names: ['a', 'b'] },
    [{ group: 'g' }],
    [],
    [ofGroup('g', 'a'), ofGroup('g', 'b')],
  ],
  [
    'alter_broker_settings',
    { brokers: [{ broker: 2, settings: { a: '1' } }] },
    [{ broker: 2 }],
    [],
    [1, 2, 3].flatMap((broker) => ['a', ...BROKER_NEIGHBOURS].map((name) => ofBroker(broker, name))),
  ],
  [
    'alter_group_settings',
    { groups: [{ group: 'g', settings: { a: '1' } }] },
    [{ group: 'g' }],
    [],
    ['a', ...GROUP_NEIGHBOURS].map((name) => ofGroup('g', name)),
  ],
  ['reassign_partitions', { partitions: [{ ...T0, replicas: [2] }] }, [T0], TOPICS, placed('replicas', T0, U0)],
  ['list_reassignments', { partitions: [T0] }, [], [], placed('replicas', T0)],
  ['elect_leaders', { partitions: [T0] }, [T0], TOPICS, placed('leader', T0, U0)],
];

test.each([...CALLS, ...LATER_CALLS])('%s with %j', (name, fields, resources, lookups, queries) => {
  const call = command(name, fields);
  expect(resourcesOf(call)).toEqual(resources);
  expect(declarationOf(call).lookups?.(SCOPE) ?? []).toEqual(lookups);
  expect(queriesFor(call, SCOPE, LOOKED_UP)).toEqual(queries);
});

test("what is kept in each broker's copy of the metadata is read from every broker", () => {
  const kinds = [...new Set(CALLS.flatMap((row) => [...row[3], ...row[4]]).map(({ kind }) => kind))];
  expect(kinds.filter((kind) => isReplicated({ kind })).sort()).toEqual(['acl', 'acls', 'setting', 'topic', 'topics']);
});

test("replicas, leaders and a group's settings are read from every broker, and a broker's settings from it alone", () => {
  const kinds = ['replicas', 'leader', 'group_setting', 'broker_setting', 'offset_by_time'];
  expect(kinds.filter((kind) => isReplicated({ kind }))).toEqual(['replicas', 'leader', 'group_setting']);
});

test('only a setting that is restored is read from the sentinel', () => {
  const call = command('alter_settings', { topics: [{ topic: 't', settings: { a: null, b: '1' } }] });
  const sentinel = sentinelFor('run-', 'c4');
  expect(declarationOf(call).sentinelQueries(call, sentinel)).toEqual([setting('run-testlab-fence-c4', 'a')]);
  expect([{ topic: sentinel }, { topic: 't' }, { topic: undefined }, { group: sentinel }].map(isSentinel)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

describe('on the wire', () => {
  const { cluster, topics, acl: one, acls } = WIRE_QUERIES;
  const ANY = { resourceTypeFilter: 1, patternTypeFilter: 1, operation: 1, permissionType: 1 };
  const EVERY_ACL = { ...ANY, resourceNameFilter: null, principalFilter: null, hostFilter: null };

  test('the cluster is asked about no topic, and its brokers are put in order', () => {
    expect([cluster.api, cluster.request()]).toEqual(['Metadata', { topics: [] }]);
    const reply = { clusterId: 'c', brokers: [2, 10, 1].map((nodeId) => ({ nodeId })) };
    expect(cluster.toFact(reply)).toEqual({ kind: 'cluster', cluster_id: 'c', brokers: [1, 2, 10] });
  });

  test("a list of topics creates none, and keeps the run's own in order", () => {
    expect([topics.api, topics.request()]).toEqual(['Metadata', { topics: null, allowAutoTopicCreation: false }]);
    const reply = { topics: ['run-b', null, 'other-run-', 'run-a'].map((name) => ({ name })) };
    expect(topics.toFact(reply, SCOPE)).toEqual({ kind: 'topics', topics: ['run-a', 'run-b'] });
  });

  test('ACLs are asked for with no filter', () => {
    for (const query of [one, acls]) expect([query.api, query.request()]).toEqual(['DescribeAcls', EVERY_ACL]);
  });

  const replyWith = (resourceType, operation) => ({
    resources: [
      {
        resourceType,
        resourceName: 'g',
        patternType: 3,
        acls: [{ principal: 'User:a', host: '*', operation, permissionType: 3 }],
      },
    ],
  });

  test("a group's ACL is found, and is removed as a group's", () => {
    const asked = JSON.parse(JSON.stringify(acl('read', { topic: undefined, group: 'g' })));
    expect(one.toFact(replyWith(3, 3), { acl: asked })).toEqual({ kind: 'acl', acl: asked, exists: true });
    const { query, api, request } = LEFTOVERS['admin.create_acls'];
    expect([query('run-'), api, request(aclList(asked))]).toEqual([
      ACLS,
      'DeleteAcls',
      { filters: [{ ...EVERY_ACL, resourceTypeFilter: 3, resourceNameFilter: 'g' }] },
    ]);
  });

  test('a code that Testlab does not know is an error, and no other ACL', () => {
    expect(() => acls.toFact(replyWith(3, 99), { prefix: 'g' })).toThrow(
      'an ACL has the code 99, which stands for none of all, read',
    );
  });
});
