import { serve } from 'testlab/adapter';
import { adminHandlers } from './admin.ts';
import { clientHandlers, describeError, version } from './client.ts';
import { consumerHandlers } from './consumer.ts';
import { producerHandlers } from './producer.ts';

serve({
  client: { name: 'kafkajs', version },
  handlers: { ...clientHandlers, ...producerHandlers, ...consumerHandlers, ...adminHandlers },
  describeError,
});
