import { commitPosition, DENIED, LEADER, producing, reading, story } from '../stories/faults.ts';
import { decide, open, poll } from '../stories/share.ts';
import { ANY, ERROR, FAILS } from '../story.ts';

const DOUBT = { terminal: 'possibly_sent' };
const down = (target, told, tries) => told.stop(target).also(tries).restore();
const sendTo =
  (fields, terminal = DOUBT) =>
  (told) =>
    told.send('x', terminal, fields, ANY);
const admin = () => story().call('admin.open', { as: 'a' });
const deletes = (how) => (told) => told.call('admin.delete_topics', { on: 'a', topics: 'u' }, how);
const transacting = () => story().producer({ transactional_id: 'tx' }).call('transaction.begin', { on: 'p' });
const ends = (verb, how) => (told) => told.call(`transaction.${verb}`, { on: 'p' }, how);
const sharing = () => poll(open(story().write('a'), 'm'), 'a');
const accepts = (how) => (told) => decide(told, 'accept', how);
const waits = (fields) => (told) => told.control('receive', { on: 'c', records: 'b', ...fields }, { met: false });
const SHARE = { role: 'share_coordinator', topic: 't' };
const TRANSACTION = { role: 'transaction_coordinator', transactional_id: 'tx' };
const GROUP = { role: 'group_coordinator' };
const alone = (told) => Object.assign(told, { topics: { t: { replicas: 1 } } });

/** A step that stops each of these brokers, and goes through these phases for it. */
function cycle(
  told,
  action,
  nodes,
  { phases = ['stopped', 'still_down', 'restored', 'ready'], whileDown, ...fields } = {},
) {
  return told.during(action, fields, (step) => {
    for (const node of nodes) {
      told.stopped = { step, fault: `${step}/${node}` };
      for (const phase of phases) {
        told.outage(phase, node);
        if (phase === 'stopped') whileDown?.(told);
      }
    }
  });
}

/** The client crashes in the middle of a stop, whose step never ends. */
function cutShort(...phases) {
  const told = producing();
  told.stopped = { step: told.step('broker.stop', { as: 'f', ...LEADER }).id, fault: 'f' };
  for (const phase of phases) told.outage(phase, 1);
  return told.event('crashed', { message: 'boom' }).end({ early: true });
}

const eachInTurn = (nodes, tries) =>
  nodes.reduce(
    (told, node, index) =>
      told
        .stop({ node }, { as: `f${index}` })
        .also((each) => tries(each, index))
        .restore({ node }),
    story().consumer(),
  );

