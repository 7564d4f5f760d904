import { blackhole, FLOWING, producing, refused, story } from '../stories/faults.ts';
import { ANY, ERROR } from '../story.ts';

const PROXY = 'network_proxy';
const ADVERSARY = 'protocol_adversary';
const HELD = { arrived: 90 };
const delayed = (told = producing(), fields) => told.shape('network.delay', { by: 100, ...fields });
const relayed = (event) => (line) => line.kind === 'relay' && line.event.event === event;
const changed = (event, fields) => (told) => Object.assign(told.history.find(relayed(event)).event, fields);
const renamed = (event, other) => (told) => {
  const line = told.history.find(relayed(event));
  line.event = { n: line.event.n, ...other };
};
const HIT = { event: 'hit', fault: 'nobody' };
const crash = (told) => told.event('crashed', { message: 'boom' });
const PARTITIONS = [{ partition: 0, leader: 1, replicas: [1], isr: [1] }];

/** A wrong description of a topic, with what `before`, `during` and `after` tell around it. */
function described({ before, during, after, client = 'client' }) {
  const fact = { kind: 'topic', topic: 't', partitions: PARTITIONS };
  const told = story().call('admin.open', { as: 'a', client }).arm();
  before?.(told);
  const about = told.call('admin.describe_topics', { on: 'a', topics: 't' }, { silent: true }).last;
  told.state(fact, { phase: 'before' });
  during?.(told);
  told.complete(about, { outcomes: [] }).state(fact, { about });
  after?.(told);
  return told.release();
}
const hit = (told) => told.request();

