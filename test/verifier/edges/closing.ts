import { inProcess } from '../stories/disturbances.ts';
import { closedProducer, keeping, member, stopped, story } from '../stories/watch.ts';
import { ERROR, SLOW } from '../story.ts';

const timer = (name) => ({ kind: 'timer', name });
const TIMER = { active: [timer('Timeout')] };
const close = (tale) => tale.call('close', { on: 'p' });
const asks = (tale, pause) => tale.wait(pause).served('p', 'Metadata');

/** A send is still pending at the close, and ends 3 s after it. */
const outlived = () => close(story().producer().send('a', null)).wait(3000).terminal('a').store('a');

/** A handle opens at the second attempt, and is closed. */
function reopened(action, fields) {
  const tale = story().call(action, { as: 'h', ...fields }, { error: ERROR, expect: { may_fail_first: 'any' } });
  const { id: _, ...command } = tale.history.at(-2).command;
  tale.complete(tale.issue(command, '1'));
  return fields ? stopped(tale, 'h') : tale.call('close', { on: 'h' });
}

/** The main process and a further one have each closed a producer. */
const twoProcesses = () => inProcess(closedProducer().producer({ as: 'q' }), 'q').call('close', { on: 'q' });

export default {
  'a request for a send that outlived the close': ['passes', () => asks(outlived(), 1000)],
  'a request long after a send that outlived the close': ['WIRE-108', () => asks(outlived(), 2000)],
  'a request after a close, beside a send that never ends': [
    'PROD-002 WIRE-108',
    () => asks(close(story().producer().send('a', null)), 2000),
  ],
  'a request for a call that outlived the close': [
    'passes',
    () => {
      const tale = story().producer().call('producer.flush', { on: 'p' }, SLOW);
      const flush = tale.last;
      return asks(close(tale), 3000).complete(flush);
    },
  ],
  'a request for a call that is never answered': [
    'LIFE-003',
    () => asks(close(story().producer().call('producer.flush', { on: 'p' }, SLOW)), 3000),
  ],
  'a request after the close of a handle that had been used': [
    'WIRE-108',
    () => asks(close(story().producer().call('producer.flush', { on: 'p' })), 2000),
  ],
  'a request that waited behind the wait for an assignment': [
    'passes',
    () =>
      stopped(member().served('c', 'SyncGroup', { until: 5000 }))
        .wait(5000)
        .served('c', 'LeaveGroup'),
  ],
  'a join after the close': ['WIRE-108', () => stopped(member()).wait(2000).served('c', 'JoinGroup')],

  'a timer of a producer that opened at the second attempt': ['passes', () => reopened('producer.open').end(TIMER)],
  'a timer of an admin that opened at the second attempt': ['passes', () => reopened('admin.open').end(TIMER)],
  'a timer of a consumer that opened at the second attempt': [
    'passes',
    () => reopened('consumer.open', { topics: 't' }).end(TIMER),
  ],
  'a timer of a share member that opened at the second attempt': [
    'passes',
    () => reopened('share.open', { topics: 't' }).end(TIMER),
  ],
  'several timers that are left': [
    'LIFE-103',
    () => closedProducer().end({ active: [timer('Timeout'), timer('Immediate'), timer('Timeout')] }),
  ],
  'a timer beside a connection that the kernel shows': ['LIFE-103', () => keeping(closedProducer(), 1).end(TIMER)],
  'a connection that only the adapter reports': [
    'LIFE-103',
    () => closedProducer().end({ active: [{ kind: 'connection', name: 'TCP' }] }),
  ],
  'a connection that one of two processes keeps': [
    'LIFE-103',
    () =>
      keeping(twoProcesses(), 0).also((tale) =>
        tale.add('harness', 'connections', { process: 'app', since: tale.time, connections: 1 }),
      ),
  ],
  'a timer in the main process, whose handle is open, beside a process that closed its own': [
    'passes',
    () =>
      inProcess(story().producer().producer({ as: 'q' }), 'q')
        .call('close', { on: 'q' })
        .end(TIMER),
  ],
};