export default {
  'a send that only the leader acknowledged, and that an outage lost': [
    'passes',
    () => story().producer({ acks: 1 }).send('a').stop({ node: 1 }).restore(),
  ],
  'a send that only the leader acknowledged, and that was lost after an outage': [
    'PROD-003',
    () => story().producer({ acks: 1 }).stop({ node: 1 }).restore().send('a'),
  ],
  'a send that all replicas acknowledged, and that an outage lost': [
    'PROD-003',
    () => story().producer().send('a').stop({ node: 1 }).restore(),
  ],
  'a roll of every broker': ['passes', () => cycle(story(), 'broker.roll', [1, 2, 3])],
  'a roll that missed a broker': ['FAULT-002', () => cycle(story(), 'broker.roll', [1, 2])],
  'a restart': ['passes', () => cycle(story(), 'broker.restart', [2], { node: 2 })],
  'a restart that stopped nothing': [
    'FAULT-002',
    () => cycle(story(), 'broker.restart', [2], { node: 2, phases: ['restored', 'ready'] }),
  ],
  'a phase that is there twice': ['HARNESS-001', () => story().stop({ node: 1 }).restore().outage('ready', 1)],
  'a stop of another broker than the owner': [
    'FAULT-002',
    () =>
      story()
        .stop(LEADER)
        .restore()
        .also(({ history }) =>
          Object.assign(
            history.find(({ phase }) => phase === 'owner'),
            { node: 3 },
          ),
        ),
  ],
  'a role that had no owner': [
    'FAULT-001',
    () =>
      story()
        .stop(LEADER)
        .restore()
        .without(({ phase }) => phase === 'owner'),
  ],
  'an election that was not seen': [
    'FAULT-001',
    () =>
      story()
        .stop(LEADER)
        .restore()
        .without(({ phase }) => phase === 'successor'),
  ],
  'an election that was seen too late': [
    'FAULT-001',
    () =>
      story()
        .stop(LEADER)
        .without(({ phase }) => phase === 'successor')
        .restore()
        .outage('successor', 2),
  ],
  'a partition with one replica has no successor': [
    'passes',
    () => alone(producing().stop(LEADER, { successor: null }).attempt('a', false).restore()),
  ],
  'a partition with one replica that found a successor': ['FAULT-001', () => alone(story().stop(LEADER).restore())],
  "a coordinator has a successor, whatever its topic's replicas": [
    'passes',
    () => alone(story().stop(SHARE).restore()),
  ],
  'a stop that was cut short, and undone': ['CLIENT-102', () => cutShort('owner', 'stopped', 'restored', 'ready')],
  'a stop that was cut short, and not undone': ['FAULT-002', () => cutShort('owner', 'stopped', 'restored')],

  'failures before and after an outage': [
    'passes',
    () => producing().attempt('a', false).stop(LEADER).restore().attempt('b', false),
  ],
  'successes before and after an outage': [
    'FAULT-003',
    () => down(LEADER, producing().attempt('a', true), sendTo({})).attempt('b', true),
  ],
  'a send from before the outage that succeeds in it': [
    'passes',
    () => down(LEADER, producing().send('a', null), (told) => told.attempt('b', false).terminal('a').store('a')),
  ],
  'a send that fails only after the outage': [
    'passes',
    () => down(LEADER, producing(), sendTo({}, null)).terminal('x', DOUBT),
  ],
  'a send that hangs in the outage': [
    'CLIENT-101 FAULT-003',
    () =>
      down(LEADER, producing(), (told) => Object.assign(told.send('x', null), { last: undefined }).hang(['x'])).end({
        early: true,
      }),
  ],
  'a send that is rejected in the outage': [
    'FAULT-003',
    () =>
      down(LEADER, producing(), (told) => {
        const id = told.start('producer.send', { on: 'p', as: 'x', topic: 't' }, ANY);
        told.event('rejected', { operation: 'x', error: DENIED }).complete(id);
      }),
  ],
  'a send without acknowledgements shows no progress': [
    'FAULT-003',
    () => down(LEADER, story().producer({ acks: 0 }), sendTo({}, {})),
  ],
  'a failure in another topic': ['passes', () => down(LEADER, producing(), sendTo({ topic: 'u' }))],
  'a failure in another partition': ['passes', () => down(LEADER, producing(), sendTo({ partition: 1 }))],
  'a success that landed in another partition': [
    'FAULT-003',
    () =>
      down(LEADER, story({ partitions: 2 }).producer(), (told) =>
        told.attempt('a', false).send('b').store('b', { partition: 1 }),
      ),
  ],
  'a failure during a restart': [
    'passes',
    () => cycle(producing(), 'broker.restart', [1], { node: 1, whileDown: sendTo({}) }),
  ],
  'a failed commit says nothing of a leader': [
    'passes',
    () => down(LEADER, story().consumer(), (told) => told.commit(false)),
  ],
  'a delivery from the new leader': ['passes', () => down(LEADER, reading(), (told) => told.deliver('b'))],
  'a wait in vain for the new leader': [
    'CONS-001 FAULT-003',
    () => down(LEADER, reading(), waits({ also: 'a' })).end({ early: true }),
  ],
  'a wait in vain of a member that is stuck in a rebalance': [
    'CONS-001 FAULT-003',
    () =>
      down(LEADER, reading(), (told) =>
        waits({ also: 'a' })(told.event('revoked', { handle: 'c', partitions: [{ topic: 't', partition: 0 }] })),
      ).end({ early: true }),
  ],
  'a wait in vain for no records': [
    'CONS-001',
    () => down(LEADER, reading(), waits({ records: [], also: 'a', error: true })).end({ early: true }),
  ],
  'a wait in vain of a consumer of another topic': [
    'CONS-001',
    () => down(LEADER, reading().consumer({ as: 'd', topics: 'u' }), waits({ on: 'd' })).end({ early: true }),
  ],
  'a wait in vain of a direct consumer': [
    'CONS-001 FAULT-003',
    () =>
      story()
        .write('b')
        .consumer({ protocol: 'direct', topics: [] })
        .call('consumer.assign', { on: 'c', partitions: [1, 0].map((partition) => ({ topic: 't', partition })) })
        .also((told) => down(LEADER, told, waits()))
        .end({ early: true }),
  ],
  'a share member that acquires nothing from the new leader': [
    'SHARE-002 FAULT-003',
    () =>
      down(LEADER, open(story().write('a'), 'm'), (told) =>
        told.control('acquire', { on: 'm', records: 'a' }, { met: false }),
      ).end({ early: true }),
  ],
  'a decision that the new leader never takes': ['FAULT-003', () => down(LEADER, sharing(), accepts(FAILS))],

  'a change through the new controller': ['passes', () => down({ role: 'controller' }, admin(), deletes())],
  'no change through the new controller': ['FAULT-003', () => down({ role: 'controller' }, admin(), deletes(FAILS))],
  'a change that fails for its resource': [
    'FAULT-003',
    () =>
      down(
        { role: 'controller' },
        admin(),
        deletes({ expect: ANY, result: { outcomes: [{ topic: 'u', error: ERROR }] } }),
      ),
  ],
  'a question says nothing of the controller': [
    'passes',
    () => down({ role: 'controller' }, admin(), (told) => told.call('admin.list_topics', { on: 'a' }, FAILS)),
  ],
  "a failed commit of another group's": [
    'passes',
    () => down({ ...GROUP, group: 'other' }, story().consumer(), (told) => told.commit(false)),
  ],
  'a delivery says nothing of the coordinator': [
    'FAULT-003',
    () => down(GROUP, reading(), (told) => told.commit(false).deliver('b')),
  ],
  "a decision that the group's new coordinator never takes": [
    'FAULT-003',
    () => down(GROUP, sharing(), accepts(FAILS)),
  ],
  'a decision through the new share coordinator': ['passes', () => down(SHARE, sharing(), accepts())],
  'no decision through the new share coordinator': ['FAULT-003', () => down(SHARE, sharing(), accepts(FAILS))],
  "a failed decision of another group's": [
    'passes',
    () => down({ ...SHARE, group: 'other' }, sharing(), accepts(FAILS)),
  ],
  'a staged decision says nothing of the coordinator': [
    'passes',
    () => down(SHARE, sharing(), accepts({ ...FAILS, commit: false })),
  ],
  'a commit says nothing of the share coordinator': [
    'passes',
    () => down(SHARE, story().consumer(), (told) => told.commit(false)),
  ],
  'a commit through the new transaction coordinator': [
    'passes',
    () => down(TRANSACTION, transacting(), ends('commit')),
  ],
  'no commit through the new transaction coordinator': [
    'FAULT-003',
    () => down(TRANSACTION, transacting(), ends('commit', FAILS)),
  ],
  "a failed commit of another transactional ID's": [
    'passes',
    () => down({ ...TRANSACTION, transactional_id: 'other' }, transacting(), ends('commit', FAILS)),
  ],
  'a send says nothing of the transaction coordinator': ['passes', () => down(TRANSACTION, transacting(), sendTo({}))],

  'failed commits where only two brokers are stopped': [
    'passes',
    () => eachInTurn([1, 2, 2], (told) => told.commit(false)),
  ],
  'no commit while one of the three is stopped': [
    'passes',
    () => eachInTurn([1, 2, 3], (told, index) => index > 0 && told.commit(true)),
  ],
  'a position left out of a commit after a restart': [
    'passes',
    () => commitPosition(cycle(reading(), 'broker.restart', [1], { node: 1 }), null),
  ],
  'a position left out of a commit after a roll': [
    'passes',
    () => commitPosition(cycle(reading(), 'broker.roll', [1, 2, 3]), null),
  ],
  'failed sends while each of the three is stopped': [
    'passes',
    () =>
      eachInTurn([1, 2, 3], (told, index) =>
        told.producer({ as: `p${index}` }).send(`x${index}`, DOUBT, { on: `p${index}` }, ANY),
      ),
  ],
};
