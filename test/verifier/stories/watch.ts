import { ANY } from '../story.ts';
import { assign, at, group } from './consumer.ts';
import { story as faulty } from './faults.ts';

export const story = (...capabilities) => faulty({ capabilities, declared: 2, partitions: 2 });
export const SHORT = { session_timeout: 4000 };

/** The member `c`, which has joined and owns both partitions. */
export const member = (options = SHORT, tale = story()) =>
  assign(tale.consumer(options).served('c', 'JoinGroup'), 'c', 0, 1);
export const beating = (tale, span) => tale.served('c', 'Heartbeat', { count: span / 200, span });
export const fetching = (options, asked) => member(options).served('c', 'Fetch', { asked });
export const joining = (options, asked) => story().consumer(options).served('c', 'JoinGroup', { asked });
export const lose = (tale) => tale.event('lost', { handle: 'c', partitions: [at(0), at(1)] });
export const stopped = (tale, handle = 'c') => tale.event('stopped', { handle }).call('close', { on: handle });

export function settled(tale, owners = { c: [0, 1] }) {
  const partitions = Array.from({ length: tale.partitions }, (_, partition) => ({
    partition,
    leader: 1,
    replicas: [1],
    isr: [1],
  }));
  return tale
    .control('group.settle', { on: Object.keys(owners) })
    .state({ kind: 'topic', topic: 't', partitions })
    .state(group(owners));
}

/** The broker refuses one send so many times, over so many milliseconds, and then stores it. */
export const retrying = (options, count, span, errors = [19], tale = story()) =>
  tale.producer(options).send('a', null).served('p', 'Produce', { count, span, errors }).terminal('a').store('a');

/** A send fails with `error`, after the broker has refused it with these codes. */
export const refusedWith = (errors, error, tale = story('errors.codes')) =>
  tale
    .producer()
    .send('a', null, {}, ANY)
    .served('p', 'Produce', { errors })
    .terminal('a', { terminal: 'possibly_sent', error: { message: 'no', ...error } });

export const closedProducer = (tale = story()) => tale.producer().served('p', 'Metadata').call('close', { on: 'p' });
export const keeping = (tale, connections) => tale.add('harness', 'connections', { since: tale.time, connections });

/** So many pulses a second apart, in each of which the client used this much CPU time. */
export function idling(tale, seconds, cpu) {
  for (let second = 0; second < seconds; second++) {
    const since = tale.time;
    tale.wait(1000).pulse({ since, cpu });
  }
  return tale;
}

const PRODUCE = { api: 'Produce', client_id: 'p' };

/** A producer whose first reply is stalled, and which has sent so many requests by the release. */
export function pipelining(limit, sent, gap = 0, fault = 'stall') {
  const tale = story().producer({ max_in_flight: limit }).arm({ api: 'Produce', fault }).request(PRODUCE);
  for (let count = 1; count < sent; count++) tale.wait(gap).request({ ...PRODUCE, isHit: false });
  return tale.release();
}

/** A producer is throttled for two seconds, and makes its next request after `pause`. */
export function throttled(pause, tale = story('throttle.waits')) {
  tale.producer().arm({ api: 'Produce', fault: 'throttle', time: 2000 }).send('a', null).request(PRODUCE).reply();
  tale.terminal('a').store('a').release().send('b', null).wait(pause);
  return tale
    .request({ ...PRODUCE, isHit: false })
    .reply()
    .terminal('b')
    .store('b');
}

/** The member's handler has stopped at `b`, the second of three records. */
export const holding = (tale = member()) =>
  tale
    .call('consumer.hold', { on: 'c', ...at(0), offset: 1 })
    .write('a')
    .write('b')
    .write('c')
    .deliver('a')
    .deliver('b');
export const release = (tale, throws = false) => tale.call('consumer.release', { on: 'c', throws });
