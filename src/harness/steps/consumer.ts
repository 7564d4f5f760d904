import type { Command } from '../../formats/protocol/index.ts';
import { type FactOf, findMember, type Query } from '../../formats/state.ts';
import { offsetKey, partitionKey, type TopicOffset, type TopicPartition } from '../../formats/values.ts';
import type { ProgramStep } from '../../program/compile.ts';
import type { Handle } from '../adapter-session.ts';
import { perform, retryCommand, type WitnessHooksByCommand } from './calls.ts';
import type { StepContext, StepSequence } from './context.ts';
import { locate } from './locate.ts';
import { readDeferredDecisions } from './share.ts';

/**
 * How long the broker may still list a member that has closed. It is well below the session timeout, which would remove
 * the member even if it never left.
 */
const LEAVE_BOUND = 10_000;

export function consumerOf(context: StepContext, name: string): { handle: Handle; command: Command<'consumer.open'> } {
  const handle = context.session.handles.get(name);
  if (handle?.open.command.command !== 'consumer.open') throw new Error(`${name} is not an open consumer`);
  return { handle, command: handle.open.command };
}

function hasGivenUp({ handle: { worstError, hasStopped } }: { handle: Handle }): boolean {
  return worstError === 'fatal' || (worstError !== undefined && hasStopped);
}

/** The topics that a consumer last asked for by name. */
function subscriptionOf({ open, calls }: Handle): string[] {
  const subscriptions = [open, ...calls].flatMap(({ command }) =>
    command.command === 'consumer.open' || command.command === 'consumer.subscribe' ? [command.topics] : [],
  );
  return subscriptions.at(-1) ?? [];
}

export function committedQueries(
  group: string,
  places: Iterable<TopicPartition>,
): Extract<Query, { kind: 'committed' }>[] {
  return [...places].map(({ topic, partition }) => ({ kind: 'committed', group, topic, partition }));
}

export async function partitionsOf(context: StepContext, topics: string[]): Promise<TopicPartition[]> {
  const facts = await Promise.all(
    topics.map((topic) => context.observer.query({ kind: 'topic', topic }, context.signal)),
  );
  return facts.flatMap(({ topic, partitions }) => (partitions ?? []).map(({ partition }) => ({ topic, partition })));
}

/** A direct consumer that names topics is assigned all their partitions, so one scenario serves every kind of consumer. */
export async function assignTopics(
  context: StepContext,
  sequence: StepSequence,
  { id, step: { args } }: ProgramStep<'consumer.open'>,
): Promise<void> {
  const start = args.reset === 'latest' ? 'latest' : 'earliest';
  const partitions = (await partitionsOf(context, args.topics)).map((place) => ({ ...place, start }));
  await perform<'consumer.assign'>(
    context,
    sequence,
    { command: 'consumer.assign', handle: args.as, change: 'replace', partitions },
    { step: id, within: args.within },
  );
}

/** Returns the offsets for a seek `back`, and raises the adapter's output allowance for the records that will come again. */
export function offsetsBack(context: StepContext, name: string, back: number): TopicOffset[] {
  const deliveries = [...consumerOf(context, name).handle.latest.values()];
  context.session.allowFor(deliveries.length * (back + 1), 0);
  return deliveries.map(({ topic, partition, offset }) => {
    const target = BigInt(offset) - BigInt(back);
    return { topic, partition, offset: String(target > 0n ? target : 0n) };
  });
}

/** Records the broker's description of each group that one of these handles is a member of. */
export async function observeGroups(
  context: StepContext,
  step: string,
  handles: Handle[] = [...context.session.handles.values()],
): Promise<void> {
  const groups = handles.flatMap(({ open: { command } }) =>
    command.command === 'consumer.open' && command.protocol !== 'direct' ? command.group : [],
  );
  await context.observer.observe(
    `step:${step}`,
    [...new Set(groups)].map((group) => ({ kind: 'group', group })),
    context.signal,
  );
}

export async function receive(
  context: StepContext,
  sequence: StepSequence,
  { id, step: { args, expect } }: ProgramStep<'receive'>,
  record: (met: boolean) => void,
): Promise<boolean> {
  const consumers = args.on.map((name) => consumerOf(context, name));
  const missing = new Set(
    (await locate(context, context.program.operations(args.records), args.within)).map(offsetKey),
  );
  const haveArrived = (): boolean => {
    for (const { handle } of consumers)
      for (const delivery of handle.inbox.splice(0)) missing.delete(offsetKey(delivery));
    const hasError = consumers.some(({ handle }) => handle.errors > 0);
    const isEnded = (args.or_error && hasError) || (args.or_fatal === true && consumers.some(hasGivenUp));
    return (missing.size === 0 && (!args.error || hasError)) || isEnded;
  };
  const met = await context.until(haveArrived, args.within);
  // The verifier's window ends at this entry, so the harness's must end at the same moment.
  for (const { handle } of consumers) Object.assign(handle, { inbox: [], errors: 0 });
  record(met);
  if (!met) return false;

  await observeGroups(
    context,
    id,
    consumers.map(({ handle }) => handle),
  );
  if (!args.commit) return true;
  for (const name of args.on) {
    const command = { command: 'consumer.commit', handle: name, offsets: null, metadata: null } as const;
    await retryCommand<'consumer.commit'>(
      context,
      sequence,
      command,
      { step: id, within: args.within, expect },
      consumerHooks['consumer.commit'],
    );
  }
  const queries = consumers.flatMap(({ command, handle }) => committedQueries(command.group, handle.latest.values()));
  if (consumers.length > 1) await context.observer.observe(`step:${id}`, queries, context.signal);
  return true;
}

