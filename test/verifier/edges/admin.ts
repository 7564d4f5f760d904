import {
  aclExists,
  aclList,
  at,
  both,
  call,
  committed,
  create,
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
  retain,
  SENTINEL,
  setting,
  topic,
  WRITE,
} from '../stories/admin.ts';
import { ANY } from '../story.ts';

const TWO = { topics: ['t', 'u'] };
const disturb = (tale) => tale.control('broker.configure_topic', { topic: 't', settings: {} });
const beside = (name, fields, answer) => (tale) => tale.call(`admin.${name}`, { on: 'a', ...fields }, answer);
/** A creation that the client calls done, and that the broker doesn't show. */
const uncreated = (more) => call('create_topics', create, { before: [topic(null)], ...more });
const unmoved = (more) =>
  call('alter_group_offsets', { offsets: { ...at(0), offset: 1 } }, { before: [committed('3')], ...more });
const trim = (after, more) =>
  call('delete_records', { offsets: { ...at(0), offset: 3 } }, { before: [range('0', '5')], after, ...more });
const sending = (to) => opened().producer().send('x', { terminal: 'possibly_sent' }, { topic: to }, ANY);
const failedFor = (code, resource = { topic: 't' }) => ({ outcomes: [{ ...resource, error: error(code) }] });
const deleted = (fields, answer) =>
  call('delete_topics', fields, { before: [topic(1)], after: [topic(null), SENTINEL], expect: ANY, ...answer });
const describe = (outcomes, more, fields = { topics: 't' }) =>
  call('describe_topics', fields, { result: { outcomes }, before: [topic(1)], ...more });
const partitionsOf = (count, name = 't') => ({ topic: name, partitions: topic(count).partitions });
const list = (kind, said, more) =>
  call(`list_${kind}`, {}, { result: { [kind]: said }, before: [{ kind, [kind]: ['x'] }], ...more });
const live = { ...member, instance_id: null, epoch: null };
const reader = () =>
  opened()
    .write('r')
    .consumer()
    .event('assigned', { handle: 'c', partitions: [at(0)] });
const describeGroup = (outcomes, fact, tale) =>
  call('describe_groups', { groups: 'group' }, { tale, result: { outcomes }, before: [fact] });
const consuming = (options) => opened().consumer({ auto_commit: 100, ...options });

/** Two actors, each with one step. The second creates a topic that the broker doesn't show, after `first` has ended. */
function inLanes(first, { lanes = ['2.x.1', '2.y.1'], after } = {}) {
  const tale = opened();
  const creating = { 'admin.create_topics': { on: 'a', ...create } };
  const actors = Object.fromEntries(['x', 'y'].map((actor) => [actor, Array(12).fill(creating)]));
  tale.control('actors.start', { as: 'g', actors }).event('released', { barrier: 'g' });
  const inLane = (step, tell) => Object.assign(tale, { lane: step && { step } }).also(tell);
  inLane(lanes[0], first);
  inLane(lanes[1], () => uncreated({ tale }));
  inLane(undefined, () => tale.add('harness', 'joined', { step: '3', name: 'g', completed: ['x', 'y'] }));
  after?.(tale);
  // The other steps only have to have ended.
  for (const actor of ['x', 'y'])
    for (let step = 1; step <= 12; step++)
      tale.add('harness', 'control', { step: `2.${actor}.${step}`, begun: 0, since: 0, met: true });
  return tale;
}
const deletion = beside('delete_topics', { topics: 't' });

