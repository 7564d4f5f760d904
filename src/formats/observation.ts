import { z } from 'zod';
import { contentOf, KeptBytes } from './bytes.ts';
import { WitnessName } from './environment.ts';
import { Codec, Decimal } from './values.ts';

// The lines of `broker-observations.jsonl`: what the witnesses read from the log.

const place = {
  witness: WitnessName,
  topic: z.string(),
  /** How many times the topic had been deleted, or this partition truncated, before this read. */
  generation: z.int(),
  partition: z.int(),
};

/** The frozen range of one partition. It comes before that partition's records. */
export const RangeObservation = z.strictObject({
  kind: z.literal('range'),
  ...place,
  low: Decimal,
  high: Decimal,
  last_stable: Decimal,
});
export type RangeObservation = z.infer<typeof RangeObservation>;

export const RecordObservation = z.strictObject({
  kind: z.literal('record'),
  ...place,
  offset: Decimal,
  ...contentOf(KeptBytes),
  timestamp: Decimal,
  /** Only the `wire` witness sees it. */
  timestamp_type: z.enum(['create', 'log_append']).optional(),
  /** `committed` is all that a read-committed consumer may see. `undecided` lies at or past the last stable offset. */
  visibility: z.enum(['committed', 'aborted', 'undecided']),
  /** What only the `wire` witness sees. `sequence` is this record's own. Absent IDs and sequences are -1. */
  batch: z
    .strictObject({
      base_offset: Decimal,
      codec: Codec,
      producer_id: Decimal,
      epoch: z.int(),
      sequence: z.int(),
      transactional: z.boolean(),
    })
    .optional(),
});
export type RecordObservation = z.infer<typeof RecordObservation>;

export const MarkerObservation = z.strictObject({
  kind: z.literal('marker'),
  ...place,
  offset: Decimal,
  producer_id: Decimal,
  epoch: z.int(),
  outcome: z.enum(['commit', 'abort']),
});

export const Observation = z.discriminatedUnion('kind', [RangeObservation, RecordObservation, MarkerObservation]);
export type Observation = z.infer<typeof Observation>;
