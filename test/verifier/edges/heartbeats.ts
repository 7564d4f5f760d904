import { moved } from '../stories/cluster.ts';
import { catchUp, freeze, frozen, hit, inProcess, kill, lag } from '../stories/disturbances.ts';
import { beating, holding, member, release, SHORT, story } from '../stories/watch.ts';

/** A member's session is 4 s unless a story says otherwise, and it has 30 s more to recover from a fault. */
const RECOVERED = 34_000;
const KIP848 = 'ConsumerGroupHeartbeat';
const SHARE = 'ShareGroupHeartbeat';
const beat = (tale) => tale.served('c', 'Heartbeat');
const modern = () =>
  story()
    .consumer({ protocol: 'kip848', ...SHORT })
    .served('c', KIP848);
const sharing = () => story().call('share.open', { as: 'c', topics: 't' }).served('c', SHARE);
const told = (code, tale = member(), api = 'Heartbeat') => tale.served('c', api, { errors: [code] });
const busy = (tale, api, span) => tale.served('c', api, { count: 20, span });
const promising = (options) => member({ ...SHORT, ...options }, story('group.background_heartbeats'));
const faked = (code, request = {}, tale = member()) =>
  tale
    .arm({ api: request.api ?? 'Heartbeat', fault: 'error', code })
    .request({ api: 'Heartbeat', client_id: 'c', ...request })
    .release();

/** The step takes 9 s to stop a broker, and the member is heard from again just before the history says that it is down. */
const slowStop = (tale) =>
  tale
    .during('broker.stop', { as: 'f', node: 1 }, (step) => {
      tale.stopped = { step, fault: 'f' };
      beat(tale.wait(9000)).outage('stopped', 1);
    })
    .restore();
const pause = (tale) => tale.control('broker.configure_topic', { topic: 't', settings: { 'segment.ms': 1000 } });
const crashed = (tale) => tale.event('crashed', { message: 'boom' }).end({ early: true });

