import type { WorkloadName } from '../../formats/exploration.ts';
import { REQUEST_TIMEOUT, SESSION } from '../faults.ts';
import {
  attempt,
  begun,
  type Can,
  closing,
  type Interruption,
  type Meanwhile,
  optionsOf,
  type Phase,
  present,
  RECOVERY,
  retried,
  type Script,
  step,
  TOPIC_GROWS,
  UNDISTURBED,
  type Workload,
  type Written,
} from './workload.ts';

const KINDS: Partial<Record<WorkloadName, [says: string, fields: object]>> = {
  direct: ['A direct consumer', { protocol: 'direct' }],
  classic: ['A member of a classic group', {}],
  cooperative: ['A member of a cooperative group', { cooperative: true }],
  kip848: ['A member of a KIP-848 group', { protocol: 'kip848' }],
  'auto-commit': ['A member that commits by itself', { auto_commit: '500ms' }],
};

const SETTINGS = {
  // Some clients take no less than 1000 bytes for a whole fetch.
  'tiny-fetches': { partition_max_bytes: 1, fetch_max_bytes: 1000 },
  'one-record': { max_records: 1 },
  // This is the most that some clients take.
  'most-records': { max_records: 1_000_000 },
  'read-committed': { isolation: 'read_committed' },
};
const MEMBER_SETTINGS = { static: { instance_id: 'one' }, 'commit-on-revoke': { commit_on_revoke: true } };

const FIRST = { topic: 't', partition: 0 };
const REPORTS = { may_report: 'any' };
/** Most of a case is spent waiting, and an idle consumer costs CPU time for each heartbeat and fetch. */
const PACE = { session_timeout: SESSION, heartbeat_interval: 400, fetch_max_wait: 300 };

export function consumerWorkloads(can: Can): Workload[] {
  return Object.entries(KINDS).map(
    ([name, [says, fields]]): Workload => ({
      name: name as WorkloadName,
      family: name === 'direct' ? 'direct' : 'member',
      says: `${says} goes on from its position, or gives up with an error`,
      topics: { t: { partitions: 2 }, u: {} },
      ...(name === 'kip848' && { groups: { group: { settings: { 'consumer.session.timeout.ms': SESSION } } } }),
      settings: { ...SETTINGS, ...(name !== 'direct' && MEMBER_SETTINGS) },
      script({ setting }) {
        const options = {
          ...fields,
          ...PACE,
          ...optionsOf(can, { request_timeout: REQUEST_TIMEOUT, metadata_max_age: '1s' }),
        };
        if (name === 'direct') return directScript(can, { ...options, ...setting });
        const onlyMarks = name === 'auto-commit' && can('group.commit_only_marks');
        return memberScript(onlyMarks ? withoutCommits(can) : can, options, setting);
      },
    }),
  );
}

function withoutCommits(can: Can): Can {
  return (capability) =>
    capability !== 'consumer.commit_offsets' && capability !== 'consumer.commit_position' && can(capability);
}

function commitOf(can: Can): Written['args'] | false {
  if (can('consumer.commit_offsets')) return { on: 'c', offsets: { ...FIRST, offset: 2 } };
  return can('consumer.commit_position') && { on: 'c' };
}

/** What can happen to any consumer that has read all that there is. */
function whileIdle(can: Can): Record<string, Meanwhile> {
  const commit = commitOf(can);
  return present({
    commit: commit && { says: 'it commits', steps: [begun('consumer.commit', { ...commit, as: 'committing' })] },
    seek: can('consumer.seek') && {
      says: 'it seeks back',
      steps: [begun('consumer.seek', { on: 'c', as: 'seeking', offsets: { ...FIRST, offset: 1 } })],
    },
    pause: can('consumer.pause') && {
      says: 'it pauses a partition',
      steps: [begun('consumer.pause', { on: 'c', as: 'pausing', partitions: FIRST })],
    },
    write: {
      says: 'records arrive',
      steps: [step('broker.write', { as: 'during', topic: 't', partition: [0, 1], count: 2 })],
    },
    close: closing('c'),
    'topic-deleted': {
      says: 'one of its topics is deleted',
      steps: [step('broker.delete_topic', { topic: 'u' })],
      standsAlone: true,
    },
    'topic-recreated': can('option.metadata_max_age') && {
      says: 'one of its topics is deleted and made again',
      steps: [
        step('broker.delete_topic', { topic: 'u' }),
        // This is long enough for the client to see that the topic has gone.
        step('rest', { for: '2500ms' }),
        step('broker.create_topic', { topic: 'u' }),
      ],
      standsAlone: true,
    },
  });
}

/** The phases in which a consumer has its partitions. */
function runningPhases(can: Can, more: Record<string, Meanwhile>): Phase[] {
  const commit = commitOf(can);
  const meanwhile = { ...whileIdle(can), ...more };
  const { commit: _, ...others } = meanwhile;
  return [
    // It lasts for long enough to show a heartbeat, a fetch and a refresh of the metadata.
    { name: 'running', says: 'as it runs', after: [step('rest', { for: '1500ms' })], isOptional: true, meanwhile },
    ...(commit
      ? [
          {
            name: 'commit',
            says: 'as it commits',
            call: step('consumer.commit', commit),
            isOptional: true as const,
            meanwhile: others,
          },
        ]
      : []),
  ];
}

