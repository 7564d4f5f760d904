import type { Handlers } from 'testlab/adapter';
import { admins } from './admin.ts';

// Kafka's own numbers. The client's names for them differ between its versions.
const TYPES = { topic: 2, broker: 4, group: 32 } as const;
const [SET, DELETE] = [0, 1] as const;

type Owner = keyof typeof TYPES;
type Settings = Record<string, string | null>;

/** An admin handle's calls on the settings of topics, brokers and groups. */
export const settingHandlers: Handlers = {
  'admin.describe_settings': (command) => describe(command, 'topic', command.topics, (topic) => ({ topic })),
  'admin.describe_group_settings': (command) => describe(command, 'group', command.groups, (group) => ({ group })),
  'admin.describe_broker_settings': (command) =>
    describe(command, 'broker', command.brokers, (broker) => ({ broker: Number(broker) })),
  'admin.alter_settings': (command) => alter(command, 'topic', command.topics, command.validate_only),
  'admin.alter_group_settings': (command) => alter(command, 'group', command.groups, false),
  'admin.alter_broker_settings': (command) => alter(command, 'broker', command.brokers, false),
};

async function describe<Key>(
  command: { handle: string; names: string[] },
  owner: Owner,
  names: (string | number)[],
  keyOf: (name: string) => Key,
): Promise<{ outcomes: (Key & { settings: Settings })[] }> {
  const described = await admins.of(command).describeConfigs({
    resources: names.map((name) => ({
      resourceType: TYPES[owner],
      resourceName: String(name),
      configurationKeys: command.names,
    })),
  });
  const outcomes = described.map(({ resourceName, configs }) => ({
    ...keyOf(resourceName),
    settings: Object.fromEntries(configs.map(({ name, value }) => [name, value ?? null])),
  }));
  return { outcomes };
}

async function alter<O extends Owner>(
  command: { handle: string },
  owner: O,
  changes: (Record<O, string | number> & { settings: Settings })[],
  validateOnly: boolean,
): Promise<void> {
  await admins.of(command).incrementalAlterConfigs({
    resources: changes.map((change) => ({
      resourceType: TYPES[owner],
      resourceName: String(change[owner]),
      configs: Object.entries(change.settings).map(([name, value]) =>
        value === null ? { name, configOperation: DELETE } : { name, configOperation: SET, value },
      ),
    })),
    validateOnly,
  });
}