export default {
  'a change that the environment may have undone': ['passes', () => uncreated({ meanwhile: disturb })],
  'a change after the environment acted': ['ADMIN-001', () => uncreated({ tale: disturb(opened()) })],
  'a change before the environment acted': ['ADMIN-001', () => disturb(uncreated())],
  'a change beside a step that only waits': [
    'ADMIN-001',
    () => uncreated({ meanwhile: (tale) => tale.control('rest', { for: 1 }) }),
  ],
  'a change that another kind of change may have undone': [
    'passes',
    () => uncreated({ meanwhile: beside('delete_topics', TWO) }),
  ],
  'a change beside that of another topic': [
    'ADMIN-001',
    () => uncreated({ meanwhile: beside('delete_topics', { topics: 'u' }) }),
  ],
  'a change beside a validation': [
    'ADMIN-001',
    () => uncreated({ meanwhile: beside('add_partitions', { ...create, validate_only: true }) }),
  ],
  'a change beside a question': [
    'ADMIN-001',
    () => uncreated({ meanwhile: beside('describe_topics', { topics: 't' }, { result: { outcomes: [] } }) }),
  ],
  "a topic's change beside a consumer's call": ['ADMIN-001', () => uncreated({ meanwhile: (tale) => tale.consumer() })],
  "a group's change beside a consumer's call": ['passes', () => unmoved({ meanwhile: (tale) => tale.consumer() })],
  "a group's change beside an admin call": [
    'ADMIN-011',
    () => unmoved({ meanwhile: beside('delete_topics', { topics: 'u' }) }),
  ],
  "a group's change under automatic commits": ['passes', () => unmoved({ tale: consuming().consumer({ as: 'd' }) })],
  "a group's change under another group's automatic commits": [
    'ADMIN-011',
    () => unmoved({ tale: consuming({ group: 'other' }) }),
  ],
  "a group's change after its automatic committer closed": [
    'ADMIN-011',
    () => unmoved({ tale: consuming().event('stopped', { handle: 'c' }).call('close', { on: 'c' }) }),
  ],
  "a change that another actor's may have undone": ['passes', () => inLanes(deletion)],
  "a change after its own actor's": ['ADMIN-001', () => inLanes(deletion, { lanes: ['2.x.9', '2.x.10'] })],
  "an actor's change before one that follows the join": ['ADMIN-001', () => inLanes(() => {}, { after: deletion })],
  'a change that was so already': ['passes', () => call('create_topics', create, { before: [topic(2)] })],
  'a change that was so already, and is no longer': [
    'ADMIN-001',
    () => call('create_topics', create, { before: [topic(2)], after: [topic(1)] }),
  ],
  'a change with no answer': ['CLIENT-101', () => uncreated({ silent: true }).hang().end({ early: true })],
  'a change that fails against the scenario': [
    'CLIENT-001',
    () => call('delete_topics', { topics: 't' }, { error: error(29), before: [topic(1)], after: [topic(null)] }),
  ],
  'a change with one read missing': [
    'HARNESS-001',
    () => uncreated({ before: [topic(null), topic(1, 'u')], after: [topic(2)] }),
  ],
  'a change whose read a crash cut short': [
    'CLIENT-102',
    () => uncreated({ after: [] }).event('crashed', { message: 'boom' }).end({ early: true }),
  ],

  'a change that was made though the call timed out': ['passes', () => deleted({ topics: 't' }, { error: error(7) })],
  'a change that was made though its resource failed': [
    'passes',
    () => deleted({ topics: 't' }, { result: failedFor(3) }),
  ],
  'a change that was made though the call was denied': [
    'ADMIN-007',
    () => deleted({ topics: 't' }, { error: error(29) }),
  ],
  'a change that was made though its resource was denied': [
    'ADMIN-007',
    () => deleted(TWO, { result: { outcomes: [{ topic: 'u' }, ...failedFor(29).outcomes] } }),
  ],
  'a change that was made though one of several was denied': ['passes', () => deleted(TWO, { error: error(29) })],
  'a denied change that was not made': [
    'passes',
    () => deleted({ topics: 't' }, { error: error(29), after: [topic(1), SENTINEL] }),
  ],
  'a validation with no sentinel proves nothing': [
    'passes',
    () => call('create_topics', { ...create, validate_only: true }, { before: [topic(null)] }),
  ],
  'a validation of settings with no sentinel proves nothing': [
    'passes',
    () => call('alter_settings', { topics: retain(5), validate_only: true }, { before: [setting('9')] }),
  ],
  'a validation that leaves only other topics alone proves nothing': [
    'passes',
    () =>
      call(
        'create_topics',
        { ...create, validate_only: true },
        { before: [topic(1, 'u')], after: [topic(1, 'u'), SENTINEL] },
      ),
  ],
  'a validation of two topics': [
    'passes',
    () =>
      call(
        'create_topics',
        { topics: [{ topic: 't' }, { topic: 'u' }], validate_only: true },
        { before: [topic(null)], after: [topic(null), SENTINEL] },
      ),
  ],
  'settings that were replaced on one topic of two': [
    'passes',
    () =>
      call(
        'alter_settings',
        { topics: [retain(5), { ...retain(5), topic: 'u' }] },
        { before: [setting('1', 'segment.ms')], after: [setting('2', 'segment.ms')] },
      ),
  ],
  'settings that took the partitions with them': [
    'ADMIN-016',
    () => call('alter_settings', { topics: retain(5) }, { before: [topic(1)], after: [topic(2)] }),
  ],
  'settings that were spared': [
    'passes',
    () => call('alter_settings', { topics: retain(5) }, { tale: incremental(), before: [setting('1', 'segment.ms')] }),
  ],
  'a group that its member made meanwhile': [
    'passes',
    () => call('delete_groups', { groups: 'other' }, { before: [group(null)], after: [group('Stable', [live])] }),
  ],
  'an empty group that appeared meanwhile': [
    'ADMIN-013',
    () => call('delete_groups', { groups: 'other' }, { before: [group(null)], after: [group('Empty')] }),
  ],
  'validations that both succeed': [
    'passes',
    () =>
      call(
        'create_topics',
        { ...create, validate_only: true },
        { tale: opened(), before: [topic(null)], meanwhile: beside('create_topics', create) },
      ),
  ],
  'two creations with a deletion beside them': [
    'passes',
    () =>
      opened().also((tale) => {
        const ids = ['create', 'delete', 'create'].map((verb) =>
          tale.start(`admin.${verb}_topics`, { on: 'a', topics: verb === 'create' ? create.topics : 't' }),
        );
        for (const id of ids) tale.complete(id);
      }),
  ],
  'two changes of settings that overlap may both succeed': [
    'passes',
    () => race('alter_settings', [retain(5), retain(5)], { before: setting('9'), after: setting('5') }),
  ],

  'a high watermark that rose by itself': ['ADMIN-017', () => trim([range('3', '6')], { tale: sending('u') })],
  'a high watermark that a send may have raised': [
    'passes',
    () => trim([range('3', '6')], { tale: sending('u').send('y', { terminal: 'possibly_sent' }, {}, ANY) }),
  ],
  'a deletion that was not made is judged no further': ['ADMIN-017', () => trim([range('2', '2')])],
  'watermarks beside another deletion': [
    'passes',
    () => trim([range('3', '3')], { meanwhile: beside('delete_records', { offsets: { ...at(0), offset: 3 } }) }),
  ],
  'a deletion that timed out, and was not made': [
    'ADMIN-017',
    () => trim([range('0', '5')], { result: failedFor(7, at(0)) }),
  ],
  'a deletion that failed otherwise, and was made': [
    'ADMIN-017',
    () => trim([range('3', '5')], { result: failedFor(3, at(0)) }),
  ],
  'another change that timed out, and was made': [
    'ADMIN-007',
    () => deleted({ topics: 't' }, { expect: {}, result: failedFor(7) }),
  ],
  "a topic's error covers its partitions": [
    'passes',
    () => trim([range('0', '5')], { result: failedFor(3), expect: { fails: 'unknown_topic' } }),
  ],
  "a partition's error is its topic's": ['ADMIN-003', () => describe(failedFor(3, at(0)).outcomes)],
  'an error that is none of those expected': [
    'ADMIN-003',
    () => describe(failedFor(29).outcomes, { expect: { fails: 'timeout', may_fail: 'network' } }),
  ],
  'an error in one of the resources that were singled out': [
    'passes',
    () =>
      describe(failedFor(29).outcomes, { expect: { fails: 'authorization', only: [{ topic: 'u' }, { topic: 't' }] } }),
  ],
  'a missing topic may be left out': [
    'passes',
    () => describe([], { before: [topic(null)], expect: { fails: 'unknown_topic' } }),
  ],
  'a failure for a topic that exists proves nothing': [
    'passes',
    () => describe(failedFor(3).outcomes, { expect: { fails: 'unknown_topic' } }),
  ],
  'a failure that is only allowed proves nothing': [
    'passes',
    () => describe(failedFor(3).outcomes, { before: [topic(null)], expect: ANY }),
  ],
  'two outcomes for one topic': ['ADMIN-003', () => describe([partitionsOf(2), partitionsOf(2)])],
  'an outcome of a change that nobody asked for': [
    'ADMIN-007',
    () => deleted({ topics: 't' }, { result: { outcomes: [{ topic: 't' }, { topic: 'u' }] } }),
  ],
  'outcomes in the promised order, with others between': [
    'passes',
    () =>
      describe(
        [],
        { result: { outcomes: ['t', 'x', 'u', 'v'].map((name) => partitionsOf(1, name)), ordered: true } },
        { topics: ['t', 'u', 'v'] },
      ),
  ],
  'outcomes that go back at the end': [
    'ADMIN-003',
    () =>
      describe(
        [],
        { result: { outcomes: ['t', 'v', 'u'].map((name) => partitionsOf(1, name)), ordered: true } },
        { topics: ['t', 'u', 'v'] },
      ),
  ],
  "a group's partitions in the promised order": [
    'passes',
    () =>
      call(
        'list_group_offsets',
        {},
        { result: { ...offsets(committed('1'), committed('1', 1)), ordered: true }, before: [] },
      ),
  ],

  'a description that was right at first': ['passes', () => describe([partitionsOf(1)], { after: [topic(2)] })],
  'a description that is right at last': ['passes', () => describe([partitionsOf(2)], { after: [topic(2)] })],
  'a description beside a change': [
    'passes',
    () => describe([partitionsOf(2)], { meanwhile: beside('add_partitions', create) }),
  ],
  'a description beside the environment': ['passes', () => describe([partitionsOf(2)], { meanwhile: disturb })],
  'a description that leaves its topic out': ['ADMIN-003', () => describe([], { after: [topic(1), topic(1, 'u')] })],
  'a cluster with no word of its controller': [
    'passes',
    () =>
      call(
        'describe_cluster',
        {},
        { result: { cluster_id: 'x', brokers: [1] }, before: [{ kind: 'cluster', cluster_id: 'x', brokers: [1] }] },
      ),
  ],
  'a cluster whose controller is not known': [
    'passes',
    () =>
      call(
        'describe_cluster',
        {},
        {
          result: { cluster_id: 'x', brokers: [1], controller: -1 },
          before: [{ kind: 'cluster', cluster_id: 'x', brokers: [1] }],
        },
      ),
  ],
  'an offset that is neither end': [
    'ADMIN-005',
    () =>
      call(
        'list_offsets',
        { partitions: at(0) },
        { result: offsets({ ...at(0), offset: '4' }), before: [range('0', '5', '3')] },
      ),
  ],
  ...Object.fromEntries(
    ['earliest', 'latest'].map((end) => [
      `the ${end} offset of a partition that is not there`,
      [
        'ADMIN-005',
        () =>
          call(
            'list_offsets',
            { partitions: at(0), at: end },
            { result: offsets({ ...at(0), offset: '0' }), before: [{ ...range(), range: null }] },
          ),
      ],
    ]),
  ),
  'offsets that leave a partition out': [
    'ADMIN-005',
    () => call('list_offsets', { partitions: both }, { result: offsets(), before: [range('0', '5')] }),
  ],
  'settings that leave a topic out': [
    'ADMIN-015',
    () => call('describe_settings', { topics: 't', names: 'x' }, { result: offsets(), before: [setting('9')] }),
  ],
  'a topic with no settings': [
    'ADMIN-015',
    () =>
      call(
        'describe_settings',
        { topics: 't', names: 'x' },
        { result: offsets({ topic: 't' }), before: [setting('9')] },
      ),
  ],
  'a list that fails': ['passes', () => list('topics', [], { error: error(7), expect: ANY })],
  "a list with the harness's own topic": ['passes', () => list('topics', ['x', SENTINEL.topic])],
  'a list that lacks a topic being deleted': [
    'passes',
    () => list('topics', [], { meanwhile: beside('delete_topics', { topics: 'x' }) }),
  ],
  'a list that lacks a group being deleted': [
    'passes',
    () => list('groups', [], { meanwhile: beside('delete_groups', { groups: 'x' }) }),
  ],
  'a group that is left out is dead': ['ADMIN-010', () => describeGroup([], group('Empty'))],
  "a group's state in another spelling": [
    'passes',
    () => describeGroup([{ group: 'group', state: 'PREPARING_REBALANCE' }], group('PreparingRebalance')),
  ],
  'a group with one member that has delivered nothing': [
    'ADMIN-010',
    () => describeGroup([], group('Stable', [live, { ...live, client_id: 'd' }]), reader().deliver('r')),
  ],
  'a group that delivers only later': [
    'ADMIN-010',
    () => describeGroup([], group('Stable', [live]), reader()).deliver('r'),
  ],
  'a working group of the new protocol': [
    'ADMIN-010',
    () => describeGroup([], { ...group('Stable', [live]), protocol: 'consumer' }, reader().deliver('r')),
  ],
  'the deletion of a working group': [
    'ADMIN-013',
    () =>
      call('delete_groups', { groups: 'group' }, { tale: reader().deliver('r'), before: [group('Stable', [live])] }),
  ],
  'a change beside another kind may leave any state': [
    'passes',
    () =>
      uncreated({ meanwhile: beside('add_partitions', { topics: { topic: 't', partitions: 3 } }), after: [topic(1)] }),
  ],

  'a deletion of ACLs that does not say which it deleted': ['passes', () => deleteReaders({ deleted: null })],
  'an ACL that an overlapping call created': [
    'passes',
    () =>
      deleteReaders({
        before: [aclList(READ), aclExists(READ, true)],
        meanwhile: beside('create_acls', { acls: WRITE }),
      }),
  ],
  'an ACL that an overlapping call may have deleted first': [
    'passes',
    () => deleteReaders({ deleted: [], meanwhile: beside('delete_acls', { filters: READ }) }),
  ],
  'an ACL that stays, beside the deletion of its topic': [
    'ADMIN-103',
    () => deleteReaders({ after: [aclList(READ, WRITE), aclExists(READ, true)], meanwhile: deletion }),
  ],
  'a list that lacks an ACL being deleted': [
    'passes',
    () =>
      call(
        'describe_acls',
        { filter: { topic: 't' } },
        {
          result: { acls: [WRITE] },
          before: [aclList(READ, WRITE)],
          meanwhile: beside('delete_acls', { filters: READ }),
        },
      ),
  ],

  ...Object.fromEntries(
    [
      ['a growth that lost to a smaller one', 'ADMIN-104', [3, 2], 37],
      ['a growth that lost to a larger one', 'passes', [2, 3], 37],
      ['a growth that failed beside a smaller one, for another reason', 'passes', [3, 2], 13],
    ].map(([name, contracts, counts, code]) => [
      name,
      [
        contracts,
        () =>
          race(
            'add_partitions',
            counts.map((partitions) => ({ topic: 't', partitions })),
            {
              errors: [error(code)],
              expect: ANY,
              before: topic(1),
              after: topic(counts[1]),
            },
          ),
      ],
    ]),
  ),
  'a creation that lost to a topic which was then deleted': [
    'passes',
    () => uncreated({ error: error(36), expect: ANY, meanwhile: deletion }),
  ],
  'a whole call that fails for one topic, where the client promises no more': [
    'passes',
    () => deleted(TWO, { error: error(3), expect: { fails: 'unknown_topic', only: { topic: 'u' } } }),
  ],
  'a whole call that fails for all its topics, where the client promises outcomes': [
    'passes',
    () =>
      deleted(TWO, {
        tale: opened({ capabilities: ['admin.outcomes'] }),
        error: error(3),
        expect: { fails: 'unknown_topic' },
        before: [topic(null)],
      }),
  ],
};
