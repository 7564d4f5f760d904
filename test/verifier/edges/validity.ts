import { story as faulty } from '../stories/faults.ts';
import { ERROR, story } from '../story.ts';

const producer = () => story().producer();
const closed = () => producer().call('close', { on: 'p' });
const silent = () => story().without(({ kind }) => kind === 'event');
const quits = (tale, exit) => tale.end({ early: true, exit: { killed: false, signal: null, ...exit } });
const operation = (more) => ({
  step: null,
  operation: { id: 'topic_create.1', name: 'topic_create', outcome: 'failed', duration: 1, ...more },
});
const again = (kind) => (tale) => {
  const { seq, at, source, ...fields } = tale.history.find((line) => line.kind === kind);
  tale.add(source, kind, fields);
};
const loading = (version, installed) => {
  const tale = Object.assign(producer(), { package: installed && { name: 'k', version: installed } });
  tale.history[2].event.result.client = version && { name: 'k', version };
  return tale;
};
/** A flush that outlives a bound of this many milliseconds, with these pulses in the middle of it. */
function hung(pulses, bound = 30_000) {
  const tale = producer().call('producer.flush', { on: 'p', within: bound }, { silent: true });
  const since = tale.time;
  for (const pulse of pulses) tale.pulse(pulse);
  tale.time = since + bound;
  return tale.add('harness', 'overdue', { id: tale.last, operations: [], since }).end({ early: true });
}
/** A call hangs, and each of these pulses covers the next 4 s, with no answer to its ping unless it says so. */
function unanswered(pulses, tale = producer().call('producer.flush', { on: 'p' }, { silent: true })) {
  const began = tale.time;
  for (const pulse of pulses) {
    const since = tale.time;
    tale.wait(4000).pulse({ since, ping: null, ...pulse });
  }
  tale.time = began + 30_000;
  tale.add('harness', 'overdue', { id: tale.last, operations: [], since: began });
  return tale.end({ early: true, pulse: { since: tale.time, ping: null, ...pulses.at(-1), cpu: 0 } });
}
const failing = (tale) => tale.call('producer.flush', { on: 'p' }, { error: ERROR });
const many = (count) => (tale) => {
  for (let index = 0; index < count; index++) tale.store(`invented${index}`);
};

/** A flush fails with this kind of error, while the broker spends `span` milliseconds on one request. */
function failsBehind(api, span, kind = 'timeout') {
  const tale = producer();
  const id = tale.start('producer.flush', { on: 'p' });
  return tale.served('p', api, { span }).event('failed', { id, error: { ...ERROR, kind } });
}

const timesOut = (tale) => tale.call('producer.flush', { on: 'p' }, { error: { ...ERROR, kind: 'timeout' } });

