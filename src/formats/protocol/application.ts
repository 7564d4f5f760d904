// The commands with which a consumer is used as an application uses one, beyond receiving records and committing.
import { z } from 'zod';
import { Int64, listOf, TopicName, TopicOffset, TopicPartition } from '../values.ts';
import { command } from './define.ts';

const partitions = listOf(TopicPartition);
const Found = TopicPartition.extend({ offset: Int64.nullable() });

export const applicationCommands = {
  'consumer.hold': command({
    summary:
      "Makes the application's handler stop at this record, the next time that it comes, until `consumer.release`. The command completes at once. The record is reported before the handler stops, and so is the rest of its poll where the application polls. Meanwhile nothing is polled, and the consumer's commands are carried out as from inside the handler.",
    on: ['consumer'],
    args: TopicOffset.shape,
    needs: () => ['consumer.hold'],
  }),
  'consumer.release': command({
    summary: 'Lets a handler that was stopped go on.',
    on: ['consumer'],
    args: { throws: z.boolean().default(false).describe('The handler throws, and so fails the record that it holds.') },
    needs: ({ throws }) => [throws && 'consumer.handler_errors'],
  }),
  'consumer.subscribe': command({
    summary: "Replaces a member's subscription. With no topics it unsubscribes.",
    on: ['consumer'],
    args: { topics: listOf(TopicName) },
    needs: ({ topics }) => [topics.length > 0 ? 'group.resubscribe' : 'group.unsubscribe'],
  }),
  'consumer.position': command({
    summary: 'Asks for the offset of the next record that the consumer will deliver, in partitions that it owns.',
    on: ['consumer'],
    args: { partitions },
    result: { offsets: z.array(Found).describe('An offset is null if the client has no position yet.') },
    needs: () => ['consumer.position'],
  }),
  'consumer.committed': command({
    summary: "Asks for the offsets that the consumer's group has committed.",
    on: ['consumer'],
    args: { partitions },
    result: {
      offsets: z
        .array(Found.extend({ metadata: z.string().nullish() }))
        .describe('An offset is null if none is committed.'),
    },
    needs: () => ['consumer.committed'],
  }),
  'consumer.list_offsets': command({
    summary: 'Asks where partitions begin or end, or for their first record at or after a timestamp.',
    on: ['consumer'],
    args: { partitions, at: z.union([z.enum(['earliest', 'latest']), Int64]).default('latest') },
    result: { offsets: z.array(Found).describe('An offset is null if no record is as late as the timestamp.') },
    needs: ({ at }) => [at === 'earliest' || at === 'latest' ? 'consumer.end_offsets' : 'consumer.offsets_by_time'],
  }),
};
