import type { adminCommands, Outcome, Resource } from './protocol/admin.ts';
import type { Command } from './protocol/index.ts';
import type { Fact, FactOf } from './state.ts';

// What an admin command is about, and what a change asks for. The harness waits for it, and the verifier judges it.

export type AdminName = Exclude<keyof typeof adminCommands, 'admin.open'>;
export type AdminCommand<N extends AdminName = AdminName> = N extends unknown ? Omit<Command<N>, 'id'> : never;

/** What the witness read around one call. */
export interface Reads {
  before: Fact[];
  after: Fact[];
}

/** Gives the reading that a change asks of a fact, or nothing if it leaves that fact alone. */
type Effect<N extends AdminName> = (command: AdminCommand<N>, fact: Fact, reads: Reads) => string | undefined;

const EFFECTS = {
  'admin.create_topics': ({ topics }, fact) => {
    const asked = itemFor(topics, fact);
    if (fact.kind !== 'setting') return asked && showTopic(asked.partitions, asked.replicas);
    const value = asked?.settings[fact.name];
    return value === undefined ? undefined : readingOf({ ...fact, value });
  },
  'admin.add_partitions': ({ topics }, fact) => {
    const asked = itemFor(topics, fact);
    return asked && fact.kind === 'topic'
      ? showTopic(asked.partitions, fact.partitions?.[0]?.replicas.length ?? 1)
      : undefined;
  },
  'admin.delete_topics': ({ topics }, fact) =>
    fact.kind === 'topic' && topics.includes(fact.topic) ? readingOf({ ...fact, partitions: null }) : undefined,
  'admin.delete_records': ({ offsets }, fact, { before }) => {
    const asked = itemFor(offsets, fact);
    if (!asked || fact.kind !== 'watermarks') return undefined;
    const { low = '0', high = '0' } = sameFact(before, fact)?.range ?? {};
    const offset = asked.offset === '-1' ? high : asked.offset;
    return showLow(BigInt(offset) > BigInt(low) ? offset : low);
  },
  'admin.alter_settings': ({ topics }, fact, { after }) => {
    if (fact.kind !== 'setting') return undefined;
    const value = itemFor(topics, fact)?.settings[fact.name];
    if (value !== null) return value === undefined ? undefined : readingOf({ ...fact, value });
    // The fence has no settings of its own, so it shows the defaults.
    const unset = after.find((each) => each.kind === 'setting' && each.name === fact.name && isFence(each));
    return unset && readingOf(unset);
  },
  'admin.delete_groups': ({ groups }, fact) => {
    if (!('group' in fact && groups.includes(fact.group))) return undefined;
    return readingOf(fact.kind === 'group' ? { ...fact, protocol: null } : { ...fact, offset: null });
  },
  'admin.alter_group_offsets': ({ group, offsets }, fact) => {
    const offset = itemFor(offsets, fact)?.offset;
    return offset && fact.kind === 'committed' && fact.group === group ? readingOf({ ...fact, offset }) : undefined;
  },
  'admin.delete_group_offsets': ({ group, partitions }, fact) =>
    itemFor(partitions, fact) && fact.kind === 'committed' && fact.group === group
      ? readingOf({ ...fact, offset: null })
      : undefined,
} satisfies { [N in AdminName]?: Effect<N> };

export type ChangeName = keyof typeof EFFECTS;

export function isChange<C extends { command: string }>(command: C): command is C & AdminCommand<ChangeName> {
  return command.command in EFFECTS;
}

export function isValidation(command: AdminCommand): boolean {
  return 'validate_only' in command && command.validate_only;
}

/** What `fact` must read once the change has been made. It is undefined where the change asks for nothing. */
export function wantedBy(command: AdminCommand, fact: Fact, reads: Reads): string | undefined {
  if (!isChange(command) || isValidation(command)) return undefined;
  return (EFFECTS[command.command] as Effect<AdminName>)(command, fact, reads);
}

/** The part of a fact that an admin call can change, in words. Equal words mean an equal state. */
export function readingOf(fact: Fact): string {
  switch (fact.kind) {
    case 'topic':
      return fact.partitions
        ? showTopic(fact.partitions.length, fact.partitions[0]?.replicas.length ?? 0)
        : 'no such topic';
    case 'setting':
      return fact.value === null ? `no ${fact.name}` : `${fact.name}=${plainSetting(fact.value)}`;
    case 'watermarks':
      return fact.range ? showLow(fact.range.low) : 'no such partition';
    case 'committed':
      return fact.offset === null ? 'no committed offset' : `committed offset ${fact.offset}`;
    case 'group':
      return fact.protocol === null ? 'no such group' : 'a group';
    default:
      return JSON.stringify(fact);
  }
}

/** The resources that a command names, in its order. */
export function resourcesOf(command: AdminCommand): Resource[] {
  if ('topics' in command)
    return command.topics.map((each) => ({ topic: typeof each === 'string' ? each : each.topic }));
  const named = 'offsets' in command ? command.offsets : 'partitions' in command ? command.partitions : null;
  const places = named?.map(({ topic, partition }) => ({ topic, partition }));
  const groups = 'groups' in command ? command.groups : 'group' in command ? [command.group] : undefined;
  return groups?.flatMap((group) => (places ?? [{}]).map((place) => ({ group, ...place }))) ?? places ?? [];
}

/** Whether `part`, which may be a fact, is `whole` or lies below it. */
export function covers(whole: Resource, part: Resource | Fact): boolean {
  const fields = ['group', 'topic', 'partition'] as const;
  return fields.every((field) => whole[field] === undefined || whole[field] === (part as Resource)[field]);
}

/** Whether the client said that it had done what was asked for this resource, or for the resource of this fact. */
export function isReportedDone(result: object | undefined, part: Resource | Fact): boolean {
  const outcomes = result && outcomesOf(result);
  return result !== undefined && (!outcomes || outcomes.some((outcome) => !outcome.error && covers(outcome, part)));
}

export function outcomesOf(result: object): Outcome[] | undefined {
  return (result as { outcomes?: Outcome[] | null }).outcomes ?? undefined;
}

/** The fact among these that answers the same query. */
export function sameFact<F extends Fact>(facts: Fact[], fact: F): FactOf<F['kind']> | undefined {
  return facts.find((each): each is FactOf<F['kind']> => questionOf(each) === questionOf(fact));
}

export function questionOf(fact: Pick<Fact, 'kind'> & Resource & { name?: string }): string {
  return [fact.kind, fact.group, fact.topic, fact.partition, fact.name].join();
}

/**
 * A fence is a topic that the harness creates after a call. Brokers apply changes in one order, so one that shows the
 * fence shows all that the call did.
 */
export const FENCE = 'testlab-fence-';

export function isFence(fact: Resource | Fact): boolean {
  return 'topic' in fact && fact.topic?.includes(FENCE) === true;
}

function itemFor<T extends Resource>(items: T[], fact: Fact): T | undefined {
  return items.find((item) => covers(item, fact));
}

function showTopic(partitions: number, replicas: number): string {
  return `a topic with partition count ${partitions} and replica count ${replicas}`;
}

function showLow(offset: string): string {
  return `low watermark ${offset}`;
}

/** A broker shows a value as it parsed it: `0.5` for `0.50`, `true` for `True`, and a list without its spaces. */
function plainSetting(value: string): string {
  return /^\d*\.\d+$/.test(value) ? String(Number(value)) : value.replaceAll(' ', '').toLowerCase();
}
