import { ALL } from '../stories/cluster.ts';
import { FAILED, LEADER, story } from '../stories/faults.ts';
import { ANY } from '../story.ts';

const MINIMUM = 'min.insync.replicas';
const needing = (minimum, partitions = 1, others = {}) =>
  Object.assign(story({ partitions, declared: 2 }), {
    topics: { t: { partitions, settings: { [MINIMUM]: minimum, ...others } } },
  }).producer();
const minimum = (value, topic = 't') => ({ kind: 'setting', topic, name: MINIMUM, value });

/** The witness reads these replicas in sync, in one list for each partition. */
function inSync(tale, ...lists) {
  const partitions = lists.map((isr, partition) => ({ partition, leader: isr[0], replicas: ALL, isr }));
  return tale.state({ kind: 'topic', topic: 't', partitions });
}
const short = (tale, ...lists) => inSync(tale.stop({ node: 2 }), ...lists).state(minimum('2'));
const back = (tale) => tale.restore({ node: 2 });

/** Partition 0 has too few replicas in sync and partition 1 enough. A send is acknowledged, and stored in `partition`. */
const uneven = (partition, terminal, fields) =>
  back(short(needing(2, 2), [1], [1, 3]).send('a', terminal, fields).store('a', { partition }));

/** The leader is stopped, which leaves two replicas in sync, and a send fails. */
const failsOver = (tale, needed, as = 'f') =>
  inSync(tale.stop(LEADER, { as }), [2, 3]).state(minimum(needed)).attempt('a', false).restore();

/** Stops broker 3 inside the leader's outage, and tells `during` while both are down. */
function thenAnother(tale, during) {
  const first = tale.stopped;
  during(tale.stop({ node: 3 }, { as: 'second' })).restore({ node: 3 });
  return Object.assign(tale, { stopped: first }).restore();
}
const earlierOutage = (tale) => tale.stop({ node: 3 }, { as: 'earlier' }).restore({ node: 3 });

export default {
  'an acknowledgement in the partition that is short of replicas': ['FAULT-102', () => uneven(0, {}, { partition: 0 })],
  'an acknowledgement in the partition beside it': ['passes', () => uneven(1, {}, { partition: 1 })],
  'the client itself chose the partition that is short': ['FAULT-102', () => uneven(0, { partition: 0 })],
  'the client itself chose the partition beside it': ['passes', () => uneven(1, { partition: 1 })],
  'a send to no chosen partition that never ends in a shortage': [
    'PROD-002',
    () => back(short(needing(2, 2), [1], [1, 3]).send('a', null)),
  ],
  'a call that is no send succeeds in a shortage': [
    'passes',
    () => back(short(needing(2), [1]).call('producer.flush', { on: 'p' })),
  ],
  'an acknowledgement in a shortage, on a topic with other settings too': [
    'FAULT-102',
    () => back(short(needing(2, 1, { 'segment.ms': 1000 }), [1]).attempt('a', true)),
  ],
  'an acknowledgement in a shortage that follows another outage': [
    'FAULT-102',
    () => back(short(earlierOutage(needing(2)), [1]).attempt('a', true)),
  ],
  'an acknowledgement in a shortage, after a further broker has stopped': [
    'FAULT-102',
    () => {
      const tale = inSync(needing(3).stop({ node: 1 }), [2, 3]).state(minimum('3'));
      return thenAnother(tale, () => tale.attempt('a', true));
    },
  ],
  'an acknowledgement after the minimum was lowered': [
    'passes',
    () =>
      short(needing(2), [1])
        .control('broker.configure_topic', { topic: 't', settings: { [MINIMUM]: 1 } })
        .attempt('a', true)
        .also(back),
  ],
  "another topic's minimum makes no shortage": [
    'passes',
    () =>
      inSync(needing(2).stop({ node: 2 }), [1, 3])
        .state(minimum('3', 'u'))
        .state(minimum('2'))
        .attempt('a', true)
        .also(back),
  ],

  'no send works under a new leader that is short of replicas': ['passes', () => failsOver(needing(3), '3')],
  'no send works under a new leader that has enough': ['FAULT-003', () => failsOver(needing(2), '2')],
  'a send fails in a failover that is a shortage since the minimum was raised': [
    'passes',
    () => {
      const tale = needing(2).control('broker.configure_topic', { topic: 't', settings: { [MINIMUM]: 3 } });
      return inSync(tale.stop(LEADER), [2, 3]).state(minimum('3')).attempt('a', false).restore();
    },
  ],
  'an earlier shortage does not excuse a later failover': [
    'FAULT-003',
    () => failsOver(back(short(needing(2), [1])), '2', 'later'),
  ],
  'an outage that is over does not excuse a failover': ['FAULT-003', () => failsOver(earlierOutage(needing(2)), '2')],
  'an outage that is still to come does not excuse a failover': [
    'FAULT-003',
    () => failsOver(needing(2), '2').stop({ node: 3 }, { as: 'later' }).restore({ node: 3 }),
  ],
  'sends fail only once a second broker has stopped': [
    'passes',
    () => thenAnother(needing(2).stop(LEADER), (tale) => tale.attempt('a', false)),
  ],
  'a send fails under a new leader while another is still pending': [
    'FAULT-003',
    () => needing(2).stop(LEADER).attempt('a', false).send('b', null, {}, ANY).restore().terminal('b', FAILED),
  ],
};
