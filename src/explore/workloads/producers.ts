import { REQUEST_TIMEOUT } from '../faults.ts';
import {
  attempt,
  begun,
  type Can,
  type Circumstances,
  closing,
  type Interruption,
  type Meanwhile,
  optionsOf,
  present,
  retried,
  step,
  TOPIC_GROWS,
  UNDISTURBED,
  type Workload,
  type Written,
} from './workload.ts';

const LARGEST = 2 ** 31 - 1;
/** A record for each partition of the topic. */
export const BOTH = { topic: 't', partition: [0, 1], count: 2 };
export const FLUSH: Meanwhile = {
  says: 'it is flushed',
  steps: [begun('producer.flush', { on: 'p', as: 'flushing' })],
};

export const PRODUCER_SETTINGS = {
  'no-linger': { linger: 0 },
  'long-linger': { linger: '1s' },
  'tiny-batches': { batch_size: 1 },
  'one-in-flight': { max_in_flight: 1 },
  'most-retries': { retries: LARGEST },
  // This is the least that some clients take.
  'fresh-metadata': { metadata_max_age: '10ms' },
  gzip: { compression: 'gzip' },
  snappy: { compression: 'snappy' },
  lz4: { compression: 'lz4' },
  zstd: { compression: 'zstd' },
};

/** The fields with which a workload opens its producer. */
export function producerOptions(can: Can, { setting, isImpatient }: Circumstances): object {
  return { ...(isImpatient ? { impatient: true } : optionsOf(can, { request_timeout: REQUEST_TIMEOUT })), ...setting };
}

export function producerWorkloads(can: Can): Workload[] {
  return [false, true].map(
    (idempotent): Workload => ({
      name: idempotent ? 'idempotent' : 'produce',
      family: 'producer',
      says: `${idempotent ? 'An idempotent' : 'A'} producer tells the truth and goes on`,
      topics: { t: { partitions: 2 }, u: {}, v: {} },
      settings: { ...PRODUCER_SETTINGS, ...(!idempotent && { 'no-retries': { retries: 0 }, 'one-ack': { acks: 1 } }) },
      script: (circumstances) => ({
        phases: [
          {
            name: 'open',
            says: 'as it opens',
            call: retried('producer.open', { as: 'p', idempotent, ...producerOptions(can, circumstances) }),
          },
          {
            name: 'first-send',
            says: 'at its first send',
            call: step('producer.send', { on: 'p', as: 'first', ...BOTH }),
            meanwhile: meanwhile(can, 'first'),
          },
          {
            name: 'send',
            says: 'at a later send',
            before: [step('producer.send', { on: 'p', as: 'aside', topic: 'u' })],
            call: step('producer.send', { on: 'p', as: 'hit', ...BOTH }),
            meanwhile: {
              ...meanwhile(can, 'hit'),
              'topic-deleted': {
                says: 'another topic that it has used is deleted',
                steps: [step('broker.delete_topic', { topic: 'u' })],
                standsAlone: true,
              },
              'topic-grows': TOPIC_GROWS,
            },
          },
        ],
        recover: (interruption) => recover(idempotent, interruption),
      }),
    }),
  );
}

function meanwhile(can: Can, send: string): Record<string, Meanwhile> {
  return present({
    send: {
      says: 'it is given more records',
      steps: [begun('producer.send', { on: 'p', as: 'more', ...BOTH, repeat: 3 })],
    },
    'send-elsewhere': {
      says: 'it is given a record for another topic',
      steps: [begun('producer.send', { on: 'p', as: 'more', topic: 'v' })],
    },
    flush: can('producer.flush') && FLUSH,
    cancel: can('producer.cancel') && {
      says: 'the send is cancelled',
      steps: [begun('producer.cancel', { on: 'p', as: 'cancelling', operation: `${send}1` })],
    },
    close: closing('p'),
  });
}

function recover(idempotent: boolean, { meanwhile, mayBeBroken }: Interruption): Written[] {
  const successor = [
    step('producer.open', { as: 'next', client: UNDISTURBED, idempotent }),
    step('producer.send', { on: 'next', as: 'last', ...BOTH }),
  ];
  if (meanwhile === 'close') return successor;
  if (mayBeBroken)
    return [attempt('producer.send', { on: 'p', as: 'after', ...BOTH }), attempt('close', { on: 'p' }), ...successor];
  return [
    retried('producer.send', { on: 'p', as: 'after', ...BOTH }),
    // The first send to a topic makes any client ask for metadata.
    step('producer.send', { on: 'p', as: 'last', topic: 'v' }, { may_fail_first: 'any' }),
  ];
}
