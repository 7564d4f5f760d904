import { failing, header, large, producer, rejected, when } from '../stories/producer.ts';
import { ERROR } from '../story.ts';

export default {
  'PROD-001': (bad) => when(bad, producer().send('a').store('a'), (tale) => tale.event('accepted', { operation: 'a' })),
  'PROD-002': [
    (bad) => when(bad, producer().send('a').store('a'), (tale) => tale.terminal('a')),
    (bad) => when(bad, rejected(), (tale) => tale.terminal('a', { terminal: 'definitely_not_sent' })),
  ],
  'PROD-003': [
    (bad) => when(!bad, producer().send('a', { partition: 0, offset: '0' }), (tale) => tale.store('a')),
    // A duplicate is a violation only for an idempotent producer.
    (bad) => producer({ idempotent: bad }).send('a').store('a').store('a'),
    // The offset is another send's.
    (bad) =>
      when(
        !bad,
        producer()
          .send('a', { partition: 0, offset: '0' })
          .store('a')
          .send('b', { partition: 0, offset: bad ? '0' : '1' }),
        (tale) => tale.store('b'),
      ),
  ],
  'PROD-004': (bad) =>
    when(bad, producer().send('a', { terminal: 'definitely_not_sent' }, {}, failing), (tale) => tale.store('a')),
  'PROD-005': (bad) =>
    when(bad, producer({ idempotent: true }).send('a', { terminal: 'possibly_sent' }, {}, failing).store('a'), (tale) =>
      tale.store('a'),
    ),
  'PROD-006': [
    (bad) =>
      producer()
        .send('a', {}, { key: null })
        .store('a', { key: bad ? '' : null }),
    // With nothing in it to tell it by, a changed record is still not taken for a lost one.
    (bad) =>
      producer()
        .send('a', {}, { value: null })
        .store(bad ? '' : null),
    (bad) =>
      producer()
        .send('a', {}, { headers: [header('h', '1'), header('h', '2')] })
        .store('a', { headers: [header('h', bad ? '2' : '1'), header('h', bad ? '1' : '2')] }),
    // Order across keys counts only where the API can express it.
    (bad) =>
      producer({}, { capabilities: bad ? ['headers.ordered'] : [] })
        .send('a', {}, { headers: [header('x', '1'), header('y', '2')] })
        .store('a', { headers: [header('y', '2'), header('x', '1')] }),
    (bad) =>
      producer({}, { partitions: 2 })
        .send('a', {}, { partition: 1 })
        .store('a', { partition: bad ? 0 : 1 }),
  ],
  'PROD-007': (bad) =>
    producer().send(
      'a',
      { terminal: 'possibly_sent' },
      {},
      { terminal: bad ? 'definitely_not_sent' : 'possibly_sent' },
    ),
  'PROD-008': (bad) =>
    when(bad, producer().send('a', { terminal: 'possibly_sent' }, {}, { ...failing, copies: 0 }), (tale) =>
      tale.store('a'),
    ),
  'PROD-009': (bad) =>
    producer().send(
      'a',
      { terminal: 'possibly_sent', error: { ...ERROR, code: bad ? 7 : 10 } },
      {},
      { ...failing, error: 'too_large' },
    ),
  'PROD-010': [
    (bad) =>
      producer()
        .send('a', { partition: 0, offset: bad ? '1' : '0' })
        .store('a'),
    (bad) =>
      producer()
        .send(
          'a',
          { terminal: bad ? 'possibly_sent' : 'acknowledged', partition: 0, offset: '0' },
          {},
          { may_fail: 'any' },
        )
        .store('a'),
  ],
  'PROD-011': [
    (bad) =>
      producer()
        .send('a')
        .send('b')
        .store(bad ? 'b' : 'a')
        .store(bad ? 'a' : 'b'),
    // Sends that overlap have an order only if they are idempotent.
    (bad) =>
      producer({ idempotent: bad })
        .send('a', null)
        .send('b', null)
        .terminal('a')
        .terminal('b')
        .send('c')
        .store('b')
        .store('a')
        .store('c'),
  ],
  'PROD-012': [
    (bad) =>
      producer()
        .send('a', null, {}, failing)
        .call('producer.cancel', { on: 'p', operation: 'a' }, { result: { stage: 'cancelled' } })
        .terminal('a', { terminal: bad ? 'possibly_sent' : 'definitely_not_sent' }),
    (bad) =>
      producer()
        .send('a', null, {}, failing)
        .call('producer.cancel', { on: 'p', operation: 'a' }, { result: { stage: 'too_late' } })
        .call('producer.cancel', { on: 'p', operation: 'a' }, { result: { stage: bad ? 'cancelled' : 'too_late' } })
        .terminal('a', { terminal: 'definitely_not_sent' }),
  ],
  'PROD-101': (bad) => when(bad, rejected(), (tale) => tale.store('a')),
  'PROD-102': (bad) => large(bad ? 'none' : 'gzip'),
  'PROD-103': [
    (bad) =>
      producer({ idempotent: true })
        .send('a')
        .store('a', { batch: { producer_id: bad ? '-1' : '7' } }),
    // Sequence numbers start again only in a new epoch.
    (bad) =>
      producer({ idempotent: true })
        .send('a')
        .send('b')
        .store('a')
        .store('b', { batch: { sequence: 0, epoch: bad ? 0 : 1 } }),
  ],
  'PROD-104': (bad) =>
    producer({}, { capabilities: ['producer.murmur2'], partitions: 3 })
      .send('a', {}, { key: 'foobar' })
      .store('a', { key: 'foobar', partition: bad ? 1 : 0 }),
  'PROD-105': (bad) =>
    producer()
      .send('a', {}, { timestamp: 1234 })
      .store('a', { timestamp: bad ? '1235' : '1234' }),
  'PROD-106': (bad) => {
    const tale = producer({}, { capabilities: ['producer.spreads_unkeyed'], partitions: 4 });
    for (let index = 0; index <= 40; index++) {
      const value = `${index}`.padEnd(32 * 1024, '.');
      const partition = bad || index < 40 ? 0 : 1;
      tale.send(`s${index}`, {}, { value }).store(`s${index}`, { value, partition });
    }
    return tale;
  },
};
