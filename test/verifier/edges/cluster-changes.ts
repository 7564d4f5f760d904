import { ALL, brokers, changed, story } from '../stories/cluster.ts';
import { at } from '../stories/consumer.ts';

const PHASES = ['stopped', 'still_down', 'restored', 'ready'];
const MOVE = { role: 'leader', topic: 't' };
const owner = (after) => ({ change: 'owner', before: 1, after });
const joined = (tale) => changed('broker.join', {}, [brokers(ALL, [...ALL, 4])], tale);
const left = (tale) => changed('broker.leave', { node: 3 }, [brokers(ALL, [1, 2])], tale);

/** A step that restarts these brokers in turn. `read` is what the environment reads of each once it is back. */
function restart(tale, action, nodes, { read, ...fields } = {}) {
  return tale.during(action, fields, (step) => {
    for (const node of nodes) {
      tale.stopped = { step, fault: `${step}/${node}` };
      for (const phase of PHASES) tale.outage(phase, node);
      if (read) tale.add('environment', 'change', { step, fact: { node, ...read } });
    }
  });
}

const upgraded = (before, after) =>
  restart(Object.assign(story(), { environment: { driver: 'native', kafka: '4.3.1' } }), 'broker.upgrade', ALL, {
    read: { change: 'version', before, after },
  });
const readdressed = (tale, node, port = 2) =>
  restart(tale, 'broker.restart', [node], {
    node,
    address: 'new',
    read: { change: 'address', before: ['127.0.0.1:1'], after: [`127.0.0.1:${port}`] },
  });

/** An unclean election. Each partition has its end before and after, and the offset at which the history says it was cut. */
function elected(tale, ...partitions) {
  return tale.during('broker.elect', { topic: 't' }, (step) => {
    for (const [partition, { before, after, noted }] of partitions.entries()) {
      if (noted) tale.add('environment', 'truncated', { ...at(partition), offset: noted });
      tale.add('environment', 'change', { step, fact: { change: 'log', ...at(partition), before, after } });
    }
  });
}
const CUT = { before: '3', after: '1', noted: '1' };

/** Opens a client whose list has these entries. Each is what the step wants, and what the environment found there. */
function bootstrapped(tale, as, ...pairs) {
  const entries = pairs.map(([, found], index) => ({ address: `127.0.0.1:${index + 1}`, found }));
  tale.add('environment', 'bootstrap', { step: String(tale.steps.length + 1), entries });
  tale.call('client.open', { as, bootstrap: pairs.map(([wanted]) => wanted) });
  const { command } = tale.history.at(-2);
  command.connection = { ...command.connection, bootstrap: entries.map(({ address }) => address) };
  return tale;
}
const DEAD = ['dead', 'refused'];
const LIVE = [1, null];

function idle(tale, fault, closed) {
  tale.shape('network.close_idle', { as: fault, after: 1000 });
  return tale.during('network.heal', { fault }, () =>
    tale.relay('network_proxy', 'ended', { fault, duration: 1, closed }),
  );
}

export default {
  'a role that moved to no broker': ['FAULT-101', () => changed('broker.move', MOVE, [owner(null), brokers(ALL, ALL)])],
  'a move whose owners were not read': ['FAULT-101', () => changed('broker.move', MOVE, [brokers(ALL, ALL)])],
  'a move whose live brokers were not read': ['FAULT-101', () => changed('broker.move', MOVE, [owner(2)])],
  'a join of which nothing was read': ['FAULT-101', () => changed('broker.join', {}, [])],
  'a leave of which nothing was read': ['FAULT-101', () => changed('broker.leave', { node: 1 }, [])],
  'a join of a broker that was live already': [
    'FAULT-101',
    () => changed('broker.join', {}, [brokers([...ALL, 4], [...ALL, 4])]),
  ],
  'a catch-up of which nothing was read': ['FAULT-101', () => changed('broker.catch_up', { fault: 'f' }, [])],
  'feature levels that were not read': ['FAULT-101', () => changed('broker.finalize', {}, [])],

  'an election that cuts one partition of two': ['passes', () => elected(story(), CUT, { before: '2', after: '2' })],
  'two elections that each cut the log': [
    'passes',
    () => elected(elected(story(), CUT), { before: '4', after: '2', noted: '2' }),
  ],
  'a cut that is noted at another offset than was read': ['FAULT-101', () => elected(story(), { ...CUT, noted: '2' })],
  'a cut that is not noted': ['FAULT-101', () => elected(story(), { ...CUT, noted: undefined })],

  'an upgrade from a version that was not read': ['FAULT-101', () => upgraded(null, '4.3.1')],
  'an upgrade of brokers that had the version already': ['FAULT-101', () => upgraded('4.3.1', '4.3.1')],
  "an upgrade to another version than the environment's": ['FAULT-101', () => upgraded('4.1.0', '4.2.1')],
  'two brokers that move to new addresses in turn': ['passes', () => readdressed(readdressed(story(), 1), 2)],
  'a broker that was to move, and kept its address': ['FAULT-101', () => readdressed(story(), 1, 1)],
  'a broker that is to keep its address': [
    'passes',
    () => restart(story(), 'broker.restart', [1], { node: 1, address: 'same' }),
  ],
  'a move to a new address in which no broker came back': [
    'FAULT-002 FAULT-101',
    () => restart(story(), 'broker.restart', [], { node: 1, address: 'new' }),
  ],

  'a roll of four brokers, after one has joined': ['passes', () => restart(joined(), 'broker.roll', [...ALL, 4])],
  'a roll that missed the broker which had joined': ['FAULT-002', () => restart(joined(), 'broker.roll', ALL)],
  'a roll of three brokers, before one joins': ['passes', () => joined(restart(story(), 'broker.roll', ALL))],
  'a roll of two brokers, after one has left': ['passes', () => restart(left(), 'broker.roll', [1, 2])],

  'a bootstrap list with a dead entry and a live one': ['passes', () => bootstrapped(story(), 'k', DEAD, LIVE)],
  'a dead entry that answers, beside a live one': [
    'NET-101',
    () => bootstrapped(story(), 'k', ['dead', 'answered'], LIVE),
  ],
  'two clients, each with a bootstrap list of its own': [
    'passes',
    () => bootstrapped(bootstrapped(story(), 'k', DEAD, LIVE), 'l', LIVE, ['silent', 'silent']),
  ],
  "a bootstrap list that was not probed, though another client's was": [
    'NET-101',
    () =>
      bootstrapped(bootstrapped(story(), 'k', DEAD), 'l', DEAD).without(
        ({ kind, step }) => kind === 'bootstrap' && step === '2',
      ),
  ],
  'a bootstrap list with an entry too many': [
    'NET-101',
    () => bootstrapped(story(), 'k', DEAD, LIVE).also(({ steps }) => steps[0]['client.open'].bootstrap.pop()),
  ],
  'a gateway that is slow to turn nonsense away': ['passes', () => bootstrapped(story(), 'k', ['gateway', 'silent'])],
  'a gateway that is not there': ['NET-101', () => bootstrapped(story(), 'k', ['gateway', 'refused'])],
  'only the first of two faults finds an idle connection': ['NET-001', () => idle(idle(story(), 'f', 1), 'g', 0)],
};
