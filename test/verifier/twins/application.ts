import {
  addsOffsets,
  around,
  ask,
  commits,
  evicted,
  handedOver,
  lookUp,
  shared,
  timed,
} from '../stories/application.ts';
import { at, committed } from '../stories/consumer.ts';
import { holding, member, release, stopped, story } from '../stories/watch.ts';

export default {
  'CONS-106': [
    (bad) => release(holding(), true).deliver(bad ? 'c' : 'b'),
    (bad) => stopped(release(holding(member({ auto_commit: 100 })), true)).state(committed(bad ? '2' : '1')),
  ],
  'CONS-107': [
    (bad) => commits(evicted(), bad ? undefined : [25]),
    (bad) => commits(evicted().also((tale) => bad || tale.served('c', 'JoinGroup'))),
    (bad) => addsOffsets(evicted(story('transactions.kip447')), bad ? undefined : [22]),
    (bad) => addsOffsets(evicted(story('transactions.kip447')).served('c', 'JoinGroup'), undefined, bad ? -1 : 3),
  ],
  'CONS-108': (bad) => handedOver(bad ? 'b' : 'c'),
  'CONS-109': [
    (bad) => ask(timed().deliver('a'), 'consumer.position', { offset: bad ? '2' : '1' }),
    (bad) => ask(timed().deliver('a'), 'consumer.position', { offset: bad ? '0' : '1' }),
    (bad) => ask(bad ? timed().deliver('a') : timed(), 'consumer.position', { offset: null }),
    (bad) => ask(timed(), 'consumer.position', { offset: '0', partition: bad ? 1 : 0 }),
    (bad) => around(ask(timed(), 'consumer.committed', { offset: bad ? null : '0' }), committed('0')),
    (bad) => {
      const tale = timed()
        .call('consumer.commit', { on: 'c', offsets: { ...at(0), offset: 1 }, metadata: 'text' })
        .state(committed('1'));
      return around(ask(tale, 'consumer.committed', { offset: '1', metadata: bad ? null : 'text' }), committed('1'));
    },
    (bad) => lookUp(timed(), 'earliest', bad ? '1' : '0'),
    (bad) => lookUp(timed(), 'latest', bad ? '1' : '2'),
    (bad) => lookUp(timed({ isolation: 'read_committed' }), 'latest', bad ? '2' : '1'),
    (bad) => lookUp(timed(), 20, bad ? '0' : '1'),
    (bad) => lookUp(timed(), 21, bad ? '1' : null),
  ],
  'CONS-110': ['range', 'roundrobin'].map(
    (assignor) => (bad) => shared({ assignor }, bad ? [0, 1] : [0], bad ? [] : [1]),
  ),
};
