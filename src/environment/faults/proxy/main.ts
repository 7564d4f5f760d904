// The network proxy's process. It forwards opaque bytes, so it works under TLS too.
import type { Shaping } from '../../../formats/faults/network.ts';
import { serveRelay } from '../relay.ts';
import { Idleness } from './idleness.ts';
import { pipe } from './pipe.ts';
import { Shaper } from './shaper.ts';

await serveRelay<Shaping>(() => {
  const shapers = {
    client_to_broker: new Shaper('client_to_broker'),
    broker_to_client: new Shaper('broker_to_client'),
  };
  const idleness = new Idleness();
  return {
    connect(client, broker) {
      idleness.watch(client, broker);
      pipe(client, broker, shapers.client_to_broker);
      pipe(broker, client, shapers.broker_to_client);
    },
    begin(fault, shaping) {
      if (shaping.maxIdle !== undefined) return idleness.begin(fault, shaping.maxIdle);
      const requests = shapers.client_to_broker.begin(fault, shaping);
      const replies = shapers.broker_to_client.begin(fault, shaping);
      return () => ({ flows: { client_to_broker: requests(), broker_to_client: replies() } });
    },
  };
});
