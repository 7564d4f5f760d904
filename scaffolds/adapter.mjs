// Translates Testlab's commands into calls of the client, and what the client says into events. It never retries,
// repairs or reorders for the client. Fill in each TODO, and run `testlab check` until it passes.
import { decode, emit, Handles, Refusal, serve } from 'testlab/adapter';

/** Gives a producer. `bootstrap` is a list of `host:port`. */
async function openProducer(bootstrap, { client_id }) {
  // TODO: Create the client's producer, with acks from all replicas, no idempotence and no compression.
  throw new Refusal(`openProducer is not written yet, so ${client_id} can't connect to ${bootstrap}`);
}

/**
 * Hands one record to the client, and gives a promise of `{ partition, offset }`. Leave out what the client doesn't say.
 * The key, the value and each header's value are a Buffer or null, and null is not empty. A null partition is the client's choice.
 */
function send(producer, { topic, partition, key, value, headers }) {
  // TODO: Send it. Throw here only if the client refuses the record at once.
  throw new Refusal(`send is not written yet: ${JSON.stringify({ producer, topic, partition, key, value, headers })}`);
}

async function closeProducer(producer) {
  // TODO: Close it.
  throw new Refusal(`closeProducer is not written yet: ${producer}`);
}

function describeError(error) {
  // TODO: Add Kafka's error code as `code`, where the client gives one.
  return { kind: 'other', message: String(error) };
}

const clients = new Handles();
const producers = new Handles();

serve({
  describeError,
  handlers: {
    'client.open'({ handle, connection }) {
      clients.set(handle, connection.bootstrap);
    },
    async 'producer.open'(command) {
      producers.set(command.handle, await openProducer(clients.of({ handle: command.client }), command));
    },
    'producer.send'(command) {
      for (const record of command.records) start(producers.of(command), record);
    },
    async close({ handle }) {
      if (producers.has(handle)) await closeProducer(producers.get(handle));
    },
  },
});

function start(producer, { operation, key, value, headers, ...place }) {
  const decoded = headers.map((header) => ({ key: header.key, value: decode(header.value) }));
  let sending = null;
  try {
    sending = send(producer, { ...place, key: decode(key), value: decode(value), headers: decoded });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return emit({ event: 'rejected', operation, error: describeError(error) });
  }
  emit({ event: 'accepted', operation });
  sending.then(
    ({ partition, offset }) =>
      emit({ event: 'terminal', operation, terminal: 'acknowledged', partition, offset: offset?.toString() }),
    // Say `definitely_not_sent` only where the client promises that nothing was stored.
    (error) => emit({ event: 'terminal', operation, terminal: 'possibly_sent', error: describeError(error) }),
  );
}
