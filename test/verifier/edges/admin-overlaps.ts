import { at, call, create, error, opened, range, topic } from '../stories/admin.ts';
import { ANY, SLOW } from '../story.ts';

const ONLY_U = { fails: 'unknown_topic', only: { topic: 'u' } };
const promising = () => opened({ capabilities: ['admin.outcomes'] });

/** An admin call, in whose last seconds the machine stalls. `answer` ends it. */
function stalled(name, fields, answer, { tale = opened(), ...reads }) {
  const meanwhile = () => answer(tale.wait(1000).pulse().wait(3000).pulse({ lag: 3000 }), tale.last);
  return call(name, fields, { tale, ...SLOW, meanwhile, ...reads });
}
const timesOut = (tale, id) => tale.complete(id, { outcomes: [{ topic: 't', error: error(7) }] });

/** Two creations of `t` are both refused since it exists, and the witness reads `views` after each. */
function bothLose(views, meanwhile) {
  const tale = opened();
  const ids = [1, 2].map(() => tale.start('admin.create_topics', { on: 'a', ...create, wait: false }, ANY));
  meanwhile?.(tale);
  for (const id of ids) tale.event('failed', { id, error: error(36) });
  for (const about of ids) {
    tale.state(topic(null), { phase: 'before', about }).state(topic(1, 'u'), { phase: 'before', about });
    for (const view of views) tale.state(view, { about });
  }
  return tale;
}

export default {
  'a change that is missing, after the machine stalled late in its call': [
    'HARNESS-001',
    () => stalled('create_topics', create, (tale, id) => tale.complete(id), { before: [topic(null)] }),
  ],
  'a resource that timed out, after the machine stalled late in its call': [
    'HARNESS-001',
    () => stalled('create_topics', create, timesOut, { before: [topic(null)] }),
  ],
  'a whole call that fails for one topic, after the machine stalled late in it': [
    'HARNESS-001',
    () =>
      stalled('delete_topics', { topics: ['t', 'u'] }, (tale, id) => tale.event('failed', { id, error: error(3) }), {
        tale: promising(),
        expect: ONLY_U,
        before: [topic(1), topic(null, 'u')],
      }),
  ],
  'a whole call that fails for one topic of three, where the client promises outcomes': [
    'ADMIN-105',
    () =>
      call(
        'delete_topics',
        { topics: ['t', 'u', 'v'] },
        { tale: promising(), error: error(3), expect: ONLY_U, before: [topic(1), topic(null, 'u'), topic(1, 'v')] },
      ),
  ],

  'a change that no broker of three shows': [
    'ADMIN-001',
    () => call('create_topics', create, { before: [topic(null)], after: [topic(null), topic(null), topic(null)] }),
  ],
  'a list of topics that lacks one, in any order': [
    'ADMIN-004',
    () =>
      call(
        'list_topics',
        {},
        { result: { topics: ['z', 'x'] }, before: [{ kind: 'topics', topics: ['y', 'z', 'x'] }] },
      ),
  ],
  'a deletion that was made already, and took the high watermark with it': [
    'ADMIN-017',
    () =>
      call(
        'delete_records',
        { offsets: { ...at(0), offset: 3 } },
        { before: [range('3', '5')], after: [range('3', '3')] },
      ),
  ],

  'two creations that lose, where only one broker shows the topic yet': [
    'passes',
    () => bothLose([topic(null), topic(2), topic(1, 'u')]),
  ],
  'two creations that lose, where only another topic exists': [
    'ADMIN-104',
    () => bothLose([topic(1, 'u'), topic(null)]),
  ],
  'two creations that lose, with a deletion beside them': [
    'passes',
    () => bothLose([topic(null), topic(1, 'u')], (tale) => tale.call('admin.delete_topics', { on: 'a', topics: 't' })),
  ],
};
