import { ANY, ERROR } from '../story.ts';
import { assign, at, committed } from './consumer.ts';
import { member, settled, story } from './watch.ts';

/** The member `c` has been evicted, and `d` has its partitions. */
export function evicted(tale = story()) {
  member({}, tale).write('a').deliver('a').consumer({ as: 'd' });
  return settled(assign(tale, 'd', 0, 1), { d: [0, 1] });
}

/** The member commits offset 1, and the broker answers with these codes. */
export function commits(tale, errors) {
  const id = tale.start('consumer.commit', { on: 'c', offsets: { ...at(0), offset: 1 } }, ANY);
  tale.served('c', 'OffsetCommit', { errors });
  return errors ? tale.event('failed', { id, error: ERROR }) : tale.complete(id).state(committed('1'), { about: id });
}

/** The member adds offset 1 to a transaction, and the broker answers with these codes. */
export function addsOffsets(tale, errors, generation) {
  tale.producer({ transactional_id: 'tx' }).call('transaction.begin', { on: 'p' });
  const offsets = [{ ...at(0), offset: '1' }];
  const id = tale.start('transaction.offsets', { on: 'p', consumer: 'c', offsets }, ANY);
  tale.served('p', 'TxnOffsetCommit', { errors, ...(generation && { asked: { generation } }) });
  return errors ? tale.event('failed', { id, error: ERROR }) : tale.complete(id, { offsets });
}

/** `c` delivers two records and hands its partitions over to `d`, which starts with `next`. */
export function handedOver(next, during = (tale) => tale) {
  const tale = member({ commit_on_revoke: true })
    .write('a')
    .write('b')
    .write('c')
    .deliver('a')
    .deliver('b')
    .consumer({ as: 'd' });
  during(tale).event('revoked', { handle: 'c', partitions: [at(0), at(1)] });
  return assign(tale, 'd', 0, 1).deliver(next, { handle: 'd' });
}

export const ask = (tale, question, answer, fields = {}) =>
  tale.call(question, { on: 'c', partitions: at(0), ...fields }, { result: { offsets: [{ ...at(0), ...answer }] } });

/** The witness reads a fact before the latest call, and the same or another after it. */
export const around = (tale, before, after = before) => tale.state(before, { phase: 'before' }).state(after);
export const marks = (low, last_stable, high) => ({ kind: 'watermarks', ...at(0), range: { low, high, last_stable } });
export const timed = (options) => member(options).write('a', { timestamp: '10' }).write('b', { timestamp: '20' });
export const lookUp = (tale, time, offset) =>
  around(ask(tale, 'consumer.list_offsets', { offset }, { at: time }), marks('0', '1', '2'));

/** Two members with this assignor have settled on these shares. */
export function shared(options, c, d, other = options) {
  const tale = story()
    .consumer(options)
    .consumer({ as: 'd', ...other });
  return settled(assign(assign(tale, 'c', ...c), 'd', ...d), { c, d });
}
