import { story as clustered, truncate } from '../stories/cluster.ts';
import { at } from '../stories/consumer.ts';
import { header, producer } from '../stories/producer.ts';
import { ANY, FAILS, story } from '../story.ts';

const DOUBT = { terminal: 'possibly_sent' };
const digest = (digit, size = 9000) => ({ sha256: digit.repeat(64), size });
const BYTES = { base64: '/w==' };

/** Sends a large value, which the history keeps as this digest. */
function sendLarge(tale, as, value) {
  tale.send(as, null, { value: { size: value.size } });
  tale.history.at(-3).command.records[0].value = value;
  return tale.terminal(as);
}
const storedAs = (value) => sendLarge(producer(), 'a', digest('a')).store(value);

/** A send is acknowledged and missing. Then an unclean election empties partition 0 of `t`, which had one other record. */
function beforeElection(terminal, fields) {
  const tale = story({ declared: 2, partitions: 2 }).producer().send('a', terminal, fields).write('other');
  const log = { change: 'log', ...at(0), before: '1', after: '0' };
  return tale.control(
    'broker.elect',
    { topic: 't' },
    {
      during: (_told, step) =>
        tale
          .add('environment', 'truncated', { ...at(0), offset: '0' })
          .add('environment', 'change', { step, fact: log }),
    },
  );
}

export default {
  'a large value that is stored with other bytes': ['PROD-006', () => storedAs(digest('b'))],
  'a large value that is stored with another size': ['PROD-006', () => storedAs(digest('a', 8999))],
  'a large value that is stored as a few bytes': ['PROD-006', () => storedAs(BYTES)],
  'a large value that is stored as text': ['PROD-006', () => storedAs('text')],
  'a large value that is stored as null': ['PROD-006', () => storedAs(null)],
  'text that is stored as bytes': ['PROD-006', () => producer().send('a').store(BYTES)],
  'a null value that is stored as bytes': ['PROD-006', () => producer().send('a', {}, { value: null }).store(BYTES)],
  'two large values of one size that swapped places': [
    'PROD-011',
    () =>
      sendLarge(sendLarge(producer(), 'a', digest('a')), 'b', digest('b'))
        .store(digest('b'))
        .store(digest('a')),
  ],
  'a further copy of a large value': ['passes', () => storedAs(digest('a')).store(digest('a'))],
  'two values of one header that swapped places': [
    'PROD-006',
    () =>
      producer()
        .send('a', {}, { headers: [header('h', '1'), header('h', '2')] })
        .store('a', { headers: [header('h', '2'), header('h', '1')] }),
  ],

  'a strange record at the offset that a send with a copy elsewhere names': [
    'PROD-010 PROTO-002',
    () => producer().send('a', { partition: 0, offset: '0' }).store('?').store('a'),
  ],
  'a strange record that an unclean election lost': [
    'PROTO-002',
    () => truncate(clustered().producer().send('a').store('a').store('?'), 1),
  ],

  'a missing send whose partition is unknown may have been truncated': ['passes', () => beforeElection({})],
  'a missing send that was acknowledged in another partition than the truncated one': [
    'PROD-003',
    () => beforeElection({ partition: 1 }),
  ],
  'a missing send that was meant for another partition than the truncated one': [
    'PROD-003',
    () => beforeElection({}, { partition: 1 }),
  ],
  'a missing send to another topic than the truncated one': ['PROD-003', () => beforeElection({}, { topic: 'u' })],
  'an uncertain send that is missing after a truncation needs no excuse': [
    'passes',
    () => truncate(clustered().producer().send('a', DOUBT, {}, ANY).write('b').write('c'), 1),
  ],
  'a cancellation that fails has no stage': [
    'passes',
    () =>
      producer().send('a', null).call('producer.cancel', { on: 'p', operation: 'a' }, FAILS).terminal('a').store('a'),
  ],
  'a send that is accepted by a call which then fails, and is lost': [
    'PROD-003',
    () => {
      const tale = producer();
      const id = tale.start('producer.send', { on: 'p', as: 'a', topic: 't' }, ANY);
      return tale.event('accepted', { operation: 'a' }).event('failed', { id, error: FAILS.error }).terminal('a');
    },
  ],
  'a timestamp that was changed, after one that the broker set': [
    'PROD-105',
    () => producer().send('a').store('a', { timestamp_type: 'log_append' }).send('b', {}, { timestamp: 5 }).store('b'),
  ],
  'a large value without its codec, after a record that has it': [
    'PROD-102',
    () =>
      sendLarge(
        producer({ compression: 'gzip' })
          .send('a')
          .store('a', { batch: { codec: 'gzip' } }),
        'b',
        digest('b'),
      ).store(digest('b')),
  ],
  'records whose batches were not seen, around one that was': [
    'passes',
    () =>
      ['a', 'b', 'c', 'd']
        .reduce((tale, as) => tale.send(as).store(as), producer())
        .also(({ records }) => {
          for (const index of [0, 2, 3]) records[index].batch = undefined;
        }),
  ],
};
