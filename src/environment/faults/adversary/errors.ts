import {
  type Api,
  type Draft,
  decodeResponse,
  type Exchange,
  encodeResponse,
  type Responses,
} from '../../../kafka/codec/messages.ts';
import { NO_RESULT } from './refusals.ts';
import { mapPartitions, type Struct } from './structs.ts';

type ErrorReply<A extends Api> = (
  reply: Responses[A],
  error: { errorCode: number },
  version: number,
) => Draft<Responses[A]>;

function eachPartition<T extends { partitions: { partitionIndex: number }[] }, F extends object>(
  topics: T[],
  fields: F,
): (Omit<T, 'partitions'> & { partitions: (F & { partitionIndex: number })[] })[] {
  return topics.map((topic) => ({
    ...topic,
    partitions: topic.partitions.map(({ partitionIndex }) => ({ partitionIndex, ...fields })),
  }));
}

const NO_COORDINATOR = { nodeId: -1, host: '', port: -1 };

/**
 * How a broker reports an error in each API whose reply has a code for each topic, partition or key. Any other API gets
 * one top-level code, and defaults in its other fields.
 */
const ERROR_REPLIES: { [A in Api]?: ErrorReply<A> } = {
  Metadata: (reply, error) => ({
    ...reply,
    topics: reply.topics.map((each) => ({ ...each, ...error, partitions: [] })),
  }),
  FindCoordinator: ({ coordinators }, error) =>
    coordinators.length > 0
      ? { coordinators: coordinators.map(({ key }) => ({ key, ...NO_COORDINATOR, ...error })) }
      : { ...NO_COORDINATOR, ...error },
  Produce: ({ responses }, error) => ({
    responses: responses.map((topic) => ({
      ...topic,
      partitionResponses: topic.partitionResponses.map(({ index }) => ({ index, baseOffset: -1n, ...error })),
    })),
  }),
  Fetch: (reply, error) => ({
    ...reply,
    responses: eachPartition(reply.responses, { highWatermark: -1n, records: Buffer.alloc(0), ...error }),
  }),
  ListOffsets: ({ topics }, error) => ({ topics: eachPartition(topics, error) }),
  OffsetCommit: ({ topics }, error) => ({ topics: eachPartition(topics, error) }),
  TxnOffsetCommit: ({ topics }, error) => ({ topics: eachPartition(topics, error) }),
  OffsetFetch({ groups, topics }, error, version) {
    // The first two versions have no code for the whole request.
    if (version < 2) return { topics: eachPartition(topics, { committedOffset: -1n, ...error }) };
    return groups.length > 0 ? { groups: groups.map(({ groupId }) => ({ groupId, ...error })) } : error;
  },
};

/** The reply with an error in place of its answer, or nothing if it has no part that could carry one. */
export function withError<A extends Api>(exchange: Exchange<A>, frame: Buffer, errorCode: number): Buffer | undefined {
  const refuse: ErrorReply<A> = ERROR_REPLIES[exchange.api] ?? ((_, error) => error as Draft<Responses[A]>);
  const reply = decodeResponse(exchange, frame);
  const refused = encodeResponse(exchange, refuse(reply, { errorCode }, exchange.version));
  return refused.equals(encodeResponse(exchange, refuse(reply, { errorCode: 0 }, exchange.version)))
    ? undefined
    : refused;
}

/** No topic has this many partitions, so a broker does nothing to one whose number has been raised by it. */
const BEYOND = 2 ** 30;

/** Gives a request in which the partitions with one number are out of the broker's reach. */
export function withPartitionHidden(request: Struct, partition: number): Struct {
  return mapPartitions(request, (each, key) =>
    each[key] === partition ? { ...each, [key]: partition + BEYOND } : each,
  );
}

/** Gives a reply in which the partitions with one number have an error, whether or not the broker could reach them. */
export function withPartitionError(api: Api, reply: Struct, partition: number, errorCode: number): Struct {
  return mapPartitions(reply, (each, key) => {
    if (Number(each[key]) % BEYOND !== partition) return each;
    return { ...(api === 'Metadata' ? { ...each, leaderId: -1 } : NO_RESULT), [key]: partition, errorCode };
  });
}
