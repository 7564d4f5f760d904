import type { ProgramState } from '../state.ts';
import type { RulesByAction } from './rules.ts';

/** The consumers of a group that are open. */
function membersOf(group: string | undefined, state: ProgramState): string[] {
  return [...state.handles]
    .filter(([name, { isClosed }]) => !isClosed && state.openedAs(name, 'consumer.open')?.group === group)
    .map(([name]) => name);
}

export const consumerRules: RulesByAction = {
  'consumer.open': {
    check: ({ step: { args } }) => [
      args.protocol !== 'direct' &&
        args.topics.length === 0 &&
        args.pattern === null && [[], 'a group member needs `topics` or a `pattern`'],
      args.assignor !== null && args.protocol !== 'classic' && [['assignor'], 'is for a member of a classic group'],
      args.commit_on_revoke && args.protocol === 'direct' && [['commit_on_revoke'], 'a direct consumer is in no group'],
      args.transactional_id !== null &&
        (args.protocol === 'direct' || args.auto_commit !== null) && [
          ['transactional_id'],
          'is for a member of a group that has no automatic commits',
        ],
    ],
  },
  'consumer.hold': {
    check: ({ step: { args } }, { handles }) => [
      handles.get(args.on)?.hold !== undefined && [['on'], 'its handler is held already'],
    ],
    apply(hold, { handles }) {
      Object.assign(handles.get(hold.step.args.on) ?? {}, { hold });
    },
  },
  'consumer.release': {
    check: ({ step: { args } }, { handles }) => [
      handles.has(args.on) &&
        !handles.get(args.on)?.hold && [['on'], 'no `consumer.hold` step has stopped its handler'],
    ],
    apply({ step: { args } }, { handles }) {
      Object.assign(handles.get(args.on) ?? {}, { hold: undefined });
    },
  },
  'consumer.subscribe': {
    check({ step: { args } }, state) {
      const { protocol, pattern = null } = state.openedAs(args.on, 'consumer.open') ?? {};
      return [
        (protocol === 'direct' || pattern !== null) && [['on'], 'only a member that named its topics can change them'],
      ];
    },
  },
  'consumer.position': { proves: () => ['CONS-109'] },
  'consumer.committed': { proves: () => ['CONS-109'] },
  'consumer.list_offsets': { proves: () => ['CONS-109'] },
  'consumer.assign': {
    check({ step: { args } }, state) {
      const protocol = state.openedAs(args.on, 'consumer.open')?.protocol ?? 'direct';
      return [protocol !== 'direct' && [['on'], 'only a consumer with `protocol: direct` is assigned partitions']];
    },
  },
  'consumer.seek': {
    check: ({ step: { args } }) => [
      (args.back === undefined) === (args.offsets.length === 0) && [['offsets'], 'give either `offsets` or `back`'],
    ],
    // A client that pushes records may still finish its current batch after a seek, so an application seeks only when idle.
    isMisuse: ({ args }, { handles }) => !handles.get(args.on)?.isIdle,
    apply({ step: { args } }, { handles }) {
      const consumer = handles.get(args.on);
      if (consumer) consumer.isIdle = false;
    },
  },
  'consumer.commit': {
    check: ({ step: { args } }) => [
      args.metadata !== null && args.offsets === null && [['metadata'], 'needs `offsets`'],
    ],
    proves: ({ args }) => [args.offsets?.length ? 'CONS-003' : 'CLIENT-001'],
  },
  'group.settle': {
    check: ({ step: { args } }, state) => [
      state.openedAs(args.on[0], 'consumer.open')?.protocol === 'direct' && [
        ['on'],
        'a direct consumer is in no group',
      ],
    ],
    // A group settles only with all its members.
    isMisuse: ({ args }, state) =>
      membersOf(state.openedAs(args.on[0], 'consumer.open')?.group, state).length !== args.on.length,
    proves: ({ args }) => [!args.or_fatal && 'CONS-005'],
  },
  receive: {
    references: ({ args }) => [
      ['records', args.records, 'record'],
      ['also', args.also, 'record'],
    ],
    // A wait for an error proves nothing by itself, as a client may report the same refusal by failing to open.
    proves: ({ args }) => (args.records.length > 0 ? ['CONS-001', !args.or_error && !args.or_fatal && 'CONS-012'] : []),
  },
  drain: {
    proves: () => ['CONS-001'],
    apply({ step: { args } }, { handles }) {
      for (const [name, handle] of handles) handle.isIdle ||= args.on.includes(name);
    },
  },
  acquire: {
    references: ({ args }) => [
      ['records', args.records, 'record'],
      ['also', args.also, 'record'],
      ['decide', Object.keys(args.decide), 'record'],
    ],
    proves: ({ args }) => [args.records.length > 0 && 'SHARE-006'],
  },
};
