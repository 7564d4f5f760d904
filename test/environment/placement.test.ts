import { expect, test } from 'vitest';
import { coordinatorLast } from '../../src/environment/provision.ts';
import type { KafkaClient } from '../../src/kafka/client.ts';
import { signal } from '../support/log.ts';

test.each([
  [[1], 1, [1]],
  [[1, 2, 3], 1, [2, 3, 1]],
  [[1, 2, 3], 3, [1, 2, 3]],
  [[1, 2, 3, 4], 2, [1, 3, 4]],
])('among brokers %j, a topic apart from coordinator %i is placed on %j', async (nodes, coordinator, placement) => {
  const kafka = {
    coordinatorOf: async () => coordinator,
    metadata: async () => ({ brokers: nodes.map((nodeId) => ({ nodeId })) }),
  };
  expect(await coordinatorLast(kafka as unknown as KafkaClient, 'group', signal)).toEqual(placement);
});
