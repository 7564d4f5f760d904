import { type Adapter, serve } from 'testlab/adapter';
import { clientHandlers, describeError, major, version } from './client.ts';
import { consumerHandlers } from './consumer.ts';
import { producerHandlers } from './producer.ts';

const capabilities: Adapter['capabilities'] = [
  'client.ready',
  'threads',
  'tls',
  'sasl.plain',
  'sasl.scram',
  'codec.gzip',
  'producer',
  'producer.acks',
  'producer.idempotent',
  'producer.timestamps',
  'producer.null_headers',
  'producer.murmur2',
  'transactions',
  'transactions.offsets',
  'consumer.seek',
  'consumer.pause',
  'consumer.commit_position',
  'group.classic',
  'group.pattern',
  'group.auto_commit',
  'option.request_timeout',
  'option.metadata_max_age',
  'option.retries',
  'option.max_in_flight',
  'option.transaction_timeout',
  'option.fetch_max_bytes',
  'option.partition_max_bytes',
];
if (major >= 2) capabilities.push('producer.repeated_headers');

serve({
  capabilities,
  client: { name: 'kafkajs', version },
  handlers: { ...clientHandlers, ...producerHandlers, ...consumerHandlers },
  describeError,
});
