import { z } from 'zod';
import { Int64, listOf, Name, Partition, Size, TopicName } from './values.ts';

// How a scenario writes the records of a send, or of a write by the environment.

const MAX_VALUE = 4 * 1024 ** 2;
const MAX_COUNT = 100_000;

const BytesSpec = z
  .union(
    [
      z.null(),
      z.union([z.string(), z.number(), z.boolean()]).transform(String).pipe(z.string()),
      z.strictObject({ base64: z.base64() }),
      z.strictObject({ hex: z.string().regex(/^([0-9a-fA-F]{2})*$/, 'expected pairs of hex digits') }),
      z.strictObject({ numbered: z.string().describe("This text, followed by the record's number in its step.") }),
      z.strictObject({
        size: Size.refine((size) => size <= MAX_VALUE, 'a value may have up to 4 MiB'),
        fill: z.enum(['text', 'random']).default('text').describe('`text` compresses well, and `random` not at all.'),
      }),
    ],
    { error: 'expected null, text, { hex }, { base64 }, { numbered } or { size }' },
  )
  .meta({ title: 'bytes' });
export type BytesSpec = z.infer<typeof BytesSpec>;

const template = {
  topic: TopicName.optional(),
  partition: listOf(Partition).optional().describe('If several partitions are given, the records go to each in turn.'),
  key: BytesSpec.optional().describe('Null by default.'),
  value: BytesSpec.optional().describe("The operation's name by default."),
  headers: z.array(z.strictObject({ key: z.string(), value: BytesSpec })).optional(),
  timestamp: Int64.optional(),
};

export const recordFields = {
  as: Name.describe('Names the operation. Several records are `<as>1`, `<as>2` and so on, and `<as>` is all of them.'),
  ...template,
  count: z.int().min(1).max(MAX_COUNT).default(1).describe('How many such records go in one call.'),
  records: z
    .array(z.strictObject({ as: Name.optional(), ...template }))
    .optional()
    .describe("The records of one call, in place of `count`. The step's own fields are their defaults."),
  repeat: z.int().min(1).max(MAX_COUNT).default(1).describe('How many such calls to make.'),
};
export type RecordFields = z.infer<z.ZodObject<typeof recordFields>>;

export interface RecordSpec {
  operation: string;
  /** Its place in the step, from 1. */
  number: number;
  /** Empty when the step names none, which the whole-scenario checks refuse. */
  topic: string;
  partition: number | null;
  key: BytesSpec;
  value: BytesSpec;
  headers: { key: string; value: BytesSpec }[];
  timestamp: string | null;
}

export function countRecords({ count, records, repeat }: RecordFields): number {
  return (records?.length ?? count) * repeat;
}

/** A step's records, call by call. */
export function expandRecords(fields: RecordFields): RecordSpec[][] {
  const { as: name, count, records, repeat, ...defaults } = fields;
  const perCall = records?.length ?? count;
  return Array.from({ length: repeat }, (_, call) =>
    Array.from({ length: perCall }, (_, index): RecordSpec => {
      const number = call * perCall + index + 1;
      const {
        as,
        topic = '',
        partition = [],
        key = null,
        value,
        headers = [],
        timestamp = null,
      } = { ...defaults, ...records?.[index] };
      const operation = as ?? (countRecords(fields) === 1 ? name : `${name}${number}`);
      const place = { topic, partition: partition[(number - 1) % partition.length] ?? null };
      return { operation, number, ...place, key, value: value === undefined ? operation : value, headers, timestamp };
    }),
  );
}