export default {
  'a silence while a broker is being stopped': ['passes', () => slowStop(pause(member()))],
  'a silence that ended before a broker was stopped': ['WIRE-102', () => slowStop(beat(pause(member()).wait(9000)))],
  'a silence for as long as a broker is down': ['passes', () => member().stop({ node: 1 }).wait(60_000).restore()],
  'a silence long after a broker came back': [
    'WIRE-102',
    () =>
      member()
        .stop({ node: 1 })
        .restore()
        .wait(RECOVERED + 1000),
  ],
  'a silence soon after a cut': [
    'passes',
    () =>
      member()
        .cut()
        .wait(RECOVERED - 1000),
  ],
  'a silence long after a cut': [
    'WIRE-102',
    () =>
      member()
        .cut()
        .wait(RECOVERED + 1000),
  ],
  'a silence soon after a role has moved': ['passes', () => moved(2, {}, undefined, member()).wait(RECOVERED - 1000)],
  'a silence long after a role has moved': ['WIRE-102', () => moved(2, {}, undefined, member()).wait(RECOVERED + 1000)],
  'a silence for as long as a broker lags': ['passes', () => catchUp(lag(member()).wait(60_000))],
  'a silence under a lag that outlasts another': [
    'passes',
    () => catchUp(lag(lag(member(), 'short')), 'short').wait(60_000),
  ],
  'a silence long after a broker caught up': ['WIRE-102', () => catchUp(lag(member())).wait(RECOVERED + 1000)],
  'a silence for as long as the process is frozen': ['passes', () => frozen(inProcess(member()), 60_000)],
  'a silence in a process that is never thawed': ['passes', () => freeze(inProcess(member())).wait(60_000)],
  'a silence long after the process was thawed': [
    'WIRE-102',
    () => frozen(inProcess(member()), 1000).wait(RECOVERED + 1000),
  ],
  'a silence while another process is frozen': ['WIRE-102', () => frozen(member(), 9000)],
  'a silence after the process was killed': ['passes', () => kill(inProcess(member())).wait(9000)],
  'a silence after another process was killed': ['WIRE-102', () => kill(member()).wait(9000)],
  'a silence in a handler that never returns': ['passes', () => holding().wait(60_000)],
  'a silence in a short handler, late in the run of a client that promises heartbeats': [
    'WIRE-102',
    () => release(holding(beating(promising(), 20_000)).wait(9000)),
  ],
  'a silence in a handler that takes over half the poll interval': [
    'passes',
    () => release(holding(promising({ max_poll_interval: 10_000 })).wait(9000)),
  ],

  'a silence after the member has unsubscribed': [
    'passes',
    () => member().call('consumer.subscribe', { on: 'c', topics: [] }).wait(9000),
  ],
  'a silence after the member has subscribed again': [
    'WIRE-102',
    () => member().call('consumer.subscribe', { on: 'c', topics: 't' }).wait(9000),
  ],
  'a silence while a close takes its time': [
    'passes',
    () =>
      member()
        .call('close', { on: 'c' }, { silent: true })
        .also((tale) => tale.wait(9000).complete(tale.last).event('stopped', { handle: 'c' })),
  ],
  'a silence after the stream has ended': ['passes', () => member().event('stopped', { handle: 'c' }).wait(9000)],
  'a silence before the member first got in': [
    'passes',
    () =>
      story()
        .consumer(SHORT)
        .served('c', 'JoinGroup', { errors: [15] })
        .wait(9000)
        .served('c', 'JoinGroup'),
  ],
  'a silence in a stream with a request that could not be parsed': [
    'passes',
    () => member().served('c', 'Fetch', { unparsed: 30 }).wait(9000),
  ],
  'a silence of exactly a session': ['passes', () => beat(beat(member()).wait(4000))],
  'fetches are no sign of life': ['WIRE-102', () => busy(member(), 'Fetch', 9000)],
  'commits are a sign of life': ['passes', () => busy(member({ ...SHORT, auto_commit: 100 }), 'OffsetCommit', 9000)],
  'a long wait for the assignment is no silence': ['passes', () => member().served('c', 'SyncGroup', { span: 9000 })],
  'a heartbeat during a long join does not end it': [
    'passes',
    () => member().also((tale) => beat(tale.served('c', 'JoinGroup', { until: tale.time + 9000 })).wait(9000)),
  ],
  'a silence before a crash, of a member that is alone': ['CLIENT-102 WIRE-102', () => crashed(member().wait(9000))],
  'a silence before a crash, of a member whose join may be waiting for another': [
    'CLIENT-102',
    () => crashed(member().consumer({ as: 'd' }).wait(9000)),
  ],
  'a silence beside another member, in a run that finished': [
    'WIRE-102',
    () => member().consumer({ as: 'd' }).wait(9000),
  ],
  'a direct consumer that commits has no session': [
    'passes',
    () => story().consumer({ protocol: 'direct', auto_commit: 100 }).served('c', 'OffsetCommit').wait(60_000),
  ],
  "a KIP-848 member is silent within the broker's session": ['passes', () => modern().wait(44_000)],
  "a KIP-848 member is silent for longer than the broker's session": ['WIRE-102', () => modern().wait(46_000)],
  "a share member is silent within the broker's session": ['passes', () => sharing().wait(44_000)],
  "a share member is silent for longer than the broker's session": ['WIRE-102', () => sharing().wait(46_000)],

  'a member that ignores the end of its generation': ['WIRE-102', () => beating(told(22), 5000)],
  'a heartbeat that is refused for another reason is no order to join': ['passes', () => beating(told(14), 5000)],
  'a commit that is refused is no order to join': [
    'passes',
    () => beating(told(27, member({ ...SHORT, auto_commit: 100 }), 'OffsetCommit'), 5000),
  ],
  'a member that obeys one order to join, and not the next': [
    'WIRE-102',
    () => beating(told(27, told(27).served('c', 'JoinGroup').wait(100)), 5000),
  ],
  'a member that was removed, joined again, and is now told of a rebalance': [
    'passes',
    () => told(27, beating(told(25).served('c', 'JoinGroup'), 5000)),
  ],
  'a member with a long session joins late': ['WIRE-102', () => beating(told(27, member({})), 16_000)],
  'a member with a long session still has time to join': ['passes', () => beating(told(27, member({})), 14_000)],
  'a member has longer to join again after a cut': ['passes', () => beating(told(27).cut(), RECOVERED - 1000)],
  'a member that has not joined again long after a cut': ['WIRE-102', () => beating(told(27).cut(), RECOVERED + 1000)],
  'a member need not join while a broker is down': [
    'passes',
    () => beating(told(27).stop({ node: 1 }), 40_000).restore(),
  ],
  'a fault after the close does not excuse a member that never joined again': [
    'WIRE-102',
    () => beating(told(27), 40_000).event('stopped', { handle: 'c' }).call('close', { on: 'c' }).cut(),
  ],
  'a fenced KIP-848 member that goes on at its old epoch': [
    'WIRE-102',
    () => told(110, modern(), KIP848).served('c', KIP848, { count: 20, span: 16_000, asked: { generation: 3 } }),
  ],
  'a fenced share member that never joins again': ['WIRE-102', () => busy(told(110, sharing(), SHARE), SHARE, 16_000)],
  'a fenced share member that joins again': [
    'passes',
    () =>
      told(110, sharing(), SHARE)
        .served('c', SHARE, { asked: { generation: 0 } })
        .wait(16_000),
  ],
  "the adversary's order to another member": ['passes', () => beating(faked(27, { client_id: 'd' }), 5000)],
  "the adversary's refusal of a heartbeat is no order to join": ['passes', () => beating(faked(14), 5000)],
  "the adversary's refusal of a commit is no order to join": [
    'passes',
    () => beating(faked(27, { api: 'OffsetCommit' }), 5000),
  ],
  'a heartbeat that the adversary let pass is no order to join': [
    'passes',
    () =>
      beating(
        hit(member(), { api: 'JoinGroup', fault: 'error', code: 25 }).request({
          api: 'Heartbeat',
          client_id: 'c',
          isHit: false,
        }),
        5000,
      ),
  ],
  "a member that the adversary removed gains no time by the broker's later order": [
    'WIRE-102',
    () => told(27, beating(faked(25), 40_000)),
  ],
  "a member that obeyed the adversary, and not the broker's later order": [
    'WIRE-102',
    () => beating(told(27, faked(27).served('c', 'JoinGroup').wait(100)), 40_000),
  ],
  'a silence that had ended before a crash, beside another member': [
    'CLIENT-102 WIRE-102',
    () => crashed(beat(member().consumer({ as: 'd' }).wait(9000))),
  ],
};
