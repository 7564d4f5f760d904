import { createRequire } from 'node:module';
import { serve } from 'testlab/adapter';
import { adminHandlers } from './admin.ts';
import { clientHandlers, describeError } from './client.ts';
import { consumerHandlers } from './consumer.ts';
import { producerHandlers } from './producer.ts';
import { questionHandlers } from './questions.ts';

// Its manifest writes the version with a `v`.
const version: string = createRequire(import.meta.url)('node-rdkafka/package.json').version.replace(/^v/, '');

serve({
  client: { name: 'node-rdkafka', version },
  handlers: { ...clientHandlers, ...producerHandlers, ...consumerHandlers, ...questionHandlers, ...adminHandlers },
  describeError,
});
