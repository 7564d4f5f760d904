// Takes from a request the few fields that contracts are about. Nothing else of it is kept, and so no credential is.
import { z } from 'zod';
import type { Asked, ClientRequest } from '../../formats/requests.ts';

/** Kafka's number for a share member's decision to reject a record. */
const REJECT = 3;
/** How many rejected records of one request are listed. */
const MAX_REJECTED = 100;

/** A client chooses these texts, so their length is limited. */
const text = z.string().transform((whole) => whole.slice(0, 200));
const instanceId = text.nullable().default(null);

const acknowledgements = z
  .array(
    z.object({
      partitions: z.array(
        z.object({
          partitionIndex: z.int(),
          acknowledgementBatches: z.array(
            z.object({ firstOffset: z.number(), lastOffset: z.number(), acknowledgeTypes: z.array(z.int()) }),
          ),
        }),
      ),
    }),
  )
  .transform((topics): string[] | undefined => {
    const rejected: string[] = [];
    for (const { partitionIndex, acknowledgementBatches } of topics.flatMap(({ partitions }) => partitions)) {
      for (const { firstOffset, lastOffset, acknowledgeTypes: types } of acknowledgementBatches) {
        // A batch has one decision for each of its offsets, or a single one for them all.
        const length = types.length === 1 ? Math.min(lastOffset - firstOffset + 1, MAX_REJECTED) : types.length;
        for (let index = 0; index < length; index++)
          if ((types[index] ?? types[0]) === REJECT) rejected.push(`${partitionIndex}@${firstOffset + index}`);
      }
    }
    return rejected.length > 0 ? rejected.slice(0, MAX_REJECTED) : undefined;
  });

/** Older versions of a commit have no generation, and older brokers give the field another name. */
const commit = z
  .object({ generationId: z.int().default(-1), generationIdOrMemberEpoch: z.int().optional() })
  .transform((body): Asked => ({ generation: body.generationIdOrMemberEpoch ?? body.generationId }));

/** By API. The fields have the names that Kafka's definitions give them, and one that a version lacks is absent. */
const READERS: Record<string, z.ZodType<Asked>> = {
  Produce: z.object({ acks: z.int() }),
  InitProducerId: z
    .object({ transactionalId: z.string().nullable(), transactionTimeoutMs: z.int() })
    .transform((body) => (body.transactionalId === null ? {} : { transaction_timeout: body.transactionTimeoutMs })),
  Fetch: z
    .object({
      maxWaitMs: z.int(),
      maxBytes: z.int().optional(),
      isolationLevel: z.int().default(0),
      sessionEpoch: z.int().optional(),
      rackId: text.optional(),
      topics: z.array(z.object({ partitions: z.array(z.object({ partitionMaxBytes: z.int() })) })),
    })
    .transform(({ maxWaitMs, maxBytes, isolationLevel, sessionEpoch, rackId, topics }): Asked => {
      // A fetch that only ends its session reads nothing, so its settings mean nothing.
      if (sessionEpoch === -1 && topics.length === 0) return {};
      const limits = topics.flatMap(({ partitions }) => partitions.map((each) => each.partitionMaxBytes));
      return {
        isolation: isolationLevel === 1 ? 'read_committed' : 'read_uncommitted',
        max_wait: maxWaitMs,
        max_bytes: maxBytes,
        rack: rackId || undefined,
        partition_max_bytes: limits.length > 0 ? limits.reduce((a, b) => Math.max(a, b)) : undefined,
      };
    }),
  JoinGroup: z
    .object({
      sessionTimeoutMs: z.int(),
      rebalanceTimeoutMs: z.int().optional(),
      groupInstanceId: instanceId,
      protocols: z.array(z.object({ name: text })),
    })
    .transform((body) => ({
      session_timeout: body.sessionTimeoutMs,
      rebalance_timeout: body.rebalanceTimeoutMs,
      instance_id: body.groupInstanceId,
      assignors: body.protocols.slice(0, 10).map(({ name }) => name),
    })),
  ConsumerGroupHeartbeat: z
    .object({ memberEpoch: z.int(), instanceId, rebalanceTimeoutMs: z.int() })
    // Only the heartbeat that joins must have the member's settings. Later ones leave out what has not changed.
    .transform(({ memberEpoch: generation, instanceId: instance_id, rebalanceTimeoutMs: rebalance_timeout }) =>
      generation === 0 ? { generation, instance_id, rebalance_timeout } : { generation },
    ),
  ShareGroupHeartbeat: z.object({ memberEpoch: z.int() }).transform((body) => ({ generation: body.memberEpoch })),
  OffsetCommit: commit,
  TxnOffsetCommit: commit,
  ShareFetch: z
    .object({ maxWaitMs: z.int(), maxRecords: z.int().optional(), topics: acknowledgements })
    .transform((body) => ({ max_wait: body.maxWaitMs, max_records: body.maxRecords, rejected: body.topics })),
  ShareAcknowledge: z.object({ topics: acknowledgements }).transform((body) => ({ rejected: body.topics })),
};

/** Returns nothing for an API that no contract looks into. Throws if the request doesn't have its API's shape. */
export function readAsked(api: string, request: unknown): Asked | undefined {
  const asked = Object.hasOwn(READERS, api) ? READERS[api]?.parse(request) : undefined;
  return Object.values(asked ?? {}).some((value) => value !== undefined) ? asked : undefined;
}

/** Finds, at any depth of a response, its distinct error codes in ascending order, and the follower that it names. */
export function readAnswer(response: unknown): Pick<ClientRequest, 'errors' | 'redirected'> {
  const codes = new Set<number>();
  let redirected: number | undefined;
  const visit = (value: unknown): void => {
    if (value === null || typeof value !== 'object' || ArrayBuffer.isView(value)) return;
    for (const [name, inner] of Object.entries(value)) {
      if (typeof inner !== 'number') visit(inner);
      else if (inner !== 0 && /errorCode$/i.test(name)) codes.add(inner);
      else if (inner >= 0 && name === 'preferredReadReplica') redirected = inner;
    }
  };
  visit(response);
  return { errors: codes.size > 0 ? [...codes].sort((a, b) => a - b) : undefined, redirected };
}
