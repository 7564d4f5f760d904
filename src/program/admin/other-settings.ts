import type { Query } from '../../formats/admin/facts.ts';
import { itemFor } from './keys.ts';
import { normalizeSetting, type SettingState, show, stateOf } from './settings.ts';
import type { Change, Description, FactKind } from './types.ts';

// The settings of brokers and of groups. The key is `{ broker }` or `{ group }`, and each fact is about one setting.

const CONTRACTS = {
  'ADMIN-107': "A broker's or a group's setting must be described as the broker has it.",
  'ADMIN-108':
    "A broker's or a group's setting that is reported altered must have its new value, and the others must stay.",
};
type Id = keyof typeof CONTRACTS;

/** The witness watches these beside those that a call names, so a scenario that has set them sees whether they stay. */
const NEIGHBOURS = {
  broker: ['log.cleaner.backoff.ms', 'log.cleaner.min.compaction.lag.ms'],
  group: ['consumer.session.timeout.ms', 'consumer.heartbeat.interval.ms'],
};

export const otherSettings = {
  contracts: { 2: CONTRACTS },

  facts: {
    // Only the broker itself describes its settings.
    broker_setting: { isReplicated: false, stateOf, show } satisfies FactKind<'broker_setting', SettingState>,
    group_setting: { isReplicated: true, stateOf, show } satisfies FactKind<'group_setting', SettingState>,
  },

  calls: {
    'admin.describe_broker_settings': {
      contracts: { plain: 'ADMIN-107' },
      resources: ({ brokers }) => brokers.map((broker) => ({ broker })),
      queries: ({ brokers, names }) => brokerQueries(brokers, names),
      claimed: ({ outcomes }, fact) => stateOf({ value: itemFor(outcomes, fact)?.settings?.[fact.name] ?? null }),
      correct: (fact) => [stateOf(fact)],
      show,
    } satisfies Description<'admin.describe_broker_settings', 'broker_setting', SettingState, Id>,

    'admin.describe_group_settings': {
      contracts: { plain: 'ADMIN-107' },
      resources: ({ groups }) => groups.map((group) => ({ group })),
      queries: ({ groups, names }) => groupQueries(groups, names),
      claimed: ({ outcomes }, fact) => stateOf({ value: itemFor(outcomes, fact)?.settings?.[fact.name] ?? null }),
      correct: (fact) => [stateOf(fact)],
      show,
    } satisfies Description<'admin.describe_group_settings', 'group_setting', SettingState, Id>,

    'admin.alter_broker_settings': {
      contracts: { plain: 'ADMIN-108' },
      resources: ({ brokers }) => brokers.map(({ broker }) => ({ broker })),
      // Its cluster has three brokers. A client that sets the default of them all changes the other two as well.
      queries: ({ brokers }) => brokerQueries([1, 2, 3], [...namesIn(brokers), ...NEIGHBOURS.broker]),
      effects: { broker_setting: ({ brokers }, fact) => askedOf(itemFor(brokers, fact), fact.name) },
    } satisfies Change<'admin.alter_broker_settings', Id>,

    'admin.alter_group_settings': {
      contracts: { plain: 'ADMIN-108' },
      resources: ({ groups }) => groups.map(({ group }) => ({ group })),
      queries: ({ groups }) =>
        groupQueries(
          groups.map(({ group }) => group),
          [...namesIn(groups), ...NEIGHBOURS.group],
        ),
      effects: { group_setting: ({ groups }, fact) => askedOf(itemFor(groups, fact), fact.name) },
    } satisfies Change<'admin.alter_group_settings', Id>,
  },
};

interface Altered {
  settings: Record<string, string>;
}

function namesIn(changes: Altered[]): string[] {
  return changes.flatMap(({ settings }) => Object.keys(settings));
}

function askedOf(change: Altered | undefined, name: string): SettingState | undefined {
  const value = change?.settings[name];
  return value === undefined ? undefined : normalizeSetting(value);
}

function brokerQueries(brokers: number[], names: string[]): Query[] {
  return brokers.flatMap((broker) => names.map((name): Query => ({ kind: 'broker_setting', broker, name })));
}

function groupQueries(groups: string[], names: string[]): Query[] {
  return groups.flatMap((group) => names.map((name): Query => ({ kind: 'group_setting', group, name })));
}