export async function settleGroup(
  context: StepContext,
  _sequence: StepSequence,
  { id, step: { args } }: ProgramStep<'group.settle'>,
): Promise<boolean> {
  const members = args.on.map((name) => consumerOf(context, name));
  const existing = await context.observer.topics(context.signal);
  const isSubscribed = (topic: string): boolean =>
    members.some(
      ({ command, handle }) =>
        subscriptionOf(handle).includes(topic) ||
        (command.pattern !== null && new RegExp(`^(?:${command.pattern})$`).test(topic)),
    );
  const topics = await context.observer.observe(
    `step:${id}`,
    existing.filter(isSubscribed).map((topic) => ({ kind: 'topic', topic }) as const),
    context.signal,
  );
  const subscribed = topics.flatMap(({ topic, partitions }) =>
    (partitions ?? []).map(({ partition }) => partitionKey({ topic, partition })),
  );

  let seen: FactOf<'group'>[] = [];
  const isSettled = async (): Promise<boolean> => {
    const fact = await context.observer.query(
      { kind: 'group', group: members[0]?.command.group ?? '' },
      context.signal,
    );
    seen = [fact];
    if (args.or_fatal && members.some(hasGivenUp)) return true;
    const agrees = ({ command, handle }: (typeof members)[number]): boolean => {
      const partitions = findMember(fact, command)?.partitions;
      return (
        partitions?.length === handle.owned.size && partitions.every((place) => handle.owned.has(partitionKey(place)))
      );
    };
    const assigned = fact.members.flatMap(({ partitions }) => partitions.map(partitionKey));
    return (
      fact.state === 'Stable' &&
      fact.members.length === members.length &&
      assigned.sort().join() === subscribed.sort().join() &&
      members.every(agrees)
    );
  };
  const met = await context.poll(isSettled, args.within);
  context.observer.note(`step:${id}`, seen);
  return met;
}

/** Waits until a consumer's group no longer lists it, and records what the witness read last. Returns false on a timeout. */
export async function awaitEviction(
  context: StepContext,
  step: string,
  name: string,
  within: number,
): Promise<boolean> {
  const { command } = consumerOf(context, name);
  let seen: FactOf<'group'>[] = [];
  const isEvicted = async (): Promise<boolean> => {
    seen = [await context.observer.query({ kind: 'group', group: command.group }, context.signal)];
    return seen.every((fact) => !findMember(fact, command));
  };
  const met = await context.poll(isEvicted, within);
  context.observer.note(`step:${step}`, seen);
  return met;
}

/** Every partition that a consumer's own position may cover. */
async function positionsOf(context: StepContext, name: string): Promise<TopicPartition[]> {
  const { handle } = consumerOf(context, name);
  return partitionsOf(context, [
    ...new Set([...subscriptionOf(handle), ...[...handle.latest.values()].map(({ topic }) => topic)]),
  ]);
}

export const consumerHooks: WitnessHooksByCommand = {
  'consumer.commit': {
    async after(context, { command, answer }) {
      if (answer?.error) return;
      const places = command.offsets ?? (await positionsOf(context, command.handle));
      await context.observer.observe(
        command.id,
        committedQueries(consumerOf(context, command.handle).command.group, places),
        context.signal,
      );
    },
  },
  close: {
    async after(context, call) {
      await readDeferredDecisions(context, call);
      const { command: close, answer } = call;
      const handle = context.session.handles.get(close.handle);
      const open = handle?.open.command;
      const isMember =
        open?.command === 'share.open' || (open?.command === 'consumer.open' && open.protocol !== 'direct');
      // A member that is cut off can't tell the broker that it leaves.
      if (answer?.error || !isMember || context.faults.isAimedAt(open.client)) return;
      let seen: FactOf<'group'>[] = [];
      const isGone = async (): Promise<boolean> => {
        seen = [await context.observer.query({ kind: 'group', group: open.group }, context.signal)];
        const isStatic = open.command === 'consumer.open' && open.instance_id !== null;
        return isStatic || seen.every((fact) => !findMember(fact, open));
      };
      await Promise.all([
        context.poll(isGone, LEAVE_BOUND),
        context.until(() => handle?.hasStopped === true, LEAVE_BOUND),
      ]);
      context.observer.note(close.id, seen);
      if (open.command === 'consumer.open' && open.auto_commit !== null)
        await context.observer.observe(
          close.id,
          committedQueries(open.group, await positionsOf(context, close.handle)),
          context.signal,
        );
    },
  },
};