const WRITE = step('broker.write', { as: 'before', topic: 't', partition: [0, 1], count: 4 });

function directScript(can: Can, options: object): Script {
  const partitions = [FIRST, { topic: 't', partition: 1 }, { topic: 'u', partition: 0 }];
  return {
    phases: [
      {
        name: 'start',
        says: 'as it starts',
        before: [WRITE, step('consumer.open', { as: 'c', ...options }, REPORTS)],
        call: retried('consumer.assign', { on: 'c', partitions }),
        after: [step('receive', { on: 'c', records: 'before' })],
      },
      ...runningPhases(can, {}),
    ],
    recover: (interruption) => (interruption.meanwhile === 'close' ? [] : demandProgress(['c'], interruption)),
  };
}

function memberScript(can: Can, options: object, setting: object): Script {
  const open = (as: string, own: object = { client: UNDISTURBED }): Written =>
    retried('consumer.open', { as, topics: ['t', 'u'], ...options, ...own }, REPORTS);
  const settle = (...on: string[]): Written => step('group.settle', { on });
  const leave = { says: 'another member leaves', steps: [begun('close', { on: 'peer', as: 'leaving' })] };
  const changes = present<Meanwhile>({
    'member-joins': { says: 'another member joins', steps: [open('peer')], blocks: true },
    'member-leaves': { ...leave, before: [open('peer'), settle('c', 'peer')] },
    'topic-grows': can('option.metadata_max_age') && TOPIC_GROWS,
    resubscribe: can('group.resubscribe') && {
      says: 'it drops one of its topics',
      steps: [begun('consumer.subscribe', { on: 'c', as: 'subscribing', topics: 't' })],
    },
  });
  const { 'topic-recreated': _, 'topic-deleted': deletion, ...others } = whileIdle(can);
  // A member that opens meanwhile may find its topic gone, and only some clients take a subscription to a missing topic.
  const deletionAtOpen = present({ 'topic-deleted': (can('group.follows_new_topics') && deletion) || false });
  return {
    phases: [
      {
        name: 'start',
        says: 'as it starts',
        // One partition starts at a commit, and the other by the reset policy.
        before: [WRITE, step('broker.commit', { offsets: { ...FIRST, offset: 1 } })],
        call: open('c', setting),
        after: [step('receive', { on: 'c', records: ['before2', 'before3', 'before4'] })],
        meanwhile: present({
          'member-leaves': { ...leave, before: [open('peer'), settle('peer')] },
          'topic-grows': changes['topic-grows'] ?? false,
          ...deletionAtOpen,
        }),
      },
      ...runningPhases(can, changes),
      {
        name: 'rebalance',
        says: 'as another member joins',
        call: open('peer'),
        after: [settle('c', 'peer')],
        isOptional: true,
        meanwhile: { ...others, ...deletionAtOpen },
      },
      { name: 'close', says: 'as it closes', call: step('close', { on: 'c' }) },
    ],
    recover(interruption) {
      const { phase, meanwhile, hadFault, mayBeBroken } = interruption;
      const members = [
        ...(phase === 'close' || meanwhile === 'close' ? [] : ['c']),
        ...(phase === 'rebalance' || meanwhile === 'member-joins' ? ['peer'] : []),
      ];
      const alive = members.length > 0 ? members : ['next'];
      // A member that was refused may give up. And until a client has seen that a topic is gone, which nothing bounds, it may own
      // that topic's partition.
      const canSettle = !mayBeBroken && meanwhile !== 'topic-deleted' && meanwhile !== 'topic-recreated';
      return [
        ...(members.length > 0 ? [] : [open('next')]),
        // A member that has stopped its heartbeats stays listed, and goes on fetching, until its session ends.
        ...(hadFault && members.includes('c') ? [step('rest', { for: SESSION + 1000 })] : []),
        ...(canSettle ? [step('group.settle', { on: alive, or_fatal: true, within: RECOVERY })] : []),
        ...demandProgress(alive, interruption),
      ];
    },
  };
}

function demandProgress(on: string[], { meanwhile, mayBeBroken }: Interruption): Written[] {
  const also = ['before', ...(meanwhile === 'write' ? ['during'] : [])];
  const partition = meanwhile === 'topic-grows' ? [0, 1, 2] : [0, 1];
  // After a refusal a client may give up only a part of its work, such as one partition, and then its error is not fatal.
  const wait = { on, also, or_fatal: true, ...(mayBeBroken && { or_error: true }), within: RECOVERY };
  return [
    ...(meanwhile === 'pause' ? [attempt('consumer.resume', { on: 'c', partitions: FIRST })] : []),
    step('broker.write', { as: 'after', topic: 't', partition, count: partition.length }),
    step('receive', { ...wait, records: 'after' }),
    ...(meanwhile === 'topic-recreated'
      ? [
          step('broker.write', { as: 'new', topic: 'u' }),
          step('receive', { ...wait, records: 'new', also: [...also, 'after'], or_error: true }),
        ]
      : []),
    ...on.map((name) => attempt('close', { on: name })),
  ];
}
