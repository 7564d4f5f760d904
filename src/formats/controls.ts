import { z } from 'zod';
import { faultControls } from './faults/index.ts';
import { processControls } from './processes.ts';
import { control } from './protocol/define.ts';
import { mayFailFirst } from './protocol/failure.ts';
import { sendExpectation } from './protocol/producer.ts';
import { shareControls } from './protocol/share.ts';
import { recordFields } from './records.ts';
import { soakControls } from './soak.ts';
import {
  Codec,
  GroupName,
  listOf,
  Name,
  Settings,
  TopicName,
  TopicOffset,
  TopicPartition,
  topicFields,
} from './values.ts';

// The steps that are no adapter command: what the environment does, and what the harness waits for.

const onKafka = (): ['real Kafka'] => ['real Kafka'];

const orFatal = z
  .boolean()
  .optional()
  .describe(
    'The wait ends once a consumer has given up: it has reported an error, and called that fatal or ended its stream.',
  );

export const controls = {
  await: control({
    summary: 'Waits for calls that were started with `wait: false`, or for the terminals of sends.',
    args: {
      operation: listOf(Name),
      may_pend: z
        .boolean()
        .default(false)
        .describe(
          'Continues at the timeout even if the call is pending, since a client may keep trying while a fault lasts.',
        ),
    },
    expect: sendExpectation,
  }),
  'broker.await': control({
    summary: 'Waits until the witness reads all of the following from the broker.',
    args: {
      stored: listOf(Name).default([]).describe('Sends whose records the log must hold.'),
      compacted: listOf(Name).default([]).describe('Writes whose records compaction must have removed.'),
      committed: listOf(Name).default([]).describe('Consumers that must have committed all that they delivered.'),
    },
    needs: (args) => [args.compacted.length > 0 && 'real Kafka'],
  }),
  'broker.write': control({
    summary: 'The environment writes records itself: one batch for each call and partition, to partition 0 by default.',
    args: {
      ...recordFields,
      codec: z.enum([...Codec.options, 'snappy-raw']).default('none'),
      transaction: Name.optional().describe('Write inside this transaction, which begins with its first write.'),
      anonymous: z
        .enum(['blank', 'zeroed'])
        .optional()
        .describe(
          'Write with no producer ID. The epoch and the sequence are -1 with `blank`, and 0 with `zeroed`, as kafkajs writes them.',
        ),
    },
    needs: ({ codec, transaction }) => [
      codec !== 'none' && `codec.${codec === 'snappy-raw' ? 'snappy' : codec}`,
      transaction !== undefined && 'real Kafka',
    ],
  }),
  'broker.end': control({
    summary: "Ends one of the environment's transactions, and waits for its markers.",
    args: {
      transaction: Name,
      outcome: z.enum(['commit', 'abort']),
      also_in: listOf(TopicPartition)
        .optional()
        .describe('Partitions that get a marker and no record, as after a send that failed.'),
    },
  }),
  'broker.trickle': control({
    summary:
      'Writes one record after another until the consumer delivers one. This shows that a consumer which starts at the end of the log is ready.',
    on: ['consumer', 'share'],
    args: { as: Name, topic: TopicName, partition: z.int().min(0).default(0) },
  }),
  'broker.create_topic': control({
    summary: 'Creates a topic.',
    args: {
      topic: TopicName,
      ...topicFields,
      apart_from: z
        .strictObject({ group: GroupName })
        .optional()
        .describe("This group's coordinator leads none of its partitions, unless it is the only broker."),
    },
    needs: ({ apart_from }) => [apart_from !== undefined && 'real Kafka'],
  }),
  'broker.delete_topic': control({ summary: "Reads a topic's records, then deletes it.", args: { topic: TopicName } }),
  'broker.add_partitions': control({
    summary: 'Grows a topic to this many partitions.',
    args: { topic: TopicName, partitions: z.int().min(2).max(1000) },
    needs: onKafka,
  }),
  'broker.delete_records': control({
    summary: "Reads a partition's records, then deletes those before the offset.",
    args: TopicOffset.shape,
    needs: onKafka,
  }),
  'broker.configure_topic': control({
    summary: "Changes a topic's settings.",
    args: { topic: TopicName, settings: Settings },
    needs: onKafka,
  }),
  'broker.configure_group': control({
    summary: "Changes a group's settings.",
    args: { group: GroupName.default('group'), settings: Settings },
    needs: () => ['KIP-848 groups'],
  }),
  'broker.commit': control({
    summary: 'The environment commits offsets for a group that has no members.',
    args: { group: GroupName.default('group'), offsets: listOf(TopicOffset) },
    needs: onKafka,
  }),
  'group.settle': control({
    summary:
      'Waits until these consumers are the whole of their group, and they and the broker agree on who owns what.',
    on: ['consumer'],
    args: { or_fatal: orFatal },
  }),
  receive: control({
    summary:
      'Waits until the consumers have between them delivered these records. No other records may have arrived since the previous `receive`.',
    on: ['consumer'],
    args: {
      records: listOf(Name).default([]).describe('Names of sends and writes.'),
      also: listOf(Name).default([]).describe('Other records that may arrive any number of times, or not at all.'),
      error: z.boolean().default(false).describe('Wait for an `error` event too.'),
      or_error: z.boolean().default(false).describe('An `error` event ends the wait, whatever has yet to arrive.'),
      or_fatal: orFatal,
      commit: z.boolean().default(false).describe('Then have each consumer commit its own position.'),
    },
    expect: {
      may_fail_first: mayFailFirst.describe(
        'The errors with which each commit may fail at first. A commit that fails is repeated.',
      ),
      no_repeats: z
        .boolean()
        .optional()
        .describe('Not even a rebalance excuses a record that comes again, as the client must have committed it.'),
    },
    needs: (args) => [args.commit && 'consumer.commit_position'],
  }),
  ...shareControls,
  ...faultControls,
  ...processControls,
  ...soakControls,
  'actors.start': control({
    summary: 'Starts two to eight lists of steps side by side. Their first commands are released at one barrier.',
    // The steps inside are parsed by the scenario, which knows every action.
    args: { as: Name, actors: z.record(Name, z.array(z.unknown()).min(1)) },
  }),
  'actors.join': control({ summary: 'Waits until every actor has run its steps.', args: { actors: Name } }),
};
