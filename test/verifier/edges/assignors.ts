import { group } from '../stories/consumer.ts';
import { story } from '../story.ts';

const RANGE = { assignor: 'range' };
const ROUND_ROBIN = { assignor: 'roundrobin' };
const placesOf = (share) => share.map(([topic, partition]) => ({ topic, partition: Number(partition) }));

/** Members of the topics `t` and `u`, which have three partitions each, settle on these shares. `t0` is a partition. */
function sharing(options, shares, { other, meanwhile } = {}) {
  const tale = Object.assign(story({ partitions: 3, declared: 2 }), { topics: { u: { partitions: 3 } } });
  const names = Object.keys(shares);
  for (const as of names) tale.consumer({ as, topics: ['t', 'u'], ...options, ...(as === 'd' && other) });
  meanwhile?.(tale);
  for (const handle of names) tale.event('assigned', { handle, partitions: placesOf(shares[handle]), whole: true });

  tale.control('group.settle', { on: names });
  const partitions = [0, 1, 2].map((partition) => ({ partition, leader: 1, replicas: [1], isr: [1] }));
  for (const topic of ['u', 't']) tale.state({ kind: 'topic', topic, partitions });
  const fact = group(Object.fromEntries(names.map((name) => [name, []])));
  const members = fact.members.map((each) => ({ ...each, partitions: placesOf(shares[each.client_id]) }));
  tale.state({ ...fact, members, protocol: options.protocol === 'kip848' ? 'consumer' : 'classic' }).end();

  tale.observations.push(...tale.observations.map((range) => ({ ...range, topic: 'u' })));
  tale.history.at(-1).observations = tale.observations.length;
  return tale;
}

const BY_RANGE = { c: ['t0', 't1', 'u0', 'u1'], d: ['t2', 'u2'] };
const BY_TOPIC = { c: ['t0', 't1', 't2'], d: ['u0', 'u1', 'u2'] };
const LOPSIDED = { c: ['t0', 't1', 't2', 'u0', 'u1'], d: ['u2'] };

export default {
  'the range assignor gives one member the odd partition of each topic': ['passes', () => sharing(RANGE, BY_RANGE)],
  'the round-robin assignor does so': ['CONS-110', () => sharing(ROUND_ROBIN, BY_RANGE)],
  'the sticky assignor gives each member a whole topic': ['passes', () => sharing({ assignor: 'sticky' }, BY_TOPIC)],
  'the range assignor does so': ['CONS-110', () => sharing(RANGE, BY_TOPIC)],
  'the range assignor shares only one of two topics evenly': ['CONS-110', () => sharing(RANGE, LOPSIDED)],
  'uneven shares among members that name their topics in another order': [
    'CONS-110',
    () => sharing(RANGE, LOPSIDED, { other: { topics: ['u', 't'] } }),
  ],
  'uneven shares among members with different topics': [
    'passes',
    () => sharing(RANGE, LOPSIDED, { other: { topics: 'u' } }),
  ],
  'uneven shares after a member has changed its topics': [
    'passes',
    () => sharing(RANGE, LOPSIDED, { meanwhile: (tale) => tale.call('consumer.subscribe', { on: 'd', topics: 'u' }) }),
  ],
  'uneven shares among members with different patterns': [
    'passes',
    () => sharing({ ...RANGE, topics: [], pattern: '.*' }, LOPSIDED, { other: { pattern: 'u' } }),
  ],
  'uneven shares that the broker computed': ['passes', () => sharing({ ...RANGE, protocol: 'kip848' }, LOPSIDED)],
  'a lone member says nothing of its assignor': ['passes', () => sharing(RANGE, { c: [...BY_TOPIC.c, ...BY_TOPIC.d] })],
};
