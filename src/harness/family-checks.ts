// Tries each family of commands that an adapter declares. The model broker has no groups, transactions or admin calls, so a call
// may fail or never end. What can be seen is a command that the adapter refuses, and an event that it leaves out.

import { startModelCluster } from '../environment/model/cluster.ts';
import { createTopics } from '../environment/provision.ts';
import { type Abilities, type Capability, FEATURES, hasCapability } from '../formats/capabilities.ts';
import { COMMANDS, type CommandName, payloadShape } from '../formats/protocol/index.ts';
import { ACTIONS, Step } from '../formats/scenario.ts';
import { inProtocol1 } from '../formats/version-1.ts';
import type { AdapterProbe } from './adapter-probe.ts';

/** A step as a scenario writes it, without its handle. */
type Written = [command: CommandName, args: object];

export interface Family {
  capability: Capability;
  open: Written;
  calls: Written[];
}

/** How long a call gets. A refusal comes at once, and most other answers never come. */
const WAIT = 3000;

const PLACE = { topic: 't', partition: 0 };
const OFFSET = { ...PLACE, offset: 0 };
const ACL = { topic: 't', principal: 'User:check' };
const QUESTIONS: Written[] = [
  ['consumer.seek', { offsets: OFFSET }],
  ['consumer.pause', { partitions: PLACE }],
  ['consumer.resume', { partitions: PLACE }],
  ['consumer.commit', { offsets: OFFSET }],
  ['consumer.hold', OFFSET],
  ['consumer.position', { partitions: PLACE }],
  ['consumer.committed', { partitions: PLACE }],
  ['consumer.list_offsets', { partitions: PLACE }],
];
const OF_MEMBERS: Written[] = [...QUESTIONS, ['consumer.commit', {}], ['consumer.subscribe', { topics: 't' }]];
/** An admin call takes those of these fields that it has. */
const ADMIN_FIELDS = {
  topics: 't',
  groups: 'g',
  brokers: 1,
  partitions: PLACE,
  offsets: OFFSET,
  names: 'n',
  timestamp: 0,
};
const ADMIN_EXCEPTIONS: Partial<Record<CommandName, object>> = {
  'admin.create_topics': { topics: { topic: 'u' } },
  'admin.add_partitions': { topics: { topic: 't', partitions: 2 } },
  'admin.alter_settings': { topics: { topic: 't', settings: { n: 1 } } },
  'admin.alter_broker_settings': { brokers: { broker: 1, settings: { n: 1 } } },
  'admin.alter_group_settings': { groups: { group: 'g', settings: { n: 1 } } },
  'admin.reassign_partitions': { partitions: { ...PLACE, replicas: 1 } },
  'admin.create_acls': { acls: { ...ACL, operation: 'read' } },
  'admin.describe_acls': { filter: ACL },
  'admin.delete_acls': { filters: ACL },
};

export const FAMILIES: Family[] = [
  {
    capability: 'producer',
    open: ['producer.open', {}],
    calls: [
      ['producer.flush', {}],
      ['producer.metrics', {}],
    ],
  },
  {
    capability: 'transactions',
    open: ['producer.open', { transactional_id: 'tx' }],
    calls: [['transaction.begin', {}]],
  },
  {
    capability: 'consumer.direct',
    open: ['consumer.open', { protocol: 'direct' }],
    calls: [['consumer.assign', { partitions: PLACE }], ...QUESTIONS],
  },
  { capability: 'group.classic', open: ['consumer.open', { topics: 't' }], calls: OF_MEMBERS },
  { capability: 'group.kip848', open: ['consumer.open', { topics: 't', protocol: 'kip848' }], calls: [] },
  { capability: 'share', open: ['share.open', { topics: 't' }], calls: [] },
  {
    capability: 'admin',
    open: ['admin.open', {}],
    calls: (Object.keys(COMMANDS) as CommandName[])
      .filter((name) => name.startsWith('admin.') && name !== 'admin.open')
      .map((name) => {
        const fields = Object.entries(ADMIN_FIELDS).filter(([field]) => field in COMMANDS[name].args);
        return [name, ADMIN_EXCEPTIONS[name] ?? Object.fromEntries(fields)];
      }),
  },
];

/** Throws what is missing. It returns a note if the client reported an error, or would not open without real Kafka. */
export async function checkFamily(
  { open, calls }: Family,
  probe: AdapterProbe,
  subject: Abilities,
  signal: AbortSignal,
): Promise<string | undefined> {
  const cluster = await startModelCluster();
  const problems = new Set<string>();
  const call = async (command: { command: string }): Promise<boolean> => {
    const answer = await probe.send(subject.protocol === 1 ? inProtocol1(command) : command).answeredWithin(WAIT);
    if (answer?.event === 'refused') problems.add(`refused \`${command.command}\` (${answer.reason})`);
    return answer?.event === 'completed';
  };
  // Each call has a handle of its own, as one that never ends may hold up its handle's later ones.
  const tryCall = async (written: Written, index: number): Promise<boolean> => {
    const handle = `h${index}`;
    if (!(await call(commandOf(open, handle)))) return false;
    const isClosed = (await call(commandOf(written, handle))) && written[0] === 'close';
    if (isClosed && isMember(open) && !(await probe.saysStopped(handle, WAIT)))
      problems.add('never said `stopped` for a member that it had closed');
    return true;
  };
  try {
    await createTopics(cluster.kafka, [{ topic: 't', partitions: 1, settings: {} }], signal);
    await probe.complete({
      command: 'client.open',
      handle: 'client',
      client_id: 'check',
      connection: cluster.connection,
    });
    const declared = calls.filter((written) => isDeclared(written, subject));
    // A client may well crash on a broker that lacks its requests, which is no fault of its adapter.
    const tried = await Promise.allSettled([['close', {}] as Written, ...declared].map(tryCall));
    if (problems.size > 0) throw new Error([...problems].join(', and '));
    const isWhole = tried.every((each) => each.status === 'fulfilled' && each.value);
    // Only someone who knows the client can tell a mistake of the adapter from a complaint about the model broker.
    if (probe.firstError !== undefined)
      return `a handle reported "${probe.firstError}", which is to be expected only if the model broker's lack of groups causes it`;
    return isWhole ? undefined : 'not all of it can be tried without Kafka';
  } finally {
    await cluster.stop();
  }
}

function isMember([command, args]: Written): boolean {
  return command === 'share.open' || (command === 'consumer.open' && 'topics' in args);
}

function stepOf([command, args]: Written): Step {
  return Step.parse({ [command]: { [COMMANDS[command].opens ? 'as' : 'on']: 'handle', ...args } });
}

function isDeclared(written: Written, subject: Abilities): boolean {
  const { action, args } = stepOf(written);
  return (ACTIONS[action].needs?.(args) ?? []).every(
    (need) => !need || need in FEATURES || hasCapability(subject, need as Capability),
  );
}

/** The command that the harness would send for a step. */
export function commandOf(written: Written, handle: string): { command: string } {
  const [command] = written;
  const given = { ...stepOf(written).args, handle, client_id: handle, native: {} };
  const fields = Object.entries(given).filter(([field]) => field in payloadShape(command));
  return { command, ...Object.fromEntries(fields) };
}
