import { BOTH, FLUSH, PRODUCER_SETTINGS, producerOptions } from './producers.ts';
import {
  attempt,
  begun,
  type Can,
  type Circumstances,
  closing,
  type Interruption,
  type Meanwhile,
  type Phase,
  present,
  retried,
  step,
  UNDISTURBED,
  type Workload,
  type Written,
} from './workload.ts';

const BEGIN = step('transaction.begin', { on: 'p' });
/** The phases in the middle of which a transaction is open. */
const IN_TRANSACTION = ['begin', 'send', 'next-send', 'offsets'];

const CLOSE = closing('p');
const FENCE: Meanwhile = {
  says: 'another producer takes its ID',
  steps: [
    retried('producer.open', { as: 'rival', client: UNDISTURBED, transactional_id: 'tx' }),
    retried('transaction.begin', { on: 'rival' }),
    attempt('producer.send', { on: 'rival', as: 'rivalling', topic: 't' }),
    attempt('transaction.commit', { on: 'rival' }),
  ],
  blocks: true,
};

export function transactionWorkloads(can: Can): Workload[] {
  const common = { family: 'transaction', settings: PRODUCER_SETTINGS };
  return [
    {
      name: 'transaction',
      ...common,
      says: 'A transaction is all there or all absent, as its producer says',
      topics: { t: { partitions: 2 } },
      script: (circumstances) => ({ phases: transactionPhases(can, circumstances), recover }),
    },
    {
      name: 'transform',
      ...common,
      says: "A transaction's records and offsets are stored together or not at all",
      topics: { t: { partitions: 2 }, input: {} },
      script: (circumstances) => ({ phases: transformPhases(can, circumstances), recover }),
    },
  ];
}

function open(can: Can, circumstances: Circumstances): Written {
  return retried('producer.open', { as: 'p', transactional_id: 'tx', ...producerOptions(can, circumstances) });
}

function transactionPhases(can: Can, circumstances: Circumstances): Phase[] {
  // An application ends a transaction only once its sends have settled, which under a fault takes a time limit.
  const canEnd = circumstances.isImpatient && can('option.delivery_timeout');
  const ending = (end: 'commit' | 'abort'): Meanwhile => ({
    says: `it is told to ${end}`,
    steps: [attempt(`transaction.${end}`, { on: 'p' })],
    followsCall: true,
  });
  const sending = present({
    send: { says: 'it is given more records', steps: [begun('producer.send', { on: 'p', as: 'more', ...BOTH })] },
    flush: can('producer.flush') && FLUSH,
    commit: canEnd && ending('commit'),
    // A client that can flush takes the sends in flight into its commit.
    'commit-at-once': can('producer.flush') && {
      says: 'it is told to commit with its sends in flight',
      steps: [begun('transaction.commit', { on: 'p', as: 'ending' })],
    },
    abort: canEnd && ending('abort'),
    close: CLOSE,
    fence: FENCE,
  });
  return [
    { name: 'open', says: 'as the producer opens', call: open(can, circumstances) },
    { name: 'begin', says: 'as it begins', call: retried('transaction.begin', { on: 'p' }) },
    {
      name: 'send',
      says: 'at its first send',
      call: step('producer.send', { on: 'p', as: 'staged', ...BOTH }),
      meanwhile: sending,
    },
    {
      name: 'commit',
      says: 'as it commits',
      call: step('transaction.commit', { on: 'p' }),
      meanwhile: { close: CLOSE, fence: FENCE },
    },
    {
      name: 'next-send',
      says: 'at a send after an earlier transaction',
      before: [BEGIN],
      call: step('producer.send', { on: 'p', as: 'doomed', ...BOTH }),
      meanwhile: sending,
    },
    {
      name: 'abort',
      says: 'as it aborts',
      call: step('transaction.abort', { on: 'p' }),
      meanwhile: { close: CLOSE, fence: FENCE },
    },
  ];
}

function transformPhases(can: Can, circumstances: Circumstances): Phase[] {
  return [
    {
      name: 'offsets',
      says: 'as it adds the offsets',
      before: [
        step('broker.write', { as: 'read', topic: 'input', count: 2 }),
        step('consumer.open', { as: 'c', client: UNDISTURBED, topics: 'input' }, { may_report: 'any' }),
        open(can, circumstances),
        step('receive', { on: 'c', records: 'read' }),
        BEGIN,
        step('producer.send', { on: 'p', as: 'staged', ...BOTH }),
      ],
      call: step('transaction.offsets', {
        on: 'p',
        consumer: 'c',
        offsets: { topic: 'input', partition: 0, offset: 2 },
      }),
      meanwhile: { close: CLOSE, fence: FENCE },
    },
    { name: 'commit', says: 'as it commits', call: step('transaction.commit', { on: 'p' }) },
  ];
}

/** Kafka lets any failure in a transaction be the end of its producer, so it is a successor that must make progress. */
function recover({ phase, meanwhile = '', mayBeBroken }: Interruption): Written[] {
  const isOpen = IN_TRANSACTION.includes(phase) && !/^(commit|abort|close)/.test(meanwhile);
  return [
    ...(phase === 'open' ? [(mayBeBroken ? attempt : retried)('transaction.begin', { on: 'p' })] : []),
    ...(phase === 'open' || phase === 'begin' ? [attempt('producer.send', { on: 'p', as: 'staged', ...BOTH })] : []),
    ...(isOpen || phase === 'open'
      ? [attempt(phase === 'next-send' ? 'transaction.abort' : 'transaction.commit', { on: 'p' })]
      : []),
    ...(meanwhile === 'close' ? [] : [attempt('close', { on: 'p' })]),
    ...(meanwhile === 'fence' ? [attempt('close', { on: 'rival' })] : []),
    retried('producer.open', { as: 'next', client: UNDISTURBED, transactional_id: 'tx' }),
    retried('transaction.begin', { on: 'next' }),
    step('producer.send', { on: 'next', as: 'after', ...BOTH }),
    step('transaction.commit', { on: 'next' }),
  ];
}
