// Makes the reply with which a broker refuses a request, from the request alone. It follows Kafka's definition of the response:
// each list that holds error codes gets an item for each item of the request's list at the same depth.
import { PARTITION_CODES } from '../../../formats/faults/codes.ts';
import type { Request } from '../../../kafka/codec/messages.ts';
import { covers, type Field } from '../../../kafka/codec/table.ts';
import { APIS } from '../../../kafka/codec/tables.generated.ts';
import { isStruct, type Struct, valuesOf } from './structs.ts';

/** What a broker puts beside an error, where that is not the field's default. */
export const NO_RESULT: Struct = {
  baseOffset: -1n,
  highWatermark: -1n,
  lowWatermark: -1n,
  committedOffset: -1n,
  nodeId: -1,
  port: -1,
};

const ERROR_FIELDS = ['errorCode', 'partitionErrorCode'];
/** The lists in which requests name what they are about. */
const LISTS =
  `topicData partitionData topics v3AndBelowTopics topicNames partitions partitionIndexes groups groupIds groupsNames
  coordinatorKeys transactionalIds resources creations filters entries upsertions deletions`.split(/\s+/);
/** The fields in which a response repeats that, each with the other names that requests have for it. */
const NAMES: Record<string, string[]> = {
  name: ['topic'],
  topic: ['name'],
  topicName: ['name'],
  topicId: [],
  partitionIndex: ['partition'],
  partition: [],
  index: [],
  groupId: [],
  key: [],
  transactionalId: [],
  resourceType: [],
  resourceName: [],
  user: ['name'],
  entity: [],
};

/** The `keyType` of a FindCoordinator request that asks for a transaction coordinator. */
const TRANSACTION_KEY = 1;

/** Whether a request is one to which Kafka could give a code. A code that is not listed can answer any request of its APIs. */
const PRECONDITIONS: Record<number, (request: Struct, version: number) => boolean> = {
  // From version 1 on, an OffsetFetch request for a topic that doesn't exist is answered with no offset and no error.
  3: (request, version) => !('requireStable' in request) || version === 0,
  7: waitsForReplicas,
  15: hasCoordinator,
  16: hasCoordinator,
  19: waitsForReplicas,
  20: waitsForReplicas,
  22: isFromMember,
  // A heartbeat with the epoch 0 is a join, for which Kafka creates the member.
  25: (request) => isFromMember(request) && request.memberEpoch !== 0,
  27: (request) => !('topics' in request) || isFromMember(request),
  30: ({ keyType }) => keyType !== TRANSACTION_KEY,
  31: ({ transactionalId }) => !transactionalId,
  45: (request) => valuesOf(request, 'records').some(followsEarlierBatch),
  51: hasCoordinator,
  53: (request) => hasCoordinator(request) && (request.keyType ?? TRANSACTION_KEY) === TRANSACTION_KEY,
  59: (request) => valuesOf(request, 'records').some(followsEarlierBatch),
  70: isIncremental,
  71: isIncremental,
  74: hasLeaderEpoch,
  75: hasLeaderEpoch,
  78: (_, version) => version >= 5,
  81: ({ memberEpoch = 0 }) => memberEpoch === 0,
  88: ({ requireStable }) => requireStable === true,
  100: hasTopicIds,
  103: hasTopicIds,
  106: isIncremental,
  110: ({ memberEpoch }) => Number(memberEpoch) > 0,
  113: (request, version) => version >= 9 && isFromMember(request),
  120: ({ transactionalId, topicData }, version) => transactionalId !== null && version >= (topicData ? 11 : 4),
  122: ({ shareSessionEpoch }) => shareSessionEpoch !== 0,
  123: ({ shareSessionEpoch }) => shareSessionEpoch !== 0,
  129: (_, version) => version >= 13,
  133: ({ shareSessionEpoch }) => shareSessionEpoch === 0,
};

/** Only a Produce request has `acks`, and a leader counts its replicas only for one that asks for them all. */
function waitsForReplicas({ acks = -1 }: Struct): boolean {
  return acks === -1;
}

