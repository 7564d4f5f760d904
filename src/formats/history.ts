import { z } from 'zod';
import { contentOf, KeptBytes } from './bytes.ts';
import { EnvironmentOperation, WitnessName } from './environment.ts';
import { BootstrapFact } from './faults/addresses.ts';
import { ClusterChange } from './faults/cluster.ts';
import { OutageFact } from './faults/failover.ts';
import { PolicyFact } from './faults/policy.ts';
import { RelayEvent, RelayName } from './faults/relay.ts';
import { DeliveredRecord, RecordsEvent } from './protocol/consumer.ts';
import {
  COMMAND_NAMES,
  type Command,
  type CommandName,
  envelope,
  payloadShape,
  plainEvents,
} from './protocol/index.ts';
import { SendRecord } from './protocol/producer.ts';
import { TopicOffset, TopicPartition } from './values.ts';

// The lines of `history.jsonl`. Commands and events appear as they were sent, except that bytes are stored as `KeptBytes`.

const kept = contentOf(KeptBytes);
const KeptSend = SendRecord.extend(kept);
export type KeptSend = z.infer<typeof KeptSend>;
const KeptDelivery = DeliveredRecord.extend(kept);
export type KeptDelivery = z.infer<typeof KeptDelivery>;

export type KeptCommand<N extends CommandName = CommandName> = N extends 'producer.send'
  ? Omit<Command<N>, 'records'> & { records: KeptSend[] }
  : Command<N>;

const KeptCommand = z.discriminatedUnion(
  'command',
  COMMAND_NAMES.map((name) =>
    z.strictObject({
      ...envelope,
      command: z.literal(name),
      ...payloadShape(name),
      ...(name === 'producer.send' && { records: z.array(KeptSend) }),
    }),
  ) as never,
) as unknown as z.ZodType<KeptCommand>;

const KeptEvent = z.discriminatedUnion('event', [
  ...plainEvents,
  RecordsEvent.extend({ records: z.array(KeptDelivery) }),
]);
export type KeptEvent = z.infer<typeof KeptEvent>;

function entry<const Source extends string, const Kind extends string, S extends z.ZodRawShape>(
  source: Source,
  kind: Kind,
  shape: S,
): z.ZodObject<
  { seq: z.ZodInt; at: z.ZodNumber; source: z.ZodLiteral<Source>; kind: z.ZodLiteral<Kind> } & S,
  z.core.$strict
> {
  // `seq` is the line's number from 0, as in `history:12`. `at` is milliseconds since the run began.
  return z.strictObject({
    seq: z.int(),
    at: z.number(),
    source: z.literal(source),
    kind: z.literal(kind),
    ...shape,
  }) as never;
}

/** The step that caused an entry. It is null if the harness acted by itself, as when it closes a handle that was left open. */
const step = z.string().nullable();

/** One of the adapter's further processes. It is left out for the first. */
const process = z.string().optional();

const exit = {
  code: z.int().nullable(),
  signal: z.string().nullable(),
  /** Whether the harness ended it. */
  killed: z.boolean(),
  orphans: z.boolean(),
  stderr: z.string(),
};

export const HistoryEntry = z.discriminatedUnion('kind', [
  entry('harness', 'started', { prefix: z.string() }),
  entry('harness', 'command', { step, process, command: KeptCommand }),
  /** A command outlived its bound, or these sends of it had no terminal by then. */
  entry('harness', 'overdue', { id: z.string(), operations: z.array(z.string()), since: z.number() }),
  /** The end of a step that is not a command. It began at line `begun`. `met` is false if its wait timed out. */
  entry('harness', 'control', { step: z.string(), begun: z.int(), since: z.number(), met: z.boolean() }),
  /**
   * A step that was skipped, either because its round came too late, or because its handle had failed to open or to
   * begin its first transaction, as the scenario allows.
   */
  entry('harness', 'skipped', { step: z.string() }),
  entry('harness', 'joined', { step: z.string(), name: z.string(), completed: z.array(z.string()) }),
  /** How long a ping and a broker probe took (null: no answer), and the harness's worst lag, all since `since`. */
  entry('harness', 'pulse', {
    since: z.number(),
    ping: z.number().nullable(),
    probe: z.number().nullable(),
    lag: z.number(),
    /** The milliseconds of CPU time that the adapter's processes used. It is left out where that can't be measured. */
    cpu: z.number().optional(),
  }),
  /**
   * The memory in bytes, threads and open files of the adapter's processes, as the kernel reports them. Only a soak has
   * these.
   */
  entry('harness', 'usage', { memory: z.int(), threads: z.int(), files: z.int() }),
  entry('harness', 'breach', { message: z.string() }),
  /** Anything else that spoils the run: its deadline, an interruption, a witness that couldn't read. */
  entry('harness', 'trouble', { message: z.string() }),
  entry('harness', 'exit', exit),
  /** What happened to one of the adapter's further processes. */
  entry('harness', 'process', {
    name: z.string(),
    change: z.enum(['frozen', 'thawed', 'ended']),
    exit: z.strictObject(exit).optional(),
  }),
  /** How many connections to brokers a process still had, when every handle had been closed since `since`. */
  entry('harness', 'connections', { process, since: z.number(), connections: z.int() }),
  /** The harness could not read a process's connections, CPU time or memory, as where there is no `/proc`. */
  entry('harness', 'unmeasured', { process }),
  /** How many lines the other streams have. `requests` is left out if the client's requests could not be watched. */
  entry('harness', 'ended', { observations: z.int(), states: z.int(), requests: z.int().optional() }),
  entry('adapter', 'event', { event: KeptEvent }),
  entry('environment', 'operation', { step, operation: EnvironmentOperation }),
  /** `begun` is the number that the next history line had when the write began. */
  entry('environment', 'written', {
    step,
    begun: z.int(),
    records: z.array(TopicOffset.extend({ operation: z.string() })),
  }),
  /** A second witness has repeated a read by `wire`. The entry lists what it can't see, and what changed between the reads. */
  entry('environment', 'witnessed', {
    witness: WitnessName,
    unseen: z.array(z.string()),
    /** The watermarks and records that `wire` found changed when it read again. `read` counts a partition's reads from 1. */
    moved: z.array(
      TopicPartition.extend({
        generation: z.int(),
        read: z.int(),
        watermarks: z.boolean(),
        offsets: z.array(z.string()),
      }),
    ),
  }),
  /** `fault` is the name that the scenario gave it, or else its step and its broker, such as `4/2`. */
  entry('environment', 'outage', { step: z.string(), fault: z.string(), ...OutageFact.shape }),
  entry('environment', 'change', { step: z.string(), fact: ClusterChange }),
  entry('environment', 'bootstrap', BootstrapFact.shape),
  entry('environment', 'policy', { fault: z.string(), ...PolicyFact.shape }),
  entry('environment', 'relay', { relay: RelayName, event: RelayEvent }),
  entry('environment', 'deleted', { topics: z.array(z.string()) }),
  /** A partition lost its records from this offset on. What it holds from there is read as its next generation. */
  entry('environment', 'truncated', TopicOffset.shape),
]);
export type HistoryEntry = z.infer<typeof HistoryEntry>;
export type Entry<K extends HistoryEntry['kind']> = Extract<HistoryEntry, { kind: K }>;

/** An entry before the history has numbered and timed it. */
export type NewEntry = HistoryEntry extends infer E ? (E extends unknown ? Omit<E, 'seq' | 'at'> : never) : never;
