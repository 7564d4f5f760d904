import { z } from 'zod';
import { Bytes, contentOf } from '../bytes.ts';
import { expandRecords, recordFields } from '../records.ts';
import { Codec, Duration, Int64, listOf, Name, Partition, Size, TransactionalId } from '../values.ts';
import { command, type Needs, opening, option, optionNeeds } from './define.ts';
import { AllowedErrors, Failure } from './failure.ts';

const Terminal = z.enum(['acknowledged', 'definitely_not_sent', 'possibly_sent']);
export type Terminal = z.infer<typeof Terminal>;

export const SendRecord = z.strictObject({
  operation: Name,
  topic: z.string(),
  partition: Partition.nullable().describe("Null leaves it to the client's partitioner: Java's, if it has that one."),
  ...contentOf(Bytes),
  timestamp: Int64.nullable(),
});
export type SendRecord = z.infer<typeof SendRecord>;

export const sendExpectation = {
  terminal: listOf(z.enum([...Terminal.options, 'rejected', 'failed']))
    .optional()
    .describe('How the send may end. The default is `acknowledged`, and `failed` stands for every other outcome.'),
  error: AllowedErrors.optional().describe('The errors that it may end with. Any, by default.'),
  copies: listOf(z.int().min(0)).optional().describe('How many times the log may hold it.'),
};

const Stage = z.enum(['cancelled', 'too_late', 'settled']);
const Counter = z.number().nullish();

export const producerCommands = {
  'producer.open': command({
    summary:
      'Creates a producer. A transactional one fences any earlier one with its ID, by its first transaction at the latest.',
    opens: 'producer',
    args: {
      ...opening.args,
      acks: z.literal(['all', 1, 0]).default('all'),
      idempotent: z.boolean().default(false).describe('A transactional producer is idempotent whatever this says.'),
      compression: Codec.default('none'),
      transactional_id: TransactionalId.nullable().default(null),
      transaction_timeout: option(Duration),
      delivery_timeout: option(Duration),
      retries: option(z.int().min(0)),
      retry_backoff: option(Duration),
      linger: option(Duration),
      batch_size: option(Size),
      max_in_flight: option(z.int().min(1)),
      impatient: z
        .boolean()
        .default(false)
        .describe('Makes a send fail within seconds, by lowering whichever timeout and retry options the client has.'),
    },
    local: ['impatient'],
    given: opening.given,
    result: opening.result,
    needs: (args) => [
      'producer',
      args.acks !== 'all' && 'producer.acks',
      args.idempotent && 'producer.idempotent',
      args.compression !== 'none' && `codec.${args.compression}`,
      ...(args.transactional_id === null ? [] : (['transactions', 'real Kafka'] as const)),
      ...opening.needs(args),
      ...optionNeeds(args, [
        'transaction_timeout',
        'delivery_timeout',
        'retries',
        'retry_backoff',
        'linger',
        'batch_size',
        'max_in_flight',
      ]),
    ],
  }),
  'producer.send': command({
    summary:
      'Sends records, in one call if the client can take several, and otherwise one by one in order. Each gets `accepted` or `rejected` before the command completes, and an accepted one later gets a `terminal`.',
    on: ['producer'],
    args: { ...recordFields, every: Duration.default(0).describe('The pause between the calls of `repeat`.') },
    local: ['every', 'as', 'topic', 'partition', 'key', 'value', 'headers', 'timestamp', 'count', 'records', 'repeat'],
    given: { records: z.array(SendRecord) },
    expect: sendExpectation,
    needs: (args) =>
      (expandRecords({ ...args, count: 1, repeat: 1 })[0] ?? []).flatMap(
        ({ key, value, headers, timestamp }): Needs => [
          key === null && value === null && 'producer.null_records',
          timestamp !== null && 'producer.timestamps',
          headers.some(({ value }) => value === null) && 'producer.null_headers',
          new Set(headers.map(({ key }) => key)).size < headers.length && 'producer.repeated_headers',
        ],
      ),
  }),
  'producer.flush': command({
    summary: 'Flushes a producer.',
    on: ['producer'],
    args: {},
    needs: () => ['producer.flush'],
  }),
  'producer.cancel': command({
    summary: 'Tries to cancel an accepted send, which still gets its `terminal`.',
    on: ['producer'],
    args: { operation: Name },
    result: {
      stage: Stage.describe(
        '`cancelled` promises that it was not sent. `settled` says that it had its terminal already.',
      ),
    },
    expect: { stage: listOf(Stage).optional().describe('The stages that it may report. Any, by default.') },
    needs: () => ['producer.cancel'],
  }),
  'producer.metrics': command({
    summary: "Reads a producer's own counters. One that the client lacks is left out, but there must be some.",
    on: ['producer'],
    args: {},
    result: {
      client_id: z.string().nullish().describe('The client ID that the counters are labelled with.'),
      records_sent: Counter,
      records_failed: Counter,
      records_in_flight: Counter,
      requests: Counter,
      responses: Counter,
      latency_mean: Counter,
      latency_max: Counter,
      requests_failed: Counter,
      queues: z
        .array(z.strictObject({ name: z.string(), size: z.number(), capacity: z.number() }))
        .nullish()
        .describe("The client's bounded queues, such as a mailbox, each in a unit of its own."),
      peak_in_flight: Counter.describe('The most Produce requests that were ever in flight at once.'),
      peak_in_flight_per_broker: Counter.describe('The most that were ever in flight on one connection.'),
      accepting: z.boolean().nullish().describe('Whether the producer takes records.'),
      healthy: z.boolean().nullish().describe('Whether the producer is free of any fatal error.'),
    },
    needs: () => ['producer.metrics'],
  }),
};

export const producerEvents = [
  z
    .strictObject({ event: z.literal('accepted'), operation: Name })
    .describe("The client took the record. Send this or `rejected` for each record, before its command's answer."),
  z
    .strictObject({ event: z.literal('rejected'), operation: Name, error: Failure })
    .describe('The client refused the record, and never owned it.'),
  z
    .strictObject({
      event: z.literal('terminal'),
      operation: Name,
      terminal: Terminal,
      partition: Partition.nullish(),
      offset: Int64.nullish().describe('Set only if the client reported one for this particular record.'),
      error: Failure.nullish(),
    })
    .describe(
      'How an accepted send ended. Send this once, after `accepted`, as soon as the client says so. Where the client cannot tell whether it was stored, it is `possibly_sent`.',
    ),
] as const;
