import {
  ALL,
  brokers,
  changed,
  diverged,
  listed,
  moved,
  offered,
  redirected,
  report,
  restarted,
  short,
  story,
  truncate,
} from '../stories/cluster.ts';

const OLD = '127.0.0.1:1';
const NEW = '127.0.0.1:2';

export default {
  'FAULT-101': [
    (bad) => moved(bad ? 1 : 2),
    (bad) => moved(2, { to: bad ? 3 : 2 }),
    (bad) => moved(2, {}, bad ? [2, 3] : ALL),
    (bad) => changed('broker.join', {}, [brokers(ALL, bad ? ALL : [...ALL, 4])]),
    (bad) => changed('broker.leave', { node: 1 }, [brokers(ALL, bad ? [1, 2] : [2, 3])]),
    (bad) => truncate(story().write('a').write('b'), bad ? 2 : 1),
    (bad) => changed('broker.catch_up', { fault: 'f' }, [{ change: 'lag', node: 2, before: 0, after: bad ? 0 : 1 }]),
    (bad) =>
      changed('broker.finalize', {}, [
        { change: 'features', before: { a: 1 }, after: { a: 1, ...(!bad && { b: 1 }) } },
      ]),
    (bad) =>
      restarted('broker.upgrade', {}, ALL, (node) => ({
        change: 'version',
        before: '4.2.1',
        after: bad && node === 3 ? '4.2.1' : '4.3.1',
      })),
    (bad) =>
      restarted('broker.restart', { node: 1, address: 'new' }, [1], () => ({
        change: 'address',
        before: [OLD],
        after: bad ? [OLD, NEW] : [NEW],
      })),
  ],
  'FAULT-102': (bad) => short([1]).attempt('a', bad).restore({ node: 2 }),
  'CONS-111': [
    (bad) => diverged().deliver(bad ? 'z' : 'x'),
    (bad) => (bad ? diverged() : report(diverged())).deliver('z'),
  ],
  'NET-101': [
    (bad) => listed(['dead'], [bad ? 'answered' : 'refused']),
    (bad) => listed(['silent'], [bad ? 'refused' : 'silent']),
    (bad) => listed(['dead'], ['refused'], [bad ? '127.0.0.1:1' : '127.0.0.1:9092']),
  ],
  'WIRE-101': (bad) =>
    story()
      .consumer({ rack: 'rack-2' })
      .served('c', 'Fetch', { asked: { rack: bad ? 'rack-1' : 'rack-2' } }),
  'WIRE-109': (bad) => redirected(12_000).served('c', 'Fetch', { broker: bad ? 3 : 2 }),
  'WIRE-110': (bad) => offered(bad ? 8 : 7),
};
