import { createRequire } from 'node:module';
import { type Adapter, serve } from 'testlab/adapter';
import { adminHandlers } from './admin.ts';
import { clientHandlers, describeError } from './client.ts';
import { consumerHandlers } from './consumer.ts';
import { producerHandlers } from './producer.ts';
import { questionHandlers } from './questions.ts';

// Its manifest writes the version with a `v`.
const version: string = createRequire(import.meta.url)('node-rdkafka/package.json').version.replace(/^v/, '');

const capabilities: Adapter['capabilities'] = [
  'client.ready',
  'threads',
  'tls',
  'sasl.plain',
  'sasl.scram',
  'tls.mutual',
  'codec.gzip',
  'codec.snappy',
  'codec.lz4',
  'codec.zstd',
  'headers.ordered',
  'producer',
  'producer.acks',
  'producer.idempotent',
  'producer.null_records',
  'producer.follows_recreated_topics',
  'producer.retries_by_itself',
  'producer.flush',
  'producer.timestamps',
  'producer.repeated_headers',
  'producer.null_headers',
  'producer.murmur2',
  'producer.metrics',
  'transactions',
  'transactions.offsets',
  'transactions.doomed_by_failure',
  'consumer.direct',
  'consumer.reset_none',
  'consumer.seek',
  'consumer.pause',
  'consumer.commit_position',
  'consumer.direct_latest',
  'consumer.direct_reset',
  'consumer.commit_offsets',
  'consumer.read_committed',
  'group.classic',
  'group.cooperative',
  'group.static',
  'group.pattern',
  'group.auto_commit',
  'admin',
  'admin.create_topics',
  'admin.add_partitions',
  'admin.delete_topics',
  'admin.describe_topics',
  'admin.list_topics',
  'admin.list_offsets',
  'option.request_timeout',
  'option.metadata_max_age',
  'option.retries',
  'option.delivery_timeout',
  'option.linger',
  'option.batch_size',
  'option.max_in_flight',
  'option.transaction_timeout',
  'option.fetch_max_bytes',
  'option.partition_max_bytes',
  'option.max_records',
  'producer.outlasts_refusals',
  'transactions.kip447',
  'consumer.hold',
  'client.old_brokers',
  'option.rack',
  'consumer.position',
  'consumer.committed',
  'consumer.end_offsets',
  'consumer.offsets_by_time',
  'group.resubscribe',
  'group.unsubscribe',
  'group.commit_on_revoke',
  'group.background_heartbeats',
  'group.follows_new_topics',
  'assignor.range',
  'assignor.roundrobin',
  'option.retry_backoff',
  'option.max_poll_interval',
];
const isAtLeast = (first: string): boolean => version.localeCompare(first, 'en', { numeric: true }) >= 0;
if (isAtLeast('2.16.0')) capabilities.push('consumer.detects_truncation');
if (isAtLeast('2.17.0')) capabilities.push('sasl.renews_logins');
if (isAtLeast('3.1.0')) capabilities.push('sasl.oauthbearer', 'sasl.rotates_tokens');
if (isAtLeast('3.4.0')) capabilities.push('client.rebootstraps');
if (isAtLeast('3.6.0')) capabilities.push('group.kip848');

serve({
  capabilities,
  client: { name: 'node-rdkafka', version },
  handlers: { ...clientHandlers, ...producerHandlers, ...consumerHandlers, ...questionHandlers, ...adminHandlers },
  describeError,
});
