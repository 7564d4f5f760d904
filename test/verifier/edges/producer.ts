import { failing, header, producer } from '../stories/producer.ts';
import { ANY, ERROR, story } from '../story.ts';

const DOUBT = { terminal: 'possibly_sent' };
const UNSENT = { terminal: 'definitely_not_sent' };
const A = { on: 'p', as: 'a', topic: 't' };
const same = { value: 'same' };
const wide = (options) => producer(options, { partitions: 2 });
const place = (offset, partition = 0) => ({ partition, offset });
const reject = (tale, as, fields, expect = failing) => {
  const id = tale.start('producer.send', { ...A, as, ...fields }, expect);
  return tale.event('rejected', { operation: as, error: ERROR }).complete(id);
};
const cancel = (tale, stage, operation = 'a') =>
  tale.call('producer.cancel', { on: 'p', operation }, { result: { stage } });
const cancelled = (...stages) =>
  stages.reduce((tale, stage) => cancel(tale, stage), producer().send('a', null, {}, failing));

/** Gives the latest send's record these fields, as the harness would have kept them. */
const keptAs = (fields) => (tale) =>
  Object.assign(tale.history.findLast(({ command }) => command?.records).command.records[0], fields);

/** A gzip producer's large value, which the log holds without a codec. */
function plain(
  spec,
  { size = 4096, fields = { value: { size, ...spec } }, tale = producer({ compression: 'gzip' }) } = {},
) {
  const value = { sha256: 'ab', size };
  return tale.send('a', {}, fields).also(keptAs({ value })).store(value);
}
const keyed = (fields = {}, partitions = 3) =>
  producer({}, { capabilities: ['producer.murmur2'], partitions }).send('a', {}, { key: 'foobar', ...fields });

const swapped = (promises, max_in_flight) =>
  story({ schema: 2, declared: 2, capabilities: ['producer', 'option.max_in_flight', ...promises] })
    .producer({ max_in_flight })
    .send('a', null, { wait: false })
    .send('b')
    .terminal('a')
    .store('b')
    .store('a');

