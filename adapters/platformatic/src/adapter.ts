import { serve } from 'testlab/adapter';
import { adminHandlers } from './admin.ts';
import { clientHandlers, describeError, version } from './client.ts';
import { consumerHandlers } from './consumer.ts';
import { producerHandlers } from './producer.ts';
import { settingHandlers } from './settings.ts';

serve({
  client: { name: '@platformatic/kafka', version },
  handlers: { ...clientHandlers, ...producerHandlers, ...consumerHandlers, ...adminHandlers, ...settingHandlers },
  describeError,
});