export default {
  'a proxy that never ran': ['NET-002', () => story().control('network.cut', {})],
  'a proxy that never ended': [
    'NET-002',
    () =>
      story()
        .cut()
        .end()
        .without(({ operation }) => operation?.name === PROXY),
  ],
  'a proxy that ended twice': ['NET-002', () => story().cut().operation(PROXY)],
  'a proxy that nothing asked for': ['NET-002', () => producing().operation(PROXY)],
  'a proxy that never opened': ['NET-002', () => story().cut().also(renamed('opened', HIT))],
  'a proxy that never said it stopped': ['NET-002', () => story().cut().end().also(renamed('stopped', HIT))],
  'a cut that was not reported': ['NET-001', () => story().cut().also(renamed('cut', HIT))],
  "a cut of another client's route": [
    'NET-001',
    () =>
      story()
        .cut()
        .also(changed('cut', { route: 'other' })),
  ],
  'a cut from before its step': ['NET-001', () => story().cut().control('network.cut', {})],
  'a cut from after its step': ['NET-001', () => story().control('network.cut', {}).cut()],
  'a fault that never ended': ['NET-001', () => blackhole()],
  'a fault that never began': ['NET-001', () => blackhole().heal(HELD).also(renamed('begun', HIT))],
  'a fault with no measure': [
    'NET-001',
    () =>
      blackhole()
        .heal(HELD)
        .also(changed('ended', { flows: undefined })),
  ],
  'more bytes out than in': ['NET-001', () => delayed().heal({ ...FLOWING, forwarded: 91 })],
  'a delay that forwarded nothing': ['NET-001', () => delayed().heal(HELD)],
  'a blackhole both ways that met bytes in one': ['passes', () => producing().shape('network.blackhole').heal(HELD)],
  'a cut of no connections under another fault': ['passes', () => blackhole().cut(0).heal(HELD)],
  "a cut of no connections under another client's fault": [
    'NET-001',
    () => producing().shape('network.blackhole', { client: 'other' }).cut(0).heal(HELD),
  ],
  'a cut of no connections after another fault': ['NET-001', () => blackhole().heal(HELD).cut(0)],

  'a failure after a cut under a blackhole': ['passes', () => blackhole().cut().attempt('a', false).heal(HELD)],
  'a failure after a cut under the adversary': [
    'passes',
    () => producing().arm().request().cut().attempt('a', false).release(),
  ],
  'a failure after a cut under a policy': ['passes', () => refused(producing().deny().cut()).remove()],
  'a failure after a cut while a broker is down': [
    'passes',
    () => producing().stop({ node: 1 }).cut().attempt('a', false).restore(),
  ],
  'a failure after a cut, once the broker is back': [
    'NET-004',
    () => producing().stop({ node: 1 }).restore().cut().attempt('a', false),
  ],
  'a failure after a cut, once the policy is gone': [
    'POLICY-003 NET-004',
    () => refused(producing().deny()).remove().cut().attempt('b', false),
  ],
  "a failure after a cut beside another client's adversary": [
    'NET-004',
    () => producing().arm({ client: 'other' }).request({ route: 'other' }).cut().attempt('a', false).release(),
  ],
  'a failure under the next fault': [
    'passes',
    () => producing().cut().shape('network.blackhole').attempt('a', false).heal(HELD),
  ],
  'a success after the next cut': ['NET-004', () => producing().cut().attempt('a', false).cut().attempt('b', true)],
  "another client's failure after a cut": [
    'passes',
    () => story().producer({ client: 'other' }).cut().attempt('a', false),
  ],
  'a question that fails after a cut': [
    'NET-004',
    () =>
      story()
        .call('admin.open', { as: 'a' })
        .cut()
        .call('admin.list_topics', { on: 'a' }, { error: ERROR, expect: ANY }),
  ],
  'an open shows no recovery': ['NET-004', () => producing().cut().attempt('a', false).call('admin.open', { as: 'x' })],
  'a send from before a blackhole may be acknowledged in it': [
    'passes',
    () => producing().send('a', null).shape('network.blackhole').terminal('a').store('a').heal(HELD),
  ],
  'a send in a blackhole may be acknowledged after it': [
    'passes',
    () => blackhole().send('a', null).heal(HELD).terminal('a').store('a'),
  ],
  'a send may be acknowledged as soon as the healing is asked for': [
    'passes',
    () =>
      blackhole()
        .send('a', null)
        .store('a')
        .heal(HELD)
        .also((told) => {
          const [{ seq }] = told.history.slice(-2);
          told.terminal('a').history.splice(seq, 0, told.history.pop());
        })
        .without(() => false),
  ],
  'a blackhole that ends with the run': [
    'NET-003',
    () =>
      blackhole()
        .attempt('a', true)
        .heal(HELD)
        .also(({ steps }) => steps.splice(-1, 1, { rest: { for: 1 } })),
  ],
  'a send without acknowledgements under a delay': [
    'passes',
    () =>
      delayed(story().producer({ acks: 0 }))
        .attempt('a', true)
        .heal(FLOWING),
  ],
  'a send that is lost under a delay, though the leader acknowledged it': [
    'PROD-003',
    () =>
      delayed(story().producer({ acks: 1 }))
        .send('a')
        .heal(FLOWING),
  ],
  'a send without acknowledgements that is lost under a delay': [
    'passes',
    () =>
      delayed(story().producer({ acks: 0 }))
        .send('a')
        .heal(FLOWING),
  ],
  'a commit that fails under a delay': ['passes', () => delayed(story().consumer()).commit(false).heal(FLOWING)],
  "another client's send in a blackhole": [
    'passes',
    () => story().producer({ client: 'other' }).shape('network.blackhole').attempt('a', true).heal(HELD),
  ],
  'a failure under a delay and an earlier blackhole': [
    'passes',
    () => delayed(blackhole(), { as: 'g' }).attempt('a', false).heal(FLOWING, 'g').heal(HELD),
  ],
  'a failure under a delay and a cut': ['passes', () => delayed().cut().attempt('a', false).heal(FLOWING)],
  'a failure under a delay between two cuts': [
    'NET-004 NET-003',
    () => delayed(producing().cut().attempt('b', false)).attempt('a', false).heal(FLOWING).cut(),
  ],

  'an adversary that hit before it was armed': ['ADV-001', () => story().request().arm().release()],
  'an adversary that hit once before it was armed, and once after': [
    'ADV-001',
    () => story().request().arm().request().release(),
  ],
  'an adversary that was never released': ['ADV-001', () => story().arm().request()],
  'an adversary that took a request too many': ['ADV-002', () => story().arm().request().request().release()],
  "an adversary that took another client's request": [
    'ADV-002',
    () => story().arm().request({ route: 'other' }).release(),
  ],
  'requests before, beside and after a fault': [
    'passes',
    () =>
      story()
        .request({ isHit: false })
        .arm({ times: 'all', api: ['Fetch', 'Metadata'] })
        .request({ isHit: false, route: 'other' })
        .request()
        .request({ api: 'Fetch' })
        .release()
        .request({ isHit: false }),
  ],
  'the second and third requests': [
    'passes',
    () =>
      story()
        .arm({ nth: 2, times: 2 })
        .request({ isHit: false })
        .request()
        .request()
        .request({ isHit: false })
        .release(),
  ],
  'an adversary that let one of all pass': [
    'ADV-002',
    () => story().arm({ times: 'all' }).request().request({ isHit: false }).release(),
  ],
  'an adversary that passed over a request which could not earn its code': [
    'passes',
    () => story().arm().request({ isHit: false, spared: true }).request().release(),
  ],
  'an adversary that hit none of all': [
    'ADV-002',
    () =>
      story()
        .arm({ times: 'all', api: ['Fetch', 'Metadata'] })
        .release(),
  ],
  "an adversary with only another's hit": [
    'ADV-002',
    () => story().arm().relay(ADVERSARY, 'hit', { fault: 'other' }).release(),
  ],
  'an adversary that a crash kept from hitting': [
    'CLIENT-102',
    () => crash(producing().arm()).release().end({ early: true }),
  ],
  'an adversary that was waited for in vain before a crash': [
    'ADV-002',
    () =>
      crash(producing().arm().control('fault.await', { fault: 'f' }, { met: false }))
        .release()
        .end({ early: true }),
  ],
  'an adversary that was released in vain before a crash': [
    'ADV-002',
    () =>
      crash(
        producing()
          .arm()
          .release()
          .also(({ history }) => Object.assign(history.at(-1), { met: false })),
      ).end({ early: true }),
  ],
  'a wrong answer after a hit is an ordinary one': ['ADMIN-003', () => described({ before: hit })],
  'a wrong answer before a hit is an ordinary one': ['ADMIN-003', () => described({ after: hit })],
  "a wrong answer beside another client's hit is an ordinary one": [
    'ADMIN-003',
    () => described({ during: hit, client: 'other' }),
  ],
  'two faults of the adversary in turn': [
    'passes',
    () =>
      story()
        .arm()
        .request()
        .release()
        .also(({ history, steps }) => {
          for (const { event } of history) if (event?.fault) event.fault = 'first';
          steps[0]['adversary.arm'].as = 'first';
        })
        .arm()
        .request()
        .release(),
  ],
  "a blackhole lasts until its own healing, and not another's": [
    'NET-003',
    () => delayed(blackhole(), { as: 'g' }).heal(FLOWING, 'g').attempt('a', true).heal(HELD),
  ],
  'a failure after a cut while a leader is down': [
    'FAULT-003',
    () => producing().stop({ role: 'leader', topic: 't' }).cut().attempt('a', false).restore(),
  ],

  'a fault that closes idle connections and is never healed': [
    'NET-001',
    () => story().shape('network.close_idle', { after: 1000 }),
  ],
  'an eviction after which the group was not read': [
    'ADV-002',
    () => story().consumer().arm().request().control('fault.await', { fault: 'f', evicts: 'c' }).release(),
  ],
};
