import {
  acl,
  aclExists,
  aclList,
  at,
  both,
  call,
  committed,
  create,
  created,
  createTwo,
  deleteReaders,
  error,
  group,
  incremental,
  member,
  offsets,
  opened,
  READ,
  race,
  range,
  refused,
  retain,
  SENTINEL,
  setting,
  topic,
  WRITE,
} from '../stories/admin.ts';

const OWNERS = [
  ['broker', 1],
  ['group', 'group'],
];
const settingOf = (owner, of, name, value) => ({ kind: `${owner}_setting`, [owner]: of, name, value });
const replicasOf = (partition, replicas, adding = [], removing = []) => ({
  kind: 'replicas',
  ...at(partition),
  replicas,
  adding,
  removing,
});

export default {
  // The broker deleted the records, so the timeout may be its own.
  'HARNESS-001': (bad) =>
    call(
      'delete_records',
      { offsets: { ...at(0), offset: 3 } },
      {
        result: { outcomes: [{ ...at(0), error: bad ? error(7) : null }] },
        before: [range('0', '5')],
        after: [range('3', '5')],
      },
    ),
  'ADMIN-001': [
    (bad) => call('create_topics', create, { before: [topic(null)], after: [topic(bad ? 1 : 2)] }),
    // One broker of two never shows it.
    (bad) => call('create_topics', create, { before: [topic(null)], after: [topic(2), topic(bad ? null : 2)] }),
    (bad) =>
      call('create_topics', { topics: retain(5) }, { before: [setting(null)], after: [setting(bad ? '-1' : '5')] }),
  ],
  'ADMIN-002': (bad) => call('add_partitions', create, { before: [topic(1)], after: [topic(bad ? 3 : 2)] }),
  'ADMIN-003': (bad) =>
    call(
      'describe_topics',
      { topics: 't' },
      {
        result: { outcomes: [{ topic: 't', partitions: topic(bad ? 1 : 2).partitions.toReversed() }] },
        before: [topic(2)],
      },
    ),
  'ADMIN-004': [
    (bad) =>
      call(
        'list_topics',
        {},
        { result: { topics: bad ? ['t'] : ['u', 't'] }, before: [{ kind: 'topics', topics: ['t', 'u'] }] },
      ),
    // A topic that appeared meanwhile may be listed or not, but the one that stayed must be.
    (bad) =>
      call(
        'list_topics',
        {},
        {
          result: { topics: bad ? ['u'] : ['t'] },
          before: [{ kind: 'topics', topics: ['t'] }],
          after: [{ kind: 'topics', topics: ['t', 'u'] }],
        },
      ),
  ],
  'ADMIN-005': [
    (bad) =>
      call(
        'list_offsets',
        { partitions: at(0), at: 'earliest' },
        { result: offsets({ ...at(0), offset: bad ? '0' : '2' }), before: [range('2', '5')] },
      ),
    (bad) =>
      call(
        'list_offsets',
        { partitions: at(0), isolation: 'read_committed' },
        {
          result: offsets({ ...at(0), offset: bad ? '5' : '3' }),
          before: [range('0', '5', '3')],
        },
      ),
  ],
  'ADMIN-006': [
    (bad) =>
      call(
        'list_group_offsets',
        { partitions: at(0) },
        { result: offsets(committed(bad ? null : '0')), before: [committed('0')] },
      ),
    (bad) =>
      call(
        'list_group_offsets',
        { partitions: at(0) },
        { result: offsets(committed(bad ? '0' : '-1')), before: [committed(null)] },
      ),
  ],
  'ADMIN-007': [
    (bad) => call('delete_topics', { topics: 't' }, { before: [topic(1)], after: [topic(bad ? 1 : null)] }),
    (bad) =>
      call(
        'delete_topics',
        { topics: 't' },
        { before: [topic(1), topic(1, 'u')], after: [topic(null), topic(bad ? null : 1, 'u')] },
      ),
  ],
  'ADMIN-008': [{ brokers: [1] }, { cluster_id: 'y' }, { controller: 3 }].map(
    (lie) => (bad) =>
      call(
        'describe_cluster',
        {},
        {
          result: { cluster_id: 'x', brokers: [2, 1], controller: 2, ...(bad && lie) },
          before: [{ kind: 'cluster', cluster_id: 'x', brokers: [1, 2] }],
        },
      ),
  ),
  'ADMIN-009': (bad) =>
    call(
      'list_groups',
      {},
      { result: { groups: bad ? ['g', 'g'] : ['g'] }, before: [{ kind: 'groups', groups: ['g'] }] },
    ),
  'ADMIN-010': (bad) =>
    call(
      'describe_groups',
      { groups: 'group' },
      {
        result: { outcomes: [{ group: 'group', state: bad ? 'DEAD' : 'EMPTY', members: [] }] },
        before: [group('Empty')],
      },
    ),
  'ADMIN-011': (bad) =>
    call(
      'alter_group_offsets',
      { offsets: { ...at(0), offset: 1 } },
      { before: [committed('3')], after: [committed(bad ? '2' : '1')] },
    ),
  'ADMIN-012': (bad) =>
    call(
      'delete_group_offsets',
      { partitions: at(0) },
      {
        before: [committed('3'), committed('4', 1)],
        after: [committed(null), committed(bad ? null : '4', 1)],
      },
    ),
  'ADMIN-013': [
    (bad) =>
      call('delete_groups', { groups: 'group' }, { before: [group('Empty')], after: [group(bad ? 'Empty' : null)] }),
    (bad) =>
      call(
        'delete_groups',
        { groups: 'group' },
        { error: bad ? undefined : error(68), expect: { fails: 'group_not_empty' }, before: [group('Stable')] },
      ),
  ],
  'ADMIN-014': [
    (bad) =>
      call('create_topics', create, {
        error: bad ? undefined : error(36),
        expect: { fails: 'already_exists' },
        before: [topic(2)],
        after: [topic(2), SENTINEL],
      }),
    (bad) =>
      call('create_topics', create, {
        error: error(36),
        expect: { fails: 'already_exists' },
        before: [topic(1)],
        after: [topic(bad ? 2 : 1), SENTINEL],
      }),
    (bad) =>
      race('create_topics', [create.topics, create.topics], {
        errors: [undefined, bad ? undefined : error(36)],
        expect: { may_fail: 'already_exists' },
        before: topic(null),
        after: topic(2),
      }),
  ],
  'ADMIN-015': (bad) =>
    call(
      'describe_settings',
      { topics: 't', names: 'retention.ms' },
      {
        result: {
          outcomes: [{ topic: 't', settings: { 'retention.ms': bad ? '9007199254740992' : '9007199254740993' } }],
        },
        before: [setting('9007199254740993')],
      },
    ),
  'ADMIN-016': [
    (bad) =>
      call('alter_settings', { topics: retain(5) }, { before: [setting('9')], after: [setting(bad ? '9' : '5')] }),
    // Only a client that promises to spare the other settings is held to it.
    (bad) =>
      call(
        'alter_settings',
        { topics: retain(5) },
        {
          tale: bad ? incremental() : opened(),
          before: [setting('9'), setting('1', 'segment.ms')],
          after: [setting('5'), setting('2', 'segment.ms')],
        },
      ),
    (bad) =>
      call(
        'alter_settings',
        { topics: retain(null) },
        {
          before: [setting('9')],
          after: [setting(bad ? '9' : '-1'), setting('-1', 'retention.ms', SENTINEL.topic)],
        },
      ),
    (bad) => race('alter_settings', [retain(5), retain(6)], { before: setting('9'), after: setting(bad ? '9' : '6') }),
  ],
  'ADMIN-017': [
    { after: [range('2', '5')] },
    { after: [range('3', '3')] },
    { result: { outcomes: [{ ...at(0), low: '2' }] } },
  ].map(
    (lie) => (bad) =>
      call(
        'delete_records',
        { offsets: { ...at(0), offset: 3 } },
        { before: [range('0', '5')], after: [range('3', '5')], ...(bad && lie) },
      ),
  ),
  'ADMIN-018': [
    (bad) => createTwo([refused, bad ? { ...created, error: error(36) } : created]),
    (bad) => createTwo([{ ...refused, error: error(bad ? 37 : 36) }, created]),
    (bad) => createTwo(bad ? [created] : [refused, created]),
    (bad) => createTwo([created, refused], bad),
  ],
  'ADMIN-019': [
    (bad) =>
      call(
        'describe_topics',
        { topics: 't' },
        {
          result: { outcomes: [bad ? { topic: 't', partitions: [] } : { topic: 't', error: error(3) }] },
          expect: { fails: 'unknown_topic' },
          before: [topic(null)],
        },
      ),
    (bad) =>
      call('add_partitions', create, {
        error: error(3),
        expect: { fails: 'unknown_topic' },
        before: [topic(null)],
        after: [topic(bad ? 2 : null), SENTINEL],
      }),
  ],
  'ADMIN-020': (bad) =>
    call(
      'create_topics',
      { ...create, validate_only: true },
      { before: [topic(null)], after: [topic(bad ? 2 : null), SENTINEL] },
    ),
  'ADMIN-021': (bad) =>
    call(
      'add_partitions',
      { ...create, validate_only: true },
      { before: [topic(1)], after: [topic(bad ? 2 : 1), SENTINEL] },
    ),
  'ADMIN-022': (bad) =>
    call(
      'alter_settings',
      { topics: retain(5), validate_only: true },
      { before: [setting('9')], after: [setting(bad ? '5' : '9'), SENTINEL] },
    ),
  'ADMIN-023': (bad) =>
    call(
      'list_group_offsets',
      { partitions: both },
      {
        result: offsets(committed('1'), ...(bad ? [] : [committed('2', 1)])),
        before: [committed('1'), committed('2', 1)],
      },
    ),
  'ADMIN-024': (bad) =>
    call(
      'list_group_offsets',
      { groups: ['g', 'h'] },
      {
        result: offsets(committed('1', 0, 'g'), committed(bad ? '1' : '2', 0, 'h')),
        before: [committed('1', 0, 'g'), committed('2', 0, 'h')],
      },
    ),
  'ADMIN-025': (bad) =>
    call(
      'alter_group_offsets',
      { offsets: both.map((place) => ({ ...place, offset: 1 })) },
      {
        before: [committed('3'), committed('3', 1)],
        after: [committed('1'), committed(bad ? '3' : '1', 1)],
      },
    ),
  'ADMIN-026': (bad) =>
    call(
      'delete_group_offsets',
      { partitions: both },
      {
        before: [committed('3'), committed('3', 1)],
        after: [committed(null), committed(bad ? '3' : null, 1)],
      },
    ),
  'ADMIN-027': (bad) =>
    call(
      'describe_groups',
      { groups: 'group' },
      {
        tale: opened()
          .write('r')
          .consumer()
          .event('assigned', { handle: 'c', partitions: [at(0)] })
          .deliver('r'),
        result: {
          outcomes: [{ group: 'group', state: 'Stable', members: [{ ...member, ...(bad && { partitions: [] }) }] }],
        },
        before: [group('Stable', [{ ...member, instance_id: null, epoch: null }])],
      },
    ),
  'ADMIN-101': [
    // It was never created, it came with another, or one broker of two lacks it.
    ...[
      [aclList(), aclExists(READ, false)],
      [aclList(READ, WRITE), aclExists(READ, true)],
      [aclList(READ), aclExists(READ, true), aclList(), aclExists(READ, false)],
    ].map(
      (wrong) => (bad) =>
        call(
          'create_acls',
          { acls: READ },
          {
            before: [aclList(), aclExists(READ, false)],
            after: bad ? wrong : [aclList(READ), aclExists(READ, true)],
          },
        ),
    ),
    // It was refused, and exists all the same.
    (bad) =>
      call(
        'create_acls',
        { acls: READ },
        {
          result: { outcomes: [{ acl: READ, error: error(42) }] },
          expect: { fails: 'invalid_argument' },
          before: [aclExists(READ, false)],
          after: [aclExists(READ, bad), SENTINEL],
        },
      ),
  ],
  'ADMIN-102': [[], [READ, READ], [READ, WRITE], [acl('read', { permission: 'deny' })]].map(
    (wrong) => (bad) =>
      call(
        'describe_acls',
        { filter: { topic: 't', operation: 'read' } },
        {
          result: { acls: bad ? wrong : [{ ...READ, group: null }] },
          before: [aclList(READ, WRITE)],
        },
      ),
  ),
  'ADMIN-103': [
    { after: [aclList(READ, WRITE), aclExists(READ, true)] },
    { after: [aclList(), aclExists(READ, false)] },
    { deleted: [] },
    { deleted: [READ, WRITE] },
  ].map((lie) => (bad) => deleteReaders(bad ? lie : {})),
  'ADMIN-104': [
    ['create_topics', create.topics, 36, topic(null), topic(2)],
    ['add_partitions', create.topics, 37, topic(1), topic(2)],
    ['delete_topics', 't', 3, topic(1), topic(null)],
    ['delete_topics', 't', 7, topic(1), topic(null)],
  ].map(
    ([name, topics, code, before, won]) =>
      (bad) =>
        race(name, [topics, topics], {
          errors: [error(code), bad ? error(code) : undefined],
          expect: { may_fail: 'any' },
          before,
          after: bad ? before : won,
        }),
  ),
  'ADMIN-106': [
    ['2', '2', '5'],
    ['2', '2', null],
    [null, '-1', '2'],
    [null, '5', '0'],
  ].map(
    ([offset, right, wrong]) =>
      (bad) =>
        call(
          'offsets_by_time',
          { partitions: at(0), timestamp: 7 },
          {
            result: { outcomes: [{ ...at(0), offset: bad ? wrong : right }] },
            before: [{ kind: 'offset_by_time', ...at(0), timestamp: '7', offset, high: '5' }],
          },
        ),
  ),
  'ADMIN-107': OWNERS.map(
    ([owner, name]) =>
      (bad) =>
        call(
          `describe_${owner}_settings`,
          { [`${owner}s`]: name, names: 'a' },
          {
            result: { outcomes: [{ [owner]: name, settings: { a: bad ? '2' : '1' } }] },
            before: [settingOf(owner, name, 'a', '1')],
          },
        ),
  ),
  // The setting kept its value, or another went with it.
  'ADMIN-108': OWNERS.flatMap(([owner, name]) =>
    [
      ['1', '1'],
      ['2', '9'],
    ].map((wrong) => (bad) => {
      const both = ([a, b]) => [settingOf(owner, name, 'a', a), settingOf(owner, name, 'b', b)];
      return call(
        `alter_${owner}_settings`,
        { [`${owner}s`]: { [owner]: name, settings: { a: 2 } } },
        { before: both(['1', '1']), after: both(bad ? wrong : ['2', '1']) },
      );
    }),
  ),
  // It stayed, its replicas are in another order, or its neighbour moved too.
  'ADMIN-109': [
    [replicasOf(0, [1]), replicasOf(1, [1])],
    [replicasOf(0, [2, 3]), replicasOf(1, [1])],
    [replicasOf(0, [3, 2]), replicasOf(1, [3, 2])],
  ].map(
    (wrong) => (bad) =>
      call(
        'reassign_partitions',
        { partitions: { ...at(0), replicas: [3, 2] } },
        {
          before: [replicasOf(0, [1]), replicasOf(1, [1])],
          after: bad ? wrong : [replicasOf(0, [3, 2, 1], [3, 2], [1]), replicasOf(1, [1])],
        },
      ),
  ),
  'ADMIN-110': [[], [{ adding: [1], removing: [2] }], [{}, { partition: 1 }]].map((wrong) => (bad) => {
    const moving = { ...at(0), replicas: [2, 1], adding: [2], removing: [1] };
    return call(
      'list_reassignments',
      { partitions: both },
      {
        result: { reassignments: bad ? wrong.map((change) => ({ ...moving, ...change })) : [moving] },
        before: [{ kind: 'replicas', ...moving }, replicasOf(1, [1])],
      },
    );
  }),
  // Nobody was elected, or every partition had an election.
  'ADMIN-111': [
    [2, 2],
    [1, 1],
  ].map((wrong) => (bad) => {
    const led = (leaders) => leaders.map((leader, index) => ({ kind: 'leader', ...at(index), leader, preferred: 1 }));
    return call('elect_leaders', { partitions: at(0) }, { before: led([2, 2]), after: led(bad ? wrong : [1, 2]) });
  }),
  'ADMIN-105': (bad) =>
    call(
      'create_topics',
      { topics: [{ topic: 't' }, { topic: 'u' }] },
      {
        tale: opened({ capabilities: ['admin.outcomes'] }),
        ...(bad ? { error: error(36) } : { result: { outcomes: [refused, created] } }),
        expect: { fails: 'already_exists', only: { topic: 't' } },
        before: [topic(1), topic(null, 'u')],
        after: [topic(1), topic(1, 'u'), SENTINEL],
      },
    ),
};
