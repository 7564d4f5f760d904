import { ERROR, story } from '../story.ts';

const PANIC = { code: 2, signal: null, killed: false, stderr: 'panic: runtime error' };

export default {
  'HARNESS-001': [
    (bad) =>
      bad ? story().producer().add('harness', 'trouble', { message: 'passed its deadline' }) : story().producer(),
    // A quiet exit is not a crash.
    (bad) =>
      story()
        .producer()
        .end(bad ? { early: true, exit: { code: 0, signal: null, killed: false } } : {}),
    (bad) =>
      story()
        .producer()
        .end({ exit: { orphans: bad } }),
    // A hang across a stall is nobody's fault.
    (bad) =>
      bad
        ? story()
            .producer()
            .call('producer.flush', { on: 'p' }, { silent: true })
            .hang()
            .pulse({ lag: 5000 })
            .end({ early: true })
        : story().producer().pulse({ lag: 5000 }),
    // Only a client's failure may end a run early.
    (bad) => story().producer().end({ early: bad }),
  ],
  'CAP-001': [
    (bad) => story({ capabilities: ['producer'], offered: bad ? [] : ['producer'] }).producer(),
    (bad) => story({ capabilities: ['producer'], offered: bad ? ['producer', 'tls'] : ['producer'] }).producer(),
    (bad) =>
      bad
        ? story()
            .call('producer.open', { as: 'p' }, { silent: true })
            .event('refused', { id: 'c2', reason: 'no' })
            .end({ early: true })
        : story().producer(),
  ],
  'PROTO-001': [
    (bad) => story({ protocol: bad ? 2 : 1 }).producer(),
    (bad) => (bad ? story().producer().complete('c2') : story().producer()),
    (bad) => (bad ? story().producer().terminal('unheard-of') : story().producer()),
  ],
  'PROTO-002': (bad) =>
    bad ? story().producer().send('a').store('a').store('invented') : story().producer().send('a').store('a'),
  'CLIENT-001': [
    (bad) =>
      story()
        .producer()
        .send('a', { terminal: 'possibly_sent' }, {}, { may_fail: bad ? 'timeout' : 'other' }),
    (bad) =>
      story()
        .call('consumer.open', { as: 'c', topics: 't' }, { expect: { may_fail: bad ? 'timeout' : 'any' } })
        .event('error', { handle: 'c', error: ERROR }),
  ],
  'CLIENT-101': [
    (bad) =>
      bad
        ? story().producer().call('producer.flush', { on: 'p' }, { silent: true }).hang().end({ early: true })
        : story().producer().call('producer.flush', { on: 'p' }),
    (bad) =>
      bad
        ? story().producer().send('a', null).hang(['a']).end({ early: true })
        : story().producer().send('a').store('a'),
  ],
  'CLIENT-103': (bad) => {
    const tale = story().producer();
    const since = tale.time;
    return tale.wait(4000).end({ early: bad, pulse: { since, ping: bad ? null : 1, cpu: bad ? 3900 : 100 } });
  },
  'CLIENT-102': [
    (bad) => (bad ? story().producer().event('crashed', { message: 'boom' }).end({ early: true }) : story().producer()),
    (bad) =>
      story()
        .producer()
        .end(bad ? { early: true, exit: PANIC } : {}),
    (bad) =>
      story()
        .producer()
        .end(bad ? { early: true, exit: { signal: 'SIGSEGV', killed: false } } : {}),
  ],
};