export default {
  'a send that completes with no admission': ['PROD-001', () => producer().call('producer.send', A)],
  'a send that fails with no admission': [
    'passes',
    () => producer().call('producer.send', A, { error: ERROR, expect: ANY }),
  ],
  'a send with no terminal': ['PROD-002', () => producer().send('a', null)],
  'a send with many terminals': [
    'PROD-002',
    () => producer().send('a').terminal('a', DOUBT).terminal('a').terminal('a'),
  ],
  'an acknowledgement after a failure': ['PROD-002', () => producer().send('a', DOUBT).terminal('a')],
  'an acceptance after a rejection': ['PROD-001', () => reject(producer(), 'a').event('accepted', { operation: 'a' })],
  'a lost send whose acknowledgement has an error': ['PROD-003', () => producer().send('a', { error: ERROR })],
  'a lost send that names its offset but no partition': ['PROD-003', () => producer().send('a', { offset: '0' })],
  'a lost send to a chosen partition': ['PROD-003', () => wide().send('a', { offset: '0' }, { partition: 1 })],
  'a lost send to a partition that was not read': ['PROD-003', () => producer().send('a', place('0', 5))],
  'a send that is stored many times': [
    'PROD-003',
    () => producer({ idempotent: true }).send('a').store('a').store('a').store('a').store('a'),
  ],
  'a lost send with one acknowledgement and no fault': ['PROD-003', () => producer({ acks: 1 }).send('a')],
  'an offset with no partition': ['passes', () => wide().send('a', { offset: '0' }).store('a', { partition: 1 })],
  'an offset in another partition': ['PROD-010', () => wide().send('a', place('0')).store('a', { partition: 1 })],
  'the offset of a second copy': ['passes', () => producer().send('a', place('1')).store('a').store('a')],
  'an offset for a send that failed and is absent': [
    'PROD-010',
    () => producer().send('a', { ...DOUBT, ...place('0') }, {}, ANY),
  ],
  'two copies of an uncertain send that is not idempotent': [
    'passes',
    () => producer().send('a', DOUBT, {}, ANY).store('a').store('a'),
  ],

  'a rejection that nothing allows': ['CLIENT-001', () => reject(producer(), 'a', {}, {})],
  'a failure with no error': ['CLIENT-001', () => producer().send('a', { ...DOUBT, error: null }, {}, ANY)],
  'a failure with no error where one is expected': [
    'PROD-009',
    () => producer().send('a', { ...DOUBT, error: null }, {}, { ...failing, error: ['timeout', 'network'] }),
  ],
  'a success where any failure is expected': [
    'PROD-007',
    () =>
      producer()
        .send('a', {}, {}, { ...failing, copies: 0 })
        .store('a'),
  ],
  'a failure that is none of those expected': [
    'PROD-007',
    () => producer().send('a', DOUBT, {}, { terminal: ['acknowledged', 'rejected'] }),
  ],
  'a success that is one of the outcomes expected': [
    'passes',
    () =>
      producer()
        .send('a', {}, {}, { terminal: ['failed', 'acknowledged'], error: 'timeout' })
        .store('a'),
  ],
  'a failure that nothing allows is not also counted': [
    'CLIENT-001',
    () => producer().send('a', DOUBT, {}, { copies: 1 }),
  ],
  'copies that are none of the counts expected': [
    'PROD-008',
    () =>
      producer()
        .send('a', {}, {}, { copies: [0, 2] })
        .store('a'),
  ],
  'what a later wait expects of a send': [
    'PROD-007',
    () => producer().send('a').store('a').control('await', { operation: 'a' }, { expect: failing }),
  ],
  'a later wait that expects nothing': [
    'PROD-007',
    () => producer().send('a', {}, {}, failing).store('a').control('await', { operation: 'a' }),
  ],

  'a cancellation that is repeated': [
    'passes',
    () => cancelled('cancelled', 'cancelled', 'settled', 'settled').terminal('a', UNSENT),
  ],
  'a cancellation that came too late': ['passes', () => cancelled('too_late', 'settled').terminal('a', DOUBT)],
  'a send that is unsettled again': ['PROD-012', () => cancelled('settled', 'too_late').terminal('a', UNSENT)],
  'a cancelled send that never ends': ['PROD-002', () => cancelled('cancelled')],
  'a cancellation of no send': ['passes', () => cancel(producer(), 'settled', 'nothing')],

  'a changed key is told by the value': [
    'PROD-006',
    () => producer().send('a', DOUBT, {}, ANY).send('b', DOUBT, {}, ANY).store('b', { key: 'k' }),
  ],
  'a changed value is told by the key': [
    'PROD-006',
    () => producer().send('a', DOUBT, { key: 'x' }, ANY).send('b', DOUBT, { key: 'y' }, ANY).store('?', { key: 'y' }),
  ],
  'changed records are told by their offsets': [
    'PROD-006 PROD-011',
    () => producer().send('a', place('1')).send('b', place('0')).store('?').store('!'),
  ],
  'a changed record is told by its partition': [
    'PROD-006',
    () =>
      wide()
        .send('a', DOUBT, { partition: 0 }, ANY)
        .send('b', DOUBT, { partition: 1 }, ANY)
        .store('?', { partition: 1 }),
  ],
  'a strange record is not the send to another partition': [
    'PROTO-002',
    () => wide().send('a', DOUBT, { partition: 0 }, ANY).store('?', { partition: 1 }),
  ],
  'a strange record is not a send that never left': [
    'PROTO-002',
    () => producer().send('a', UNSENT, {}, ANY).store('?'),
  ],
  'a strange record is not a rejected send': ['PROTO-002', () => reject(producer(), 'a').store('?')],
  'a record with no value is not a send with none': [
    'PROTO-002',
    () => producer().send('a', UNSENT, { value: null }, ANY).store(null, { key: 'k' }),
  ],
  'like sends are told by their partitions': [
    'passes',
    () =>
      wide()
        .send('a', {}, { ...same, partition: 1 })
        .send('b', {}, { ...same, partition: 0 })
        .store('same')
        .store('same', { partition: 1 }),
  ],
  'like sends are told by the partitions that they were given': [
    'PROD-003',
    () => wide().send('a', { partition: 1 }, same).send('b', { partition: 0 }, same).store('same'),
  ],
  'one of two like sends in the wrong partition': [
    'PROD-006',
    () =>
      wide()
        .send('a', {}, { ...same, partition: 1 })
        .send('b', {}, { ...same, partition: 0 })
        .store('same')
        .store('same'),
  ],
  'like sends may have swapped their timestamps': [
    'passes',
    () =>
      producer()
        .send('a', {}, { ...same, timestamp: 5 })
        .send('b', {}, { ...same, timestamp: 6 })
        .store('same', { timestamp: '6' })
        .store('same', { timestamp: '5' }),
  ],
  'like sends with offsets may not swap their timestamps': [
    'PROD-105',
    () =>
      producer()
        .send('a', place('0'), { ...same, timestamp: 5 })
        .send('b', place('1'), { ...same, timestamp: 6 })
        .store('same', { timestamp: '6' })
        .store('same', { timestamp: '5' }),
  ],
  'a further copy goes to the producer that may duplicate': [
    'passes',
    () =>
      producer({ idempotent: true })
        .producer({ as: 'q' })
        .send('a', {}, same)
        .send('b', {}, { ...same, on: 'q' })
        .store('same')
        .store('same')
        .store('same'),
  ],
  'a further copy goes to no idempotent producer that came later': [
    'passes',
    () =>
      producer()
        .producer({ as: 'q', idempotent: true })
        .send('a', {}, same)
        .send('b', {}, { ...same, on: 'q' })
        .store('same')
        .store('same')
        .store('same'),
  ],
  'a further copy goes to no send that never left': [
    'passes',
    () => producer().send('a', place('0'), same).send('b', UNSENT, { value: 'other' }, ANY).store('same').store('same'),
  ],
  'a further copy of a record with no value': [
    'passes',
    () => producer().send('a', {}, { value: null }).store(null).store(null),
  ],
  'a header that is missing': [
    'PROD-006',
    () =>
      producer()
        .send('a', {}, { headers: [header('h', '1')] })
        .store('a'),
  ],
  'a header too many': [
    'PROD-006',
    () =>
      producer()
        .send('a')
        .store('a', { headers: [header('h', '1')] }),
  ],
  'one header of two that changed its key': [
    'PROD-006',
    () =>
      producer()
        .send('a', {}, { headers: [header('h', '1'), header('i', '1')] })
        .store('a', { headers: [header('h', '1'), header('j', '1')] }),
  ],
  'repeated headers that were gathered by key': [
    'passes',
    () =>
      producer()
        .send(
          'a',
          {},
          { headers: [header('y', '1'), header('x', '2'), header('y', '3'), header('z', '4'), header('x', '5')] },
        )
        .store('a', {
          headers: [header('z', '4'), header('x', '2'), header('x', '5'), header('y', '1'), header('y', '3')],
        }),
  ],

  'a timestamp of zero may be replaced': ['passes', () => producer().send('a', {}, { timestamp: 0 }).store('a')],
  "a timestamp that the broker's clock replaced": [
    'passes',
    () => producer().send('a', {}, { timestamp: 5 }).store('a', { timestamp_type: 'log_append' }),
  ],
  'text that is just worth compressing': ['PROD-102', () => plain({})],
  'text that is not worth compressing': ['passes', () => plain({}, { size: 4095 })],
  'random bytes without a codec': ['passes', () => plain({ fill: 'random' })],
  'given bytes without a codec': ['passes', () => plain({}, { fields: { value: { hex: '00' } } })],
  'text in a list of records': ['PROD-102', () => plain({}, { fields: { records: [{ value: { size: 4096 } }] } })],
  'random bytes in place of the default text': [
    'passes',
    () => plain({}, { fields: { value: { size: 4096 }, records: [{ value: { size: 4096, fill: 'random' } }] } }),
  ],
  'a topic with a codec of its own': [
    'passes',
    () => Object.assign(plain({}), { topics: { t: { settings: { 'compression.type': 'uncompressed' } } } }),
  ],
  'a topic whose codec changed': [
    'passes',
    () => plain({}).control('broker.configure_topic', { topic: 't', settings: { 'compression.type': 'uncompressed' } }),
  ],
  'a topic whose other settings changed': [
    'PROD-102',
    () => plain({}).control('broker.configure_topic', { topic: 't', settings: { 'segment.ms': 1000 } }),
  ],

  'a gap in the sequence numbers': [
    'PROD-103',
    () =>
      producer({ idempotent: true })
        .send('a')
        .send('b')
        .store('a')
        .store('b', { batch: { sequence: 2 } }),
  ],
  'a second record with no producer ID': [
    'PROD-103',
    () =>
      ['a', 'b'].reduce(
        (tale, as) => tale.send(as).store(as, { batch: { producer_id: '-1' } }),
        producer({ idempotent: true }),
      ),
  ],
  'a record whose batch was not seen': [
    'passes',
    () =>
      producer({ idempotent: true })
        .send('a')
        .store('a')
        .also(({ records }) => Object.assign(records[0], { batch: undefined })),
  ],
  'the order of sends is that of their first copies': [
    'passes',
    () => producer().send('a').send('b').store('a').store('b').store('a'),
  ],
  'overlapping sends swap with one request in flight': ['passes', () => swapped([], 1)],
  'they swap though the client promises their order': ['PROD-011', () => swapped(['producer.orders_retries'], 1)],
  'that promise is not for two requests in flight': ['passes', () => swapped(['producer.orders_retries'], 2)],
  'a late copy does not mend an order': [
    'PROD-011',
    () => producer().send('a').send('b').store('b').store('a').store('b'),
  ],
  'an uncertain send may land late': [
    'passes',
    () => producer().send('a', DOUBT, {}, ANY).send('b').store('b').store('a'),
  ],
  'sends without acknowledgements have no order': [
    'passes',
    () => producer({ acks: 0 }).send('a').send('b').store('b').store('a'),
  ],
  'two producers have no order': [
    'passes',
    () => producer().producer({ as: 'q' }).send('a').send('b', {}, { on: 'q' }).store('b').store('a'),
  ],

  'a key with a chosen partition': [
    'passes',
    () => keyed({ partition: 1 }).store('a', { key: 'foobar', partition: 1 }),
  ],
  'a key that is kept only as its digest': [
    'passes',
    () => {
      const key = { sha256: 'ab', size: 9000 };
      return keyed().also(keptAs({ key })).store('a', { key, partition: 1 });
    },
  ],
  'a key of bytes in the wrong partition': [
    'PROD-104',
    () => keyed({ key: { base64: '/w==' } }, 1000).store('a', { key: { base64: '/w==' } }),
  ],
  'a key in a topic that grew': [
    'passes',
    () => Object.assign(keyed({}, 4).store('a', { key: 'foobar', partition: 1 }), { topics: { t: { partitions: 3 } } }),
  ],
  'a key from a client that does not promise murmur2': [
    'passes',
    () =>
      story({ partitions: 3 }).producer().send('a', {}, { key: 'foobar' }).store('a', { key: 'foobar', partition: 1 }),
  ],
  'a send to a topic that was made again': [
    'passes',
    () =>
      producer({}, { capabilities: ['producer.murmur2'], partitions: 3 })
        .add('environment', 'deleted', { topics: ['t'] })
        .send('a', {}, { key: 'foobar' })
        .store('a', { key: 'foobar', partition: 1, generation: 1 }),
  ],
  'a send that is accepted twice in a row': [
    'PROD-001',
    () => producer().send('a', null).event('accepted', { operation: 'a' }).terminal('a').store('a'),
  ],
};
