import { awaitTopics, createTopics } from '../../environment/provision.ts';
import { liveBrokers } from '../../environment/witness/state.ts';
import type { Fact, Query } from '../../formats/state.ts';
import {
  ADMIN_NAMES,
  changeOf,
  declarationOf,
  effectOf,
  haveSameState,
  isChange,
  isReplicated,
  isReportedDone,
  isValidation,
  queriesFor,
  resourcesOf,
  showsEffectOf,
} from '../../program/admin/calls.ts';
import { sameFact } from '../../program/admin/keys.ts';
import { sentinelFor } from '../../program/admin/sentinel.ts';
import type { AdminCommand, AdminName, Reads, Scope } from '../../program/admin/types.ts';
import type { Call } from '../adapter-session.ts';
import type { WitnessHooks, WitnessHooksByCommand } from './calls.ts';
import type { StepContext } from './context.ts';

// Has the witness read the same things before and after each admin call. `src/program/admin/` says which.

/** How long a change that the client has reported may take to show on every broker. */
const PROPAGATION_TIMEOUT = 10_000;

/** What is kept from the read before a call until the read after it. */
interface PendingRead {
  queries: Query[];
  before: Fact[];
  /** The calls whose last read had ended before this call began. Any other call may overwrite what this one does. */
  earlierCalls: Set<Call>;
  isFinished: boolean;
}
const pendingReads = new WeakMap<object, PendingRead>();

const hooks: WitnessHooks<AdminName> = {
  async before(context, command) {
    const { session, observer, lateSignal } = context;
    const earlierCalls = new Set([...session.calls.values()].filter((call) => pendingReads.get(call)?.isFinished));
    if (changeOf(command)?.destroysRecords)
      await observer.read([...new Set(resourcesOf(command).flatMap(({ topic }) => topic ?? []))], lateSignal);
    const scope = scopeOf(context);
    const lookedUp = await read(context, declarationOf(command).lookups?.(scope) ?? []);
    const queries = queriesFor(command, scope, lookedUp);
    const before = await read(context, queries);
    return (id) => {
      observer.note(id, before, 'before');
      pendingReads.set(session.calls.get(id) ?? {}, { queries, before, earlierCalls, isFinished: false });
    };
  },
  async after(context, call) {
    const { command } = call;
    const pending = pendingReads.get(call);
    if (!pending) throw new Error(`the witness read nothing before ${command.id}`);
    const after = isChange(command) ? await awaitChange(context, call, pending) : await read(context, pending.queries);
    context.observer.note(command.id, after);
    await followTopicChanges(context, command, { before: pending.before, after });
    pending.isFinished = true;
  },
};

export const adminHooks = Object.fromEntries(ADMIN_NAMES.map((name) => [name, hooks])) as WitnessHooksByCommand;

/**
 * Reads every broker until each shows what the client said it had done, or what an overlapping call asked for. If the
 * wait times out, it returns the last reading, and the verifier finds what is missing there.
 */
async function awaitChange(
  context: StepContext,
  call: Call<AdminName>,
  { queries, before, earlierCalls }: PendingRead,
): Promise<Fact[]> {
  const { command, answer } = call;
  const sentinelQueries = await createSentinel(context, call, queries);
  let after: Fact[] = [];
  const isSettled = (fact: Fact): boolean => {
    const reads = { before, after };
    if (!isReportedDone(answer?.result, fact) || effectOf(command, fact, reads) === undefined) return true;
    return [...context.session.calls.values()].some(
      (each) => !earlierCalls.has(each) && isChange(each.command) && showsEffectOf(each.command, fact, reads),
    );
  };
  const readAfter = async (): Promise<boolean> => {
    after = await readEveryBroker(context, [...queries, ...sentinelQueries]);
    return after.every(isSettled);
  };
  if ((await context.poll(readAfter, PROPAGATION_TIMEOUT)) || sentinelQueries.length > 0 || !queries.some(isReplicated))
    return after;
  // A broker that answers promptly may still be far behind the controller, so only a sentinel proves the change missing.
  await createSentinelTopic(context, command);
  await readAfter();
  return after;
}

/**
 * Creates a sentinel topic if the call leaves no change of its own to wait for, as when it was refused, or if its effects
 * need one. Returns the queries that show the sentinel.
 */
async function createSentinel(
  context: StepContext,
  { command, answer }: Call<AdminName>,
  queries: Query[],
): Promise<Query[]> {
  // Offsets and groups need no sentinel, because the one broker that answered the call also answers the witness.
  if (!queries.some(isReplicated)) return [];
  const topic = sentinelFor(context.program.prefix, command.id);
  const neededByEffects = changeOf(command)?.sentinelQueries?.(command, topic) ?? [];
  const resources = resourcesOf(command);
  const isAllDone =
    !isValidation(command) && resources.length > 0 && resources.every((each) => isReportedDone(answer?.result, each));
  if (isAllDone && neededByEffects.length === 0) return [];
  await createSentinelTopic(context, command);
  return [{ kind: 'topic', topic }, ...neededByEffects];
}

/** Returns once every broker shows it. */
function createSentinelTopic({ cluster, program, signal }: StepContext, { id }: { id: string }): Promise<void> {
  return createTopics(cluster.kafka, [{ topic: sentinelFor(program.prefix, id), partitions: 1, settings: {} }], signal);
}

/**
 * Prepares later steps for the topics that a call changed. New partitions must have leaders first. A deletion is noted,
 * so that a topic that is created under the same name counts as another log.
 */
async function followTopicChanges(context: StepContext, command: AdminCommand, reads: Reads): Promise<void> {
  const changed = reads.after
    .filter((fact) => fact.kind === 'topic')
    .filter(
      (fact) => showsEffectOf(command, fact, reads) && !haveSameState(sameFact(reads.before, fact) ?? fact, fact),
    );
  const topics = [...new Set(changed.map(({ topic }) => topic))];
  if (changed.some(({ partitions }) => partitions === null)) return context.observer.noteDeleted(topics);
  const awaitLeaders = async (topic: string): Promise<void> => {
    await awaitTopics(context.cluster.kafka, [topic], context.signal).catch(async (error) => {
      // Another call may have deleted the topic since.
      if ((await context.observer.topics(context.signal)).includes(topic)) throw error;
    });
  };
  await Promise.all(topics.map(awaitLeaders));
}

function scopeOf({ program: { topics, prefix } }: StepContext): Scope {
  return { prefix, topics: Object.fromEntries(topics) };
}

function read({ observer, signal }: StepContext, queries: Query[], node?: number): Promise<Fact[]> {
  return Promise.all(queries.map((query) => observer.query(query, signal, node)));
}

async function readEveryBroker(context: StepContext, queries: Query[]): Promise<Fact[]> {
  if (!queries.some(isReplicated)) return read(context, queries);
  const nodes = await liveBrokers(context.cluster.kafka, context.signal);
  return (await Promise.all(nodes.map((node) => read(context, queries, node)))).flat();
}
