// Calls by which the application itself decides where a consumer is in a partition. They excuse nothing in any other partition.
import { partitionKey, type TopicPartition } from '../../formats/values.ts';
import { isCall } from '../run/run.ts';
import type { Call } from '../run/types.ts';

export function isSeekIn(call: Call, place: TopicPartition): boolean {
  return isCall(call, 'consumer.seek') && includes(call.command.offsets, place);
}

/** A commit of the consumer's own position doesn't count, since there the client chooses the offset. */
export function isChosenCommitIn(call: Call, place: TopicPartition): boolean {
  return isCall(call, 'consumer.commit') && includes(call.command.offsets ?? [], place);
}

function includes(places: TopicPartition[], place: TopicPartition): boolean {
  return places.map(partitionKey).includes(partitionKey(place));
}
