import { around, ask, lookUp, marks, timed } from '../stories/application.ts';
import { assign, at, committed } from '../stories/consumer.ts';
import { member, story } from '../stories/watch.ts';
import { FAILS, SLOW } from '../story.ts';

const BOTH = [at(0), at(1)];
const to = (offset, partition = 0) => ({ ...at(partition), offset });
const askBoth = (tale, question, offsets) =>
  tale.call(question, { on: 'c', partitions: BOTH }, { result: { offsets } });
const position = (tale, offset) => ask(tale, 'consumer.position', { offset });
const seek = (tale, offset, how) => tale.call('consumer.seek', { on: 'c', offsets: to(offset) }, how);

function positionDuringSeek(offset) {
  const tale = seek(timed().write('c'), 2, SLOW);
  const id = tale.last;
  return position(tale, offset).complete(id);
}

/** The group has committed 1 in the first partition, and 0 in the second. */
const committedInBoth = (...offsets) =>
  around(around(askBoth(timed(), 'consumer.committed', offsets), committed('1')), committed('0', 1));

/** The first partition ends at 2, and the second is empty. */
const endsOfBoth = (...offsets) =>
  around(around(askBoth(timed(), 'consumer.list_offsets', offsets), marks('0', '2', '2')), {
    ...marks('0', '0', '0'),
    partition: 1,
  });

/** A commit with a text, which the witness then finds on the broker. */
function note(tale, metadata, offsets = [to('1')], { on = 'c', group = 'group' } = {}) {
  tale.call('consumer.commit', { on, offsets, metadata });
  for (const { offset, partition } of offsets) tale.state({ ...committed(offset, partition), group });
  return tale;
}
const noted = () => note(timed(), 'first');
const recall = (tale, metadata, offset = '1') =>
  around(ask(tale, 'consumer.committed', { offset, metadata }), committed(offset));
const failToNote = (tale) => tale.call('consumer.commit', { on: 'c', offsets: to(1), metadata: 'second' }, FAILS);

export default {
  'a question that fails as the scenario allows': [
    'passes',
    () => timed().call('consumer.position', { on: 'c', partitions: at(0) }, FAILS),
  ],
  'answers in another order than the questions': [
    'passes',
    () => askBoth(timed(), 'consumer.position', [to('0', 1), to('0')]),
  ],
  'no answer for either of two partitions': ['CONS-109', () => askBoth(timed(), 'consumer.position', [])],

  'no position in a partition that it does not own': ['passes', () => position(story().consumer(), null)],
  'a position past a marker at the end of the log': [
    'passes',
    () => position(member().write('a').marker('commit').deliver('a'), '2'),
  ],
  'a position past the end of the log': ['CONS-109', () => position(member().write('a').deliver('a'), '2')],
  'a position past the end, where it was sent': ['passes', () => position(seek(timed({ reset: 'none' }), 9), '9')],
  'a position past the end, and past where it was sent': [
    'CONS-109',
    () => position(seek(timed({ reset: 'none' }), 9), '10'),
  ],
  'the old position, as an answer during a seek': ['passes', () => positionDuringSeek('0')],
  'the new position, as an answer during a seek': ['passes', () => positionDuringSeek('2')],
  'neither position, as an answer during a seek': ['CONS-109', () => positionDuringSeek('1')],

  'the committed offsets of two partitions': ['passes', () => committedInBoth(to('1'), to('0', 1))],
  "one partition's committed offset, given for both": ['CONS-109', () => committedInBoth(to('1'), to('1', 1))],
  "another member's commit, as the answer of a member that commits by itself": [
    'passes',
    () => {
      const tale = note(timed({ auto_commit: 60_000 }).consumer({ as: 'd' }), null, [to('2')], { on: 'd' });
      return recall(tale, null, '2');
    },
  ],

  'the text of the latest commit': ['passes', () => recall(note(noted(), 'second'), 'second')],
  'the text of an earlier commit': ['CONS-109', () => recall(note(noted(), 'second'), 'first')],
  'a text that is replaced after the question': ['passes', () => note(recall(noted(), 'first'), 'second')],
  'the text that another member of the group committed': [
    'passes',
    () => recall(note(noted().consumer({ as: 'd' }), 'second', [to('1')], { on: 'd' }), 'second'),
  ],
  'the text that another group committed': [
    'CONS-109',
    () => {
      const tale = noted().consumer({ as: 'd', group: 'other' });
      return recall(note(tale, 'second', [to('1')], { on: 'd', group: 'other' }), 'second');
    },
  ],
  "the text of another partition's commit": ['CONS-109', () => recall(note(noted(), 'second', [to('0', 1)]), 'second')],
  'no text, after a commit of two partitions with one': [
    'CONS-109',
    () => recall(note(timed(), 'first', [to('1'), to('0', 1)]), null),
  ],
  'no text, after a commit of its position replaced it': [
    'passes',
    () => recall(noted().deliver('a').call('consumer.commit', { on: 'c' }).state(committed('1')), null),
  ],
  'no text, after the environment committed another offset': [
    'passes',
    () => {
      const tale = note(timed(), 'first', [to('1'), to('0', 1)]).control('broker.commit', { offsets: to(0) });
      return recall(tale.state(committed('0')), null, '0');
    },
  ],
  'no text, where an automatic commit may have replaced it': [
    'passes',
    () => recall(note(timed({ auto_commit: 100 }).deliver('a'), 'first'), null),
  ],
  'no text, where only another group commits automatically': [
    'CONS-109',
    () => recall(noted().consumer({ as: 'd', group: 'other', auto_commit: 100 }), null),
  ],
  'no text, after a commit with an empty one': ['passes', () => recall(note(timed(), ''), null)],
  "a text of the client's own, after a commit that was given none": [
    'passes',
    () => recall(note(timed(), null), 'member-1'),
  ],
  'the old text, after a commit that failed': ['passes', () => recall(failToNote(noted()), 'first')],
  'the new text, after a commit that failed': ['passes', () => recall(failToNote(noted()), 'second')],

  'the ends of two partitions': ['passes', () => endsOfBoth(to('2'), to('0', 1))],
  "one partition's end, given for both": ['CONS-109', () => endsOfBoth(to('2'), to('2', 1))],
  'no offset, for the start of a log': ['CONS-109', () => lookUp(timed(), 'earliest', null)],
  'the end of a partition that went during the question': [
    'passes',
    () =>
      around(ask(assign(story().consumer(), 'c', 0), 'consumer.list_offsets', { offset: '0' }), marks('0', '0', '0'), {
        ...marks(),
        range: null,
      }),
  ],
};
