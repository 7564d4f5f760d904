import type { FactOf, Query } from '../../formats/admin/facts.ts';
import { itemFor } from './keys.ts';
import { isSentinel } from './sentinel.ts';
import type { Change, Description, FactKind } from './types.ts';

// The settings of topics. The key is `{ topic }`, and each fact is about one setting of that topic.

/** A normalized value, or null if the topic or the setting does not exist. */
export type SettingState = string | null;

const CONTRACTS = {
  'ADMIN-015': "A topic's setting must be described as the broker has it.",
  'ADMIN-016':
    'A setting that is reported altered must have its new value, and the others must stay if the client promises so.',
  'ADMIN-022': "Validating settings must give the broker's answer, and alter none.",
};
type Id = keyof typeof CONTRACTS;

export const settings = {
  contracts: { 1: CONTRACTS },

  facts: {
    setting: { isReplicated: true, stateOf, show } satisfies FactKind<'setting', SettingState>,
  },

  calls: {
    'admin.describe_settings': {
      contracts: { plain: 'ADMIN-015' },
      resources: ({ topics }) => topics.map((topic) => ({ topic })),
      queries: ({ topics, names }) => topics.flatMap((topic) => settingQueries(topic, names)),
      claimed: ({ outcomes }, fact) => stateOf({ value: itemFor(outcomes, fact)?.settings?.[fact.name] ?? null }),
      correct: (fact) => [stateOf(fact)],
      show,
    } satisfies Description<'admin.describe_settings', 'setting', SettingState, Id>,

    'admin.alter_settings': {
      contracts: { plain: 'ADMIN-016', validating: 'ADMIN-022' },
      resources: ({ topics }) => topics.map(({ topic }) => ({ topic })),
      queries: ({ topics }, scope) => {
        const names = [...topics, ...Object.values(scope.topics)].flatMap((each) => Object.keys(each.settings));
        return Object.keys(scope.topics).flatMap((topic) => settingQueries(topic, names));
      },
      // The sentinel has no settings of its own, so it shows the defaults that a null value restores.
      sentinelQueries: ({ topics }, sentinel) => {
        const asked = topics.flatMap((each) => Object.entries(each.settings));
        return settingQueries(
          sentinel,
          asked.filter(([, value]) => value === null).map(([name]) => name),
        );
      },
      effects: {
        setting: ({ topics }, fact, { after }) => {
          const value = itemFor(topics, fact)?.settings[fact.name];
          if (value !== null) return value === undefined ? undefined : normalizeSetting(value);
          const byDefault = after
            .filter((each) => each.kind === 'setting')
            .find((each) => each.name === fact.name && isSentinel(each));
          return byDefault && stateOf(byDefault);
        },
      },
      // Kafka's older request replaces all the settings of a topic, and a client is free to use it.
      mayChange: ({ command, after, can }) =>
        after.kind === 'setting' &&
        !command.validate_only &&
        itemFor(command.topics, after) !== undefined &&
        !can('admin.alter_settings.incremental'),
    } satisfies Change<'admin.alter_settings', Id>,
  },
};

export function settingQueries(topic: string, names: string[]): Query[] {
  return names.map((name) => ({ kind: 'setting', topic, name }));
}

/** A broker shows a value as it parsed it: `0.5` for `0.50`, `true` for `True`, and a list without its spaces. */
export function normalizeSetting(value: string): string {
  return /^\d*\.\d+$/.test(value) ? String(Number(value)) : value.replaceAll(' ', '').toLowerCase();
}

export function stateOf({ value }: Pick<FactOf<'setting'>, 'value'>): SettingState {
  return value === null ? null : normalizeSetting(value);
}

export function show(value: SettingState, { name }: { name: string }): string {
  return value === null ? `no ${name}` : `${name}=${value}`;
}
