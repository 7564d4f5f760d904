import { diverged, report, story, truncate } from '../stories/cluster.ts';
import { assign, at, commit } from '../stories/consumer.ts';

const REPORTS = { expect: { may_report: 'any' } };
const opened = (options, tale = story('consumer.detects_truncation')) =>
  tale
    .call('consumer.open', { as: 'c', topics: 't', ...options }, REPORTS)
    .write('a')
    .write('b')
    .write('c');
const read = (tale, values = 'abc') => [...values].reduce((told, value) => told.deliver(value), tale);
const reading = (values, options, tale) => read(assign(opened(options, tale), 'c', 0), values);
const unpromised = (values, options) => reading(values, options, story());

/** Only `a` is kept, and `x`, `y` and `z` then take the offsets 1 to 3. */
const cut = (tale) => truncate(tale, 1).write('x').write('y').write('z');
const afterAbort = (isolation) =>
  truncate(reading('abc', { isolation }), 1)
    .write('x', { visibility: 'aborted' })
    .marker('abort')
    .write('z')
    .deliver('z');
const seek = (tale, offset) => tale.call('consumer.seek', { on: 'c', offsets: { ...at(0), offset } });
const steer = (tale, verb) => tale.call(`consumer.${verb}`, { on: 'c', partitions: at(0) });
const assignAt = (tale, start) => tale.call('consumer.assign', { on: 'c', partitions: { ...at(0), start } });
const revoke = (tale) => tale.event('revoked', { handle: 'c', partitions: [at(0)] });
const directly = () => read(assignAt(opened({ protocol: 'direct' }), 'earliest'));

/** The consumer reports an error as soon as the next step of the environment has begun. */
function reportingAtOnce(tale) {
  tale.during = (action, fields, work) => {
    delete tale.during;
    return tale.during(action, fields, (step) => report(tale) && work(step));
  };
  return tale;
}

/** The consumer delivers a record from a second partition, which no election touches. */
function elsewhere(tale) {
  const { end } = tale;
  tale.topics = { t: { partitions: 2 } };
  tale.end = (ending) => {
    const { observations } = end.call(tale, ending);
    observations.push({ ...observations[0], partition: 1, high: '1', last_stable: '1' });
    for (const line of observations) if (line.partition === 1) line.generation = 0;
    tale.history.at(-1).observations++;
    return tale;
  };
  return tale.write('other', { partition: 1 }).deliver('other');
}

export default {
  'a consumer that had read nothing starts in the truncated log': ['passes', () => read(cut(reading('')), 'ax')],
  'a consumer that had read just the records that were kept goes on': ['passes', () => cut(reading('a')).deliver('x')],
  'a consumer that had read one lost record goes on': ['CONS-111', () => cut(reading('ab')).deliver('y')],
  'a consumer delivers nothing after the truncation': ['passes', () => diverged()],
  'it delivers from another partition, and then goes on': [
    'CONS-111',
    () => elsewhere(cut(read(assign(opened(), 'c', 0, 1)))).deliver('z'),
  ],

  'it reports an error while the election is under way': ['passes', () => cut(reportingAtOnce(reading())).deliver('z')],
  'it reported an error before the election': ['CONS-111', () => cut(report(reading())).deliver('z')],
  'it reports an error only after it has gone on': ['CONS-111', () => report(diverged().deliver('z'))],
  'it reports an error, and delivers no more': ['passes', () => report(diverged())],

  'it was sent somewhere before its last delivery': [
    'CONS-111',
    () => cut(read(seek(reading('a'), 2), 'c')).deliver('z'),
  ],
  'it is sent back only after it has gone on': ['CONS-111', () => seek(diverged().deliver('z'), 1)],
  'it is sent past the divergence, and delivers no more': ['passes', () => seek(diverged(), 4)],
  'it is paused and resumed, and then goes on': [
    'CONS-111',
    () => steer(steer(diverged(), 'pause'), 'resume').deliver('z'),
  ],
  'it gives up another partition, and then goes on': [
    'CONS-111',
    () =>
      cut(read(assign(opened(), 'c', 0, 1)))
        .event('revoked', { handle: 'c', partitions: [at(1)] })
        .deliver('z'),
  ],
  'it starts at the committed offset after a rebalance': [
    'passes',
    () => assign(revoke(cut(commit(reading(), '3'))), 'c', 0).deliver('z'),
  ],
  'it is sent somewhere in another partition, and then goes on': [
    'CONS-111',
    () =>
      cut(read(assign(opened(), 'c', 0, 1)))
        .call('consumer.seek', { on: 'c', offsets: { ...at(1), offset: 0 } })
        .deliver('z'),
  ],
  'it reads only what is committed, and passes over an aborted record at the divergence': [
    'passes',
    () => afterAbort('read_committed'),
  ],
  'it reads everything, and passes over an aborted record at the divergence': [
    'CONS-111',
    () => afterAbort('read_uncommitted'),
  ],
  'a direct consumer goes on from its position': ['CONS-111', () => cut(directly()).deliver('z')],
  'a direct consumer is assigned an offset past the divergence': [
    'passes',
    () => assignAt(cut(directly()), 3).deliver('z'),
  ],

  'a new member whose committed offset was lost starts at the divergence': [
    'passes',
    () => assign(cut(commit(unpromised(), '3')).consumer({ as: 'd' }), 'd', 0).deliver('x', { handle: 'd' }),
  ],
  'a consumer whose policy is the latest offset goes to the end of the truncated log': [
    'passes',
    () => {
      const tale = read(assignAt(opened({ protocol: 'direct', reset: 'latest' }, story()), 'earliest'));
      return cut(tale).deliver('y');
    },
  ],

  'a consumer that had read just the records that were kept starts over': [
    'CONS-101',
    () => cut(reading('a')).deliver('a'),
  ],
};
