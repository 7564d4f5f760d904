import { ANY, ERROR } from '../story.ts';
import { assign, at } from './consumer.ts';
import { story as faulty } from './faults.ts';

export const story = (...capabilities) => faulty({ capabilities, declared: 2 });
export const ALL = [1, 2, 3];

/** A step that changes the cluster, with what the environment read of that. */
export const changed = (action, fields, facts, tale = story()) =>
  tale.during(action, fields, (step) => {
    for (const fact of facts) tale.add('environment', 'change', { step, fact });
  });
export const brokers = (before, after) => ({ change: 'brokers', before, after });
export const moved = (after, fields = {}, live = ALL, tale = story()) =>
  changed(
    'broker.move',
    { role: 'leader', topic: 't', ...fields },
    [{ change: 'owner', before: 1, after }, brokers(ALL, live)],
    tale,
  );

/** A step that restarts brokers, and reads something of each once it is back. */
export function restarted(action, fields, nodes, factOf) {
  const tale = Object.assign(story(), { environment: { driver: 'native', kafka: '4.3.1' } });
  return tale.during(action, fields, (step) => {
    for (const node of nodes) {
      tale.stopped = { step, fault: `${step}/${node}` };
      for (const phase of ['stopped', 'still_down', 'restored', 'ready']) tale.outage(phase, node);
      tale.add('environment', 'change', { step, fact: { node, ...factOf(node) } });
    }
  });
}

/** Broker 2 is stopped, which leaves these replicas of the two that the topic needs in sync. */
export function short(isr, options = {}) {
  const tale = Object.assign(story(), { topics: { t: { settings: { 'min.insync.replicas': 2 } } } });
  return tale
    .producer(options)
    .stop({ node: 2 })
    .state({ kind: 'topic', topic: 't', partitions: [{ partition: 0, leader: 1, replicas: ALL, isr }] })
    .state({ kind: 'setting', topic: 't', name: 'min.insync.replicas', value: '2' });
}

/** An unclean election keeps the log's first `kept` records. What is stored afterwards is in the next generation. */
export function truncate(tale, kept, end = Number(tale.nextOffset())) {
  const earlier = { records: tale.records, high: tale.nextOffset() };
  tale.during('broker.elect', { topic: 't' }, (step) => {
    if (kept < end) tale.add('environment', 'truncated', { ...at(0), offset: String(kept) });
    tale.add('environment', 'change', {
      step,
      fact: { change: 'log', ...at(0), before: String(end), after: String(kept) },
    });
  });
  if (kept >= end) return tale;
  tale.records = earlier.records.slice(0, kept);
  const finish = tale.end.bind(tale);
  tale.end = (ending) => {
    finish(ending);
    const [range, ...records] = tale.observations;
    const later = [range, ...records.slice(kept)].map((line) => ({ ...line, generation: 1 }));
    tale.observations = [{ ...range, high: earlier.high, last_stable: earlier.high }, ...earlier.records, ...later];
    tale.history.at(-1).observations = tale.observations.length;
    return tale;
  };
  return tale;
}

/** The member has read `a`, `b` and `c`. The last two are lost, and `x`, `y` and `z` then take the offsets 1 to 3. */
export function diverged(tale = story('consumer.detects_truncation'), options = {}) {
  tale.call('consumer.open', { as: 'c', topics: 't', ...options }, { expect: { may_report: 'any' } });
  assign(tale, 'c', 0).write('a').write('b').write('c').deliver('a').deliver('b').deliver('c');
  return truncate(tale, 1).write('x').write('y').write('z');
}
export const report = (tale) => tale.event('error', { handle: 'c', error: ERROR });

/** Two sends are acknowledged and stored, and the second is lost. */
export const sentAndLost = () =>
  truncate(
    story()
      .producer({ idempotent: true })
      .send('a', { partition: 0, offset: '0' })
      .store('a')
      .send('b', { partition: 0, offset: '1' }, {}, ANY)
      .store('b'),
    1,
  );

export function listed(bootstrap, found, given = ['127.0.0.1:9092']) {
  const entries = given.map((address, index) => ({ address, found: found[index] }));
  return story()
    .add('environment', 'bootstrap', { step: '1', entries })
    .call('client.open', { as: 'listed', bootstrap });
}

/** The leader sends a consumer to broker 2 for so many milliseconds. */
export const redirected = (span) =>
  story()
    .consumer({ rack: 'rack-2' })
    .served('c', 'Fetch', { span, count: 20, redirected: 2, asked: { rack: 'rack-2' } });

/** A producer is offered Produce up to version 7, and sends this version on that connection or another. */
export const offered = (version, connection = 1) =>
  story()
    .arm({ api: 'ApiVersions', fault: 'narrow_versions', versions: { Produce: 7 } })
    .request({ api: 'ApiVersions', client_id: 'p' })
    .request({ api: 'Produce', client_id: 'p', isHit: false, version, connection })
    .release();