/** Any broker gives a producer ID to a producer that has no transactional ID. */
function hasCoordinator({ transactionalId }: Struct): boolean {
  return transactionalId !== null;
}

function hasLeaderEpoch(request: Struct): boolean {
  return valuesOf(request, 'currentLeaderEpoch').some((epoch) => Number(epoch) >= 0);
}

function isFromMember(request: Struct): boolean {
  return valuesOf(request, 'memberId').some(Boolean);
}

function isIncremental({ sessionEpoch }: Struct): boolean {
  return Number(sessionEpoch) > 0;
}

function hasTopicIds(request: Struct): boolean {
  return valuesOf(request, 'topicId').some((id) => /[^A]/.test(String(id)));
}

const BASE_SEQUENCE_OFFSET = 53;

/** A batch without a producer ID has the sequence number -1, and a broker takes any producer's batch with the number 0. */
function followsEarlierBatch(batch: unknown): boolean {
  return (
    Buffer.isBuffer(batch) && batch.length >= BASE_SEQUENCE_OFFSET + 4 && batch.readInt32BE(BASE_SEQUENCE_OFFSET) > 0
  );
}

export function canEarn({ api, body, version }: Request, code: number): boolean {
  // A send that asks for no acknowledgement gets no reply, not even a refusal.
  if (api === 'Produce' && body.acks === 0) return false;
  return PRECONDITIONS[code]?.(body, version) ?? true;
}

/** Gives the body of the reply. It gives nothing if the reply would have no place for the code. */
export function refuse({ api, version, body }: Request, code: number): Struct | undefined {
  const reply = mirror(APIS[api].response, body, version, code);
  if (!ERROR_FIELDS.some((name) => valuesOf(reply, name).includes(code))) return undefined;
  // A fetch session outlives an error in its partitions, and a member keeps its ID unless that is what is wrong.
  if (api === 'Fetch' && PARTITION_CODES.includes(code) && isIncremental(body))
    return { ...reply, sessionId: body.sessionId };
  return api === 'JoinGroup' && code !== 25 ? { ...reply, memberId: body.memberId } : reply;
}

/** `asked` is the item of the request that this struct of the response answers. It may be just a name or a number. */
function mirror(all: Field[], asked: unknown, version: number, code: number): Struct {
  const fields = all.filter(({ versions }) => versions === undefined || covers(versions, version));
  const answer: Struct = { ...NO_RESULT };
  for (const { name, type, nullable } of fields) {
    if (name in NAMES && isStruct(asked))
      answer[name] = [name, ...(NAMES[name] ?? [])].map((each) => asked[each]).find((value) => value !== undefined);
    else if (name in NAMES && type === (typeof asked === 'number' ? 'int32' : 'string')) answer[name] = asked;
    else if (type === 'string' && covers(nullable, version)) answer[name] = null;
  }
  const list = fields.find(({ type, array }) => array && holdsErrors(type));
  const own = fields.find(({ name }) => ERROR_FIELDS.includes(name));
  const items = isStruct(asked)
    ? LISTS.map((name) => asked[name]).find((value): value is unknown[] => Array.isArray(value) && value.length > 0)
    : undefined;
  const isForItems = list !== undefined && (!own || PARTITION_CODES.includes(code));
  if (isForItems && items)
    return { ...answer, [list.name]: items.map((item) => mirror(list.type as Field[], item, version, code)) };
  // Only a topic can stand in for partitions that the request doesn't name.
  if (!own || (isForItems && !fields.some(({ name }) => name === 'name'))) return answer;
  const hasDecisions = isStruct(asked) && valuesOf(asked, 'acknowledgeTypes').length > 0;
  return { ...answer, [own.name]: code, acknowledgeErrorCode: hasDecisions ? code : 0 };
}

function holdsErrors(type: Field['type']): boolean {
  return typeof type !== 'string' && type.some((field) => ERROR_FIELDS.includes(field.name) || holdsErrors(field.type));
}
