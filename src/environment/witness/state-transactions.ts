import type { KafkaClient } from '../../kafka/client.ts';
import { ByteReader } from '../../kafka/codec/bytes.ts';
import { checked, ErrorCode } from '../../kafka/errors.ts';
import { retry } from '../../kafka/retry.ts';
import { readRange } from './wire.ts';
import { countPartitions, readWatermarks } from './wire-log.ts';

const STATE_TOPIC = '__transaction_state';
/** By the number that stands for each in that topic. */
const STATES = [
  'Empty',
  'Ongoing',
  'PrepareCommit',
  'PrepareAbort',
  'CompleteCommit',
  'CompleteAbort',
  'Dead',
  'PrepareEpochFence',
];
/** In a value of that topic, the state follows a version, a producer ID, an epoch and a timeout. */
const BYTES_BEFORE_STATE = 2 + 8 + 2 + 4;

/** Kafka's name for the state of a transactional ID, such as `Ongoing` or `CompleteAbort`, or null if it has none. */
export function transactionState(
  kafka: KafkaClient,
  transactionalId: string,
  signal: AbortSignal,
): Promise<string | null> {
  return retry(`describe the transaction ${transactionalId}`, signal, () =>
    readTransactionState(kafka, transactionalId, signal),
  );
}

/** Makes one attempt at that. */
export async function readTransactionState(
  kafka: KafkaClient,
  id: string,
  signal: AbortSignal,
): Promise<string | null> {
  const node = await kafka.coordinatorOf('transaction', id, signal);
  if (!(await kafka.offers('DescribeTransactions', { node, signal }))) return readStateTopic(kafka, id, signal);
  const response = await kafka.send('DescribeTransactions', { transactionalIds: [id] }, { node, signal });
  const found = checked(response.transactionStates[0], ErrorCode.TRANSACTIONAL_ID_NOT_FOUND);
  return found.errorCode ? null : found.transactionState;
}

/** Before Kafka 3.0 no request tells the state. A coordinator writes each change of it to its own topic before it acts on it. */
async function readStateTopic(kafka: KafkaClient, id: string, signal: AbortSignal): Promise<string | null> {
  const place = {
    topic: STATE_TOPIC,
    partition: Math.abs(javaHashOf(id)) % (await countPartitions(kafka, STATE_TOPIC, signal)),
  };
  let state: string | null = null;
  for await (const entry of readRange(kafka, { ...place, ...(await readWatermarks(kafka, place, signal)) }, signal)) {
    // The key is a version, and then the ID behind its length.
    if (entry.kind !== 'record' || entry.key?.toString('utf8', 4) !== id) continue;
    state = entry.value && (STATES[new ByteReader(entry.value.subarray(BYTES_BEFORE_STATE)).int(1)] ?? null);
  }
  return state;
}

function javaHashOf(text: string): number {
  return text.split('').reduce((hash, character) => (Math.imul(hash, 31) + character.charCodeAt(0)) | 0, 0);
}
