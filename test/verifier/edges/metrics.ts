import { flushed, snapshot } from '../stories/metrics.ts';
import { story } from '../story.ts';

const busy = (options) => story().producer(options).send('a').store('a');
const counters = (...results) => results.reduce((tale, result) => snapshot(tale, result), busy());
const queue = (size) => counters({ queues: [{ name: 'work', size, capacity: 8 }] });
const cancelled = (stage, allowed) =>
  story()
    .producer()
    .send('a', null, {}, { terminal: ['acknowledged', 'failed'] })
    .call('producer.cancel', { on: 'p', operation: 'a' }, { result: { stage }, expect: { stage: allowed } })
    .terminal('a', { terminal: 'definitely_not_sent' });

export default {
  'an empty snapshot after a flush': ['METRICS-001', () => snapshot(flushed(), {})],
  'a snapshot with only a label after a flush': ['METRICS-001', () => snapshot(flushed(), { client_id: 'p' })],
  'an empty snapshot before anything was sent': ['passes', () => snapshot(story().producer(), {})],
  'an empty snapshot after a close': ['passes', () => snapshot(flushed().call('close', { on: 'p' }), {})],
  'records that an idle producer never sent': ['METRICS-001', () => snapshot(story().producer(), { records_sent: 1 })],
  'an idle producer with no records': [
    'passes',
    () => snapshot(story().producer(), { records_sent: 0 }).send('a').store('a'),
  ],
  'a queue that is full': ['passes', () => queue(8)],
  'a queue that is empty': ['passes', () => queue(0)],
  'a queue beyond its capacity': ['METRICS-002', () => queue(9)],
  'a queue below zero': ['METRICS-002', () => queue(-1)],
  'more requests ended than were made': [
    'METRICS-002',
    () => counters({ responses: 2, requests_failed: 2 }, { requests: 3 }),
  ],
  'more requests failed than were made': ['METRICS-002', () => counters({ requests_failed: 2 }, { requests: 1 })],
  'as many requests ended as were made': [
    'passes',
    () => counters({ responses: 2, requests_failed: 2 }, { requests: 4 }),
  ],
  'a fall of the failed requests': ['METRICS-002', () => counters({ requests_failed: 2 }, { requests_failed: 1 })],
  'a fall of the peak': ['METRICS-002', () => counters({ peak_in_flight: 2 }, { peak_in_flight: 1 })],
  "a fall of one broker's peak": [
    'METRICS-002',
    () => counters({ peak_in_flight_per_broker: 2 }, { peak_in_flight_per_broker: 1 }),
  ],
  "one broker's peak above that of all": [
    'METRICS-002',
    () => counters({ peak_in_flight: 1, peak_in_flight_per_broker: 2 }),
  ],
  'a peak above the limit': [
    'METRICS-002',
    () => snapshot(busy({ max_in_flight: 1 }), { peak_in_flight_per_broker: 2 }),
  ],
  'a peak at the limit': ['passes', () => snapshot(busy({ max_in_flight: 2 }), { peak_in_flight_per_broker: 2 })],
  'no request behind a flush': ['METRICS-003', () => snapshot(flushed(), { requests: 0 })],
  'no request ever in flight behind a flush': ['METRICS-003', () => snapshot(flushed(), { peak_in_flight: 0 })],
  'a flushed producer that takes no records': [
    'METRICS-003',
    () => snapshot(flushed(), { requests: 1, accepting: false }),
  ],
  'a flushed producer that is not healthy': ['METRICS-003', () => snapshot(flushed(), { requests: 1, healthy: false })],
  'a flushed producer that is well': [
    'passes',
    () => snapshot(flushed(), { requests: 1, accepting: true, healthy: true }),
  ],

  'a cancel that is too late, where it must not be': ['PROD-012', () => cancelled('too_late', 'cancelled')],
  'a cancel at a stage that the scenario allows': ['passes', () => cancelled('cancelled', ['cancelled', 'settled'])],
  'records that a producer sends only later': [
    'METRICS-001',
    () => snapshot(story().producer(), { records_sent: 1 }).send('a').store('a'),
  ],
};
