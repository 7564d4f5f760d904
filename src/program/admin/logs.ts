import type { Query } from '../../formats/admin/facts.ts';
import type { TopicPartition } from '../../formats/values.ts';
import { itemFor, keyOf, sameFact } from './keys.ts';
import { partitionsIn, queryEveryTopic } from './topics.ts';
import type { Change, Description, FactKind, Flaw, Observed } from './types.ts';

// The log of a partition, as far as its watermarks show it. The key is `{ topic, partition }`.

/** Null if there is no such partition. The high watermark is left out, as producers move it. */
type LogState = { low: bigint } | null;

/** In a deletion of records, this offset stands for the high watermark. */
const HIGH_WATERMARK = '-1';

const CONTRACTS = {
  'ADMIN-005': "A partition's earliest or latest offset must be the broker's.",
  'ADMIN-017':
    'Deleting records must raise the low watermark to the offset, and leave the high one and other partitions.',
};
const LATER_CONTRACTS = { 'ADMIN-106': "The offset that is found for a timestamp must be the broker's." };
type Id = keyof typeof CONTRACTS | keyof typeof LATER_CONTRACTS;

export const logs = {
  contracts: { 1: CONTRACTS, 2: LATER_CONTRACTS },

  facts: {
    watermarks: {
      isReplicated: false,
      stateOf: ({ range }) => range && { low: BigInt(range.low) },
      show: (state) => (state ? `low watermark ${state.low}` : 'no such partition'),
    } satisfies FactKind<'watermarks', LogState>,
    offset_by_time: {
      isReplicated: false,
      stateOf: ({ high }) => (high === null ? null : 'exists'),
      show: (state) => (state ? 'this partition' : 'no such partition'),
    } satisfies FactKind<'offset_by_time', 'exists' | null>,
  },

  calls: {
    'admin.list_offsets': {
      contracts: { plain: 'ADMIN-005' },
      resources: ({ partitions }) => partitions.map(keyOf),
      queries: ({ partitions }) => watermarkQueries(partitions),
      claimed: ({ outcomes }, fact) => {
        const offset = itemFor(outcomes, fact)?.offset;
        return offset == null ? null : BigInt(offset);
      },
      correct: ({ range }, { at, isolation }) => {
        if (!range) return [null];
        if (at === 'earliest') return [BigInt(range.low)];
        const ends = { read_uncommitted: BigInt(range.high), read_committed: BigInt(range.last_stable) };
        return isolation ? [ends[isolation]] : Object.values(ends);
      },
      show: (offset) => (offset === null ? 'no such partition' : `offset ${offset}`),
    } satisfies Description<'admin.list_offsets', 'watermarks', bigint | null, Id>,

    'admin.offsets_by_time': {
      contracts: { plain: 'ADMIN-106' },
      resources: ({ partitions }) => partitions.map(keyOf),
      queries: ({ partitions, timestamp }) =>
        partitions.map((place) => ({ kind: 'offset_by_time', ...place, timestamp })),
      claimed: ({ outcomes }, fact) => {
        const offset = itemFor(outcomes, fact)?.offset ?? null;
        return offset?.startsWith('-') ? null : offset;
      },
      // Where no record is that late, some clients document that they give the end of the log.
      correct: ({ offset, high }) => (offset === null ? [null, high] : [offset]),
      show: (offset) => (offset === null ? 'no such record' : `offset ${offset}`),
    } satisfies Description<'admin.offsets_by_time', 'offset_by_time', string | null, Id>,

    'admin.delete_records': {
      contracts: { plain: 'ADMIN-017' },
      resources: ({ offsets }) => offsets.map(keyOf),
      lookups: queryEveryTopic,
      queries: ({ offsets }, _, lookedUp) => watermarkQueries([...offsets, ...partitionsIn(lookedUp)]),
      destroysRecords: true,
      effects: {
        watermarks: ({ offsets }, fact, { before }) => {
          const asked = itemFor(offsets, fact);
          if (!asked) return undefined;
          const { low = '0', high = '0' } = sameFact(before, fact)?.range ?? {};
          const offset = BigInt(asked.offset === HIGH_WATERMARK ? high : asked.offset);
          // A low watermark never falls.
          return { low: offset > BigInt(low) ? offset : BigInt(low) };
        },
      },
      findFlaws: findDeletionFlaws,
    } satisfies Change<'admin.delete_records', Id>,
  },
};

/** A low watermark that the client reports must be the broker's, and deleting records must leave the high one. */
function findDeletionFlaws({ result, before, after, isDone, wasSentTo }: Observed<'admin.delete_records'>): Flaw[] {
  if (!isDone || before.kind !== 'watermarks' || after.kind !== 'watermarks') return [];
  const flaws: Flaw[] = [];
  const low = itemFor(result?.outcomes, after)?.low;
  if (low != null && low !== after.range?.low) {
    const shown = `low watermark ${after.range?.low}`;
    flaws.push({ check: 'wrong-answer', claimed: `low watermark ${low}`, phase: 'after', shown });
  }
  const highBefore = BigInt(before.range?.high ?? 0);
  const highAfter = BigInt(after.range?.high ?? 0);
  if (highAfter < highBefore || (highAfter > highBefore && !wasSentTo(after.topic)))
    flaws.push({ check: 'side-effect', before: `high watermark ${highBefore}`, after: `high watermark ${highAfter}` });
  return flaws;
}

function watermarkQueries(partitions: TopicPartition[]): Query[] {
  return partitions.map(({ topic, partition }) => ({ kind: 'watermarks', topic, partition }));
}
