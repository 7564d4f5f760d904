import { z } from 'zod';

// Each schema here reads what a person types in a scenario, and gives the one form that adapters and evidence see.
// That form reads back unchanged, so a sealed scenario is itself a scenario.

function quantity(units: Record<string, number>, example: string): z.ZodType<number, number | string> {
  const names = Object.keys(units).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`^\\s*(\\d+(?:\\.\\d+)?)\\s*(${names.join('|')})\\s*$`, 'i');
  const error = `expected ${example}`;
  return z
    .union([z.number(), z.string()], { error })
    .transform((value, context) => {
      if (typeof value === 'number') return value;
      const [, amount, unit] = pattern.exec(value) ?? [];
      if (unit !== undefined) return Math.round(Number(amount) * (units[unit.toLowerCase()] ?? 1));
      context.issues.push({ code: 'custom', input: value, message: `${error}, not ${JSON.stringify(value)}` });
      return z.NEVER;
    })
    .pipe(
      z
        .int()
        .min(0)
        .max(2 ** 31 - 1),
    );
}

export const Duration = quantity(
  { ms: 1, s: 1000, sec: 1000, m: 60_000, min: 60_000, h: 3_600_000 },
  'a duration such as 500ms, 2s or 1m',
).meta({ title: 'milliseconds' });

export const Size = quantity(
  { b: 1, kb: 1000, kib: 1024, mb: 1_000_000, mib: 1024 ** 2 },
  'a size such as 100, 16KiB or 1MB',
).meta({ title: 'byte count' });

/** A 64-bit value as a decimal string, since JSON numbers are exact to 53 bits only. */
export const Int64 = z
  .union([z.int(), z.string()], { error: 'expected a whole number' })
  .transform(String)
  .pipe(z.string().regex(/^(0|-?[1-9]\d{0,18})$/, 'expected a whole number of at most 64 bits'))
  .meta({ title: 'int64' });

/** A whole number as a witness writes it, which is always a string. */
export const Decimal = z.string().regex(/^-?\d+$/);

/** Text that a person may have typed without quotes, such as a topic setting. */
export const Text = z.union([z.string(), z.number(), z.boolean()]).transform(String).pipe(z.string());

/** The name of a handle, an operation or a fault. */
export const Name = z
  .string()
  .regex(/^[\w.-]{1,200}$/, 'a name has up to 200 letters, digits, dots, dashes and underscores');

export type ResourceKind = 'topic' | 'group' | 'transactional_id' | 'pattern';

/** The schemas of names that exist on the cluster. A run puts its prefix before each such name in its steps. */
export const resourceNames = z.registry<{ kind: ResourceKind }>();

/** A copy of `schema` that is known to hold this kind of name. */
export function resourceName(kind: ResourceKind, schema = Name): z.ZodString {
  const own = schema.clone();
  resourceNames.add(own, { kind });
  return own;
}

export const TopicName = resourceName('topic');
export const GroupName = resourceName('group');
export const TransactionalId = resourceName('transactional_id');
export const TopicPattern = resourceName('pattern', z.string());

export const Partition = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
/** One of the brokers that a cluster of several starts with. */
export const BrokerId = z.int().min(1).max(3);
export const Codec = z.enum(['none', 'gzip', 'snappy', 'lz4', 'zstd']);
export type Codec = z.infer<typeof Codec>;

export const TopicPartition = z.strictObject({ topic: TopicName, partition: Partition });
export type TopicPartition = z.infer<typeof TopicPartition>;
export const TopicOffset = TopicPartition.extend({ offset: Int64 });
export type TopicOffset = z.infer<typeof TopicOffset>;

export const Settings = z.record(z.string(), Text);
export const topicFields = { partitions: z.int().min(1).max(1000).default(1), settings: Settings.default({}) };

/** A list, which a scenario may write as its only item. */
export function listOf<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]> {
  // The pipe's input is wider than `item`'s, so that a wrong item is reported once, by `item`, at its own place.
  return z
    .preprocess((value) => (Array.isArray(value) || value === undefined ? value : [value]), z.array(item))
    .meta({
      oneOrMany: true,
    }) as never;
}

export function partitionKey({ topic, partition }: TopicPartition): string {
  return `${topic}[${partition}]`;
}

export function offsetKey(place: TopicOffset): string {
  return `${partitionKey(place)}@${place.offset}`;
}