export default {
  'a timeout while the broker is slow over a request': ['HARNESS-001', () => failsBehind('Produce', 2500)],
  'a timeout while the broker is prompt': ['CLIENT-001 LIFE-003', () => failsBehind('Produce', 1500)],
  'a timeout while the broker holds a fetch': ['CLIENT-001 LIFE-003', () => failsBehind('Fetch', 2500)],
  'another error while the broker is slow': ['CLIENT-001 LIFE-003', () => failsBehind('Produce', 2500, 'other')],
  'a breach of the protocol': ['PROTO-001', () => producer().add('harness', 'breach', { message: 'wrote no JSON' })],
  'an answer to no command': ['PROTO-001', () => producer().complete('c9')],
  "another command's result": [
    'PROTO-001',
    () => producer().call('producer.cancel', { on: 'p', operation: 'a' }, { result: {} }),
  ],
  'a terminal before its admission': [
    'PROTO-001',
    () => producer().call('producer.send', { on: 'p', as: 'a', topic: 't' }).terminal('a'),
  ],
  "a consumer's event on other handles": [
    'PROTO-001',
    () =>
      ['p', 'k', 'a', 'nobody'].reduce(
        (tale, handle) => tale.event('stopped', { handle }),
        producer().call('client.open', { as: 'k' }).call('admin.open', { as: 'a' }),
      ),
  ],
  'operations of the environment that failed': [
    'HARNESS-001',
    () =>
      producer()
        .add('environment', 'operation', operation())
        .add('environment', 'operation', operation({ detail: 'no leader' })),
  ],
  'a second start': ['HARNESS-001', () => producer().also(again('started'))],
  'a step that ends twice': ['HARNESS-001', () => story().control('rest', { for: 1 }).also(again('control'))],
  'a step that is skipped twice': [
    'HARNESS-001',
    () => producer().add('harness', 'skipped', { step: '1' }).also(again('skipped')),
  ],
  'a second exit': [
    'HARNESS-001',
    () => producer().add('harness', 'exit', { code: 0, signal: null, killed: false, orphans: false, stderr: '' }),
  ],
  'a command that is issued twice': ['HARNESS-001', () => story().also(again('command'))],
  'a command on a handle that was never opened': ['HARNESS-001', () => story().call('close', { on: 'p' })],
  'an overdue command that was never issued': [
    'HARNESS-001',
    () => producer().add('harness', 'overdue', { id: 'c9', operations: [], since: 0 }),
  ],
  'a line that is missing': [
    'HARNESS-001',
    () =>
      producer()
        .pulse()
        .pulse()
        .end()
        .also(({ history }) => history.splice(5, 1)),
  ],
  'no first line': ['HARNESS-001', () => producer().without(({ kind }) => kind === 'started')],
  'no last line': [
    'HARNESS-001',
    () =>
      producer()
        .end()
        .without(({ kind }) => kind === 'ended'),
  ],
  'a line after the last': ['HARNESS-001', () => producer().end().pulse()],
  'no lines': [
    'HARNESS-001',
    () =>
      producer()
        .end()
        .without(() => true),
  ],
  'an observation that is missing': [
    'HARNESS-001',
    () =>
      producer()
        .end()
        .also(({ observations }) => observations.pop()),
  ],
  'a state too many': ['HARNESS-001', () => producer().end().state({ kind: 'topics', topics: [] })],
  'two records at one offset': ['HARNESS-001', () => story().write('a').store('b', { offset: '0' })],
  'a record where a marker is': ['HARNESS-001', () => producer().marker('commit').store('b', { offset: '0' })],

  'the installed version of the client': ['passes', () => loading('1.0.0', '1.0.0')],
  'another version of the client': ['CAP-001', () => loading('2.0.0', '1.0.0')],
  'no word of the version': ['passes', () => loading(undefined, '1.0.0')],
  'a version where none was installed': ['passes', () => loading('1.0.0', undefined)],
  'several capabilities that differ': [
    'CAP-001',
    () => story({ capabilities: ['a', 'b'], offered: ['c', 'd'] }).producer(),
  ],
  'a refusal of no command': ['CAP-001', () => producer().event('refused', { id: 'c9', reason: 'no' })],

  'no exit': [
    'HARNESS-001',
    () =>
      producer()
        .end()
        .without(({ kind }) => kind === 'exit'),
  ],
  'no hello': [
    'HARNESS-001',
    () =>
      story()
        .without(({ kind }) => kind !== 'started')
        .producer(),
  ],
  'silence after hello': ['HARNESS-001', () => silent().end({ early: true })],
  'silence that made trouble': [
    'HARNESS-001',
    () => silent().add('harness', 'trouble', { message: 'passed its deadline' }).end({ early: true }),
  ],
  'a breach in place of hello': [
    'PROTO-001',
    () => silent().add('harness', 'breach', { message: 'wrote no JSON' }).end({ early: true }),
  ],
  'a stray in place of hello': ['PROTO-001', () => silent().complete('c9').end({ early: true })],
  'a breach and a stray in place of hello': [
    'PROTO-001',
    () => silent().add('harness', 'breach', { message: 'wrote no JSON' }).complete('c9').end({ early: true }),
  ],
  'an exit before hello': ['HARNESS-001', () => quits(silent(), { code: 127, stderr: 'not found' })],
  'a hello that fails': [
    'HARNESS-001',
    () => silent().event('failed', { id: 'c1', error: ERROR }).end({ early: true }),
  ],
  'a crash before any client': ['HARNESS-001', () => story().event('crashed', { message: 'boom' }).producer()],
  'a crash after the last close': ['LIFE-103', () => closed().event('crashed', { message: 'boom' })],
  'a crash with one handle still open': [
    'CLIENT-102',
    () => closed().producer({ as: 'q' }).event('crashed', { message: 'boom' }).end({ early: true }),
  ],
  'a fatal signal after the last close': ['HARNESS-001', () => quits(closed(), { signal: 'SIGSEGV' })],
  ...Object.fromEntries(
    ['SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'].map((signal) => [
      `${signal} with a client open`,
      ['CLIENT-102', () => quits(producer(), { signal })],
    ]),
  ),
  'a kill from outside, whatever was last said': [
    'HARNESS-001',
    () => quits(producer(), { signal: 'SIGKILL', stderr: 'panic: recovered' }),
  ],
  "a fatal signal of the harness's own": ['HARNESS-001', () => quits(producer(), { signal: 'SIGABRT', killed: true })],
  "a panic's words and a good status": [
    'HARNESS-001',
    () => quits(producer(), { code: 0, stderr: 'panic: recovered' }),
  ],
  'a bad status and no panic': ['HARNESS-001', () => quits(producer(), { code: 1, stderr: 'giving up' })],
  'a bad status after finish': ['HARNESS-001', () => producer().end({ exit: { code: 3 } })],
  'no exit after finish': [
    'HARNESS-001',
    () => producer().end({ exit: { code: null, signal: 'SIGKILL', killed: true } }),
  ],
  'a finish that hangs': [
    'CLIENT-101',
    () =>
      producer()
        .also((tale) => Object.assign(tale, { last: tale.issue({ command: 'finish' }) }))
        .hang()
        .end({ early: true }),
  ],

  'a hang beside pauses that are just short of stalls': [
    'CLIENT-101',
    () => hung([{ lag: 2000, probe: 2000, ping: 2000 }]),
  ],
  'a hang across a stall of the machine': ['HARNESS-001', () => hung([{}, { lag: 2001 }])],
  'a hang beside a slow broker': ['HARNESS-001', () => hung([{ probe: 2001 }])],
  'a hang beside a silent broker': ['HARNESS-001', () => hung([{ probe: null }])],
  'a hang in a slow adapter': ['HARNESS-001', () => hung([{ ping: 2001 }])],
  'a hang in a silent adapter': ['HARNESS-001', () => hung([{ ping: null }])],
  'a spin': ['CLIENT-103 CLIENT-101', () => unanswered([{ cpu: 3000 }])],
  'a spin that gets a small share of a busy machine': [
    'CLIENT-103 CLIENT-101',
    () => unanswered([{ ping: 1, cpu: 10 }, { cpu: 1000 }, { cpu: 1000 }, { cpu: 1000 }]),
  ],
  'a silent adapter that uses too little CPU time for a spin': [
    'HARNESS-001',
    () => unanswered([{ ping: 1, cpu: 3000 }, { cpu: 2999 }]),
  ],
  'a silent adapter whose CPU time is not known': ['HARNESS-001', () => unanswered([{}, {}])],
  'a busy adapter that answers a ping again': ['HARNESS-001', () => unanswered([{ cpu: 4000 }, { ping: 1, cpu: 10 }])],
  'CPU time that was used before the last event': [
    'HARNESS-001',
    () => unanswered([{ since: 0, cpu: 4000 }, { cpu: 10 }]),
  ],
  'a spin across a stall of the machine': ['HARNESS-001', () => unanswered([{ cpu: 4000 }, { cpu: 100, lag: 2001 }])],
  'a spin with no handle open': [
    'HARNESS-001',
    () =>
      unanswered(
        [{ cpu: 4000 }],
        story().also((tale) => {
          tale.last = tale.issue({ command: 'finish' });
        }),
      ),
  ],
  'a pause of a quarter of a short bound': ['CLIENT-101', () => hung([{ lag: 250 }], 1000)],
  'a pause of more than a quarter of a short bound': ['HARNESS-001', () => hung([{ lag: 251 }], 1000)],
  'a hang that no pulse covers': ['HARNESS-001', () => hung([]).without(({ kind }) => kind === 'pulse')],
  'a failure after a stall': ['CLIENT-001 LIFE-003', () => failing(producer().pulse({ lag: 5000 }))],
  'a failure before a stall': ['CLIENT-001 LIFE-003', () => failing(producer()).wait(-1).pulse().pulse({ lag: 5000 })],
  'a quick failure beside a short pause': ['CLIENT-001 LIFE-003', () => failing(producer()).pulse({ lag: 1000 })],
  'many sends that hang': [
    'CLIENT-101',
    () =>
      producer()
        .call('producer.send', { on: 'p', as: 'a', topic: 't', count: 7 }, { silent: true })
        .hang([...'1234567'].map((number) => `a${number}`))
        .end({ early: true }),
  ],

  'as many violations as are listed': ['PROTO-002', () => producer().also(many(25))],
  'more violations than are listed': ['PROTO-002', () => producer().also(many(27))],
  'many violations in a run that turns out invalid': [
    'HARNESS-001',
    () =>
      producer()
        .also(many(26))
        .end()
        .without(({ kind }) => kind === 'operation'),
  ],
  'a very long message': [
    'HARNESS-001',
    () => producer().add('harness', 'trouble', { message: `${' '.repeat(1997)}cut here` }),
  ],

  'a timeout after the broker was slow': [
    'CLIENT-001 LIFE-003',
    () => timesOut(producer().served('p', 'Produce', { span: 2500 }).wait(100)),
  ],
  'a timeout before the broker is slow': [
    'CLIENT-001 LIFE-003',
    () => timesOut(producer()).wait(100).served('p', 'Produce', { span: 2500 }),
  ],
  'a timeout while the broker is prompt, late in the run': [
    'CLIENT-001 LIFE-003',
    () => timesOut(producer().wait(5000).served('p', 'Produce', { until: 5500 })),
  ],
  'a timeout while the broker is slow, in a scenario that stops one': [
    'CLIENT-001 LIFE-003',
    () => timesOut(faulty().producer().stop({ node: 1 }).restore().served('p', 'Produce', { until: 2500 })),
  ],
};
