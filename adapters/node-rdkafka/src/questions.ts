import type { TopicPartitionOffset, WatermarkOffsets } from 'node-rdkafka';
import type { Handlers, Result } from 'testlab/adapter';
import { call, TIMEOUT } from './client.ts';
import { consumers } from './consumer.ts';

/** What a consumer can be asked about offsets. */
export const questionHandlers: Handlers = {
  'consumer.position': (command) =>
    consumers.of(command).between((consumer) => answerOf(consumer.position(command.partitions))),
  'consumer.committed': (command) =>
    consumers
      .of(command)
      .between((consumer) =>
        call<TopicPartitionOffset[]>((done) => consumer.committed(command.partitions, TIMEOUT, done)),
      )
      .then(answerOf),
  'consumer.list_offsets': (command) =>
    consumers.of(command).between(async (consumer) => {
      const { partitions, at } = command;
      if (at !== 'earliest' && at !== 'latest') {
        const times = partitions.map((place) => ({ ...place, offset: Number(at) }));
        return answerOf(await call<TopicPartitionOffset[]>((done) => consumer.offsetsForTimes(times, TIMEOUT, done)));
      }
      const ends = partitions.map(async ({ topic, partition }) => {
        const marks = await call<WatermarkOffsets>((done) =>
          consumer.queryWatermarkOffsets(topic, partition, TIMEOUT, done),
        );
        return { topic, partition, offset: at === 'earliest' ? marks.lowOffset : marks.highOffset };
      });
      return answerOf(await Promise.all(ends));
    }),
};

/** The client leaves out an offset that it doesn't know, or gives a negative one. */
function answerOf(found: TopicPartitionOffset[]): Result<'consumer.position'> {
  return {
    offsets: found.map(({ topic, partition, offset }) => ({
      topic,
      partition,
      offset: offset >= 0 ? String(offset) : null,
    })),
  };
}
