import { HELD, hit } from '../stories/disturbances.ts';
import { FLOWING } from '../stories/faults.ts';
import { member, refusedWith, retrying, story } from '../stories/watch.ts';
import { ANY } from '../story.ts';

const NOT_LEADER = 6;
const NOT_COORDINATOR = 16;
const fails = (kind) => ({ terminal: 'possibly_sent', error: { kind, message: 'no' } });
const promising = () => story('errors.codes').producer();
const denied = (tale) => tale.served('p', 'Produce', { errors: [29] });
const quickly = (tale, fields) => tale.served('p', 'Produce', { count: 6, span: 1, errors: [19], ...fields });
const done = (tale, as = 'a') => tale.terminal(as).store(as);
const pending = (options) => story().producer(options).send('a', null);

/** The adversary answers these requests with an error, `gap` apart. `between` happens after each of them. */
function faking(tale, fault, requests, gap, between = () => {}) {
  tale.arm({ api: 'Produce', fault: 'error', times: 'all', ...fault });
  for (const request of requests)
    between(
      tale
        .wait(gap)
        .request({ api: 'Produce', client_id: 'p', ...request })
        .reply(),
    );
  return tale.release();
}
const times = (count, request = {}) => Array(count).fill(request);
const passing = (api) => (tale) => tale.request({ api, client_id: 'p', isHit: false }).reply();
const misled = (tale, between) =>
  done(faking(tale, { code: NOT_LEADER }, times(5), 600, between).served('p', 'Produce'));
const committing = () => member({ auto_commit: 100 });
const notMe = (tale) => tale.served('c', 'OffsetCommit', { count: 5, span: 3000, errors: [NOT_COORDINATOR] });
const lookUp = (tale) => tale.served('c', 'FindCoordinator');

/** The coordinator says "not me" five times while the proxy shapes its answers. */
const behind = (action, fields, flow) => notMe(committing().shape(action, fields)).heal(flow);
const under = (fault) => notMe(committing().arm({ fault }).request()).release();

/** An automatic commit is denied, and so much later the consumer reports an error of another kind. */
const reportingAfter = (time) =>
  story('errors.codes')
    .call('consumer.open', { as: 'c', topics: 't', auto_commit: 100 }, { expect: ANY })
    .served('c', 'OffsetCommit', { errors: [30] })
    .wait(time)
    .event('error', { handle: 'c', error: { kind: 'network', message: 'no' } });

/** One of two pending sends is refused. If `isRetried`, it is stored before the other times out. */
function timingOutAfter(code, isRetried) {
  const tale = promising().send('a', null).send('b', null, {}, ANY);
  tale.served('p', 'Produce', { errors: [code] }).wait(1);
  if (isRetried) tale.served('p', 'Produce');
  return done(tale).wait(3000).terminal('b', fails('timeout'));
}

export default {
  'an error of another kind, soon after an automatic commit was denied': ['CLIENT-105', () => reportingAfter(4000)],
  'an error of another kind, long after an automatic commit was denied': ['passes', () => reportingAfter(20_000)],
  'a timeout after a batch that was too large was split and stored': ['passes', () => timingOutAfter(10, true)],
  'a timeout after a batch that was too large, and no further request': ['CLIENT-105', () => timingOutAfter(10, false)],
  'a timeout after a denial and a further request': ['CLIENT-105', () => timingOutAfter(29, true)],
  "another producer's lookups don't make up for those of a misled one": [
    'WIRE-106',
    () => misled(pending().producer({ as: 'q' }), (tale) => tale.request({ client_id: 'q', isHit: false }).reply()),
  ],
  'quick attempts beside a send that had already ended': [
    'WIRE-104',
    () => done(quickly(story().producer().send('b').store('b').send('a', null))),
  ],
  'quick attempts before a further send is made': ['WIRE-104', () => done(quickly(pending())).send('b').store('b')],
  'quick attempts beside a send that never ends': ['PROD-002', () => done(quickly(pending().send('b', null)))],
  'quick attempts whose answers also have an error that no retry mends': [
    'passes',
    () => retrying({}, 20, 10, [19, 10]),
  ],
  'quick lookups are no retries of a send': [
    'passes',
    () => done(pending().served('p', 'Metadata', { count: 20, span: 10, errors: [5] })),
  ],
  'quick requests that the adversary refused in one partition only': [
    'passes',
    () => done(faking(pending(), { code: 19, partition: 0 }, times(6), 1)),
  ],
  'quick requests of two producers that the adversary refused': [
    'passes',
    () =>
      done(faking(pending().producer({ as: 'q' }), { code: 19 }, [...times(3), ...times(3, { client_id: 'q' })], 1)),
  ],
  'quick requests that the adversary let pass': [
    'passes',
    () => {
      const tale = hit(pending(), { api: 'Produce', fault: 'error', code: 19 });
      for (let count = 0; count < 6; count++) passing('Produce')(tale);
      return done(tale);
    },
  ],
  'quick requests that the adversary refused for good': [
    'passes',
    () => done(faking(pending(), { code: 10 }, times(6), 1)),
  ],

  'the adversary says "not me" five times, and the client never asks who is': ['WIRE-106', () => misled(pending())],
  'the client asks the adversary who the leader is': ['passes', () => misled(pending(), passing('Metadata'))],
  'the client asks the adversary something else': ['WIRE-106', () => misled(pending(), passing('ApiVersions'))],
  'the client asks the adversary only before and after the refusals': [
    'WIRE-106',
    () => misled(pending().also(passing('Metadata'))).also(passing('Metadata')),
  ],
  'a lookup from before five refusals': ['WIRE-106', () => notMe(lookUp(committing()).wait(100))],
  'a lookup only after five refusals': ['WIRE-106', () => lookUp(notMe(committing()).wait(100))],
  'lookups that are themselves refused': [
    'passes',
    () =>
      faking(
        story().producer().served('p', 'ApiVersions'),
        { api: 'Metadata', code: NOT_LEADER },
        times(5, { api: 'Metadata' }),
        600,
      ),
  ],
  'five refusals in a stream that may lack the lookup': [
    'passes',
    () => notMe(committing()).served('c', 'Fetch', { summarized: true }),
  ],
  'five refusals while answers are lost': ['passes', () => under('drop_reply')],
  'five refusals while requests are lost': ['passes', () => under('drop_request')],
  'five refusals while a fault only closes connections': ['WIRE-106', () => under('disconnect_before_request')],
  'five refusals behind a delay': ['passes', () => behind('network.delay', { by: 100 }, FLOWING)],
  'five refusals behind a narrow link': ['passes', () => behind('network.throttle', { rate: 90 }, FLOWING)],
  'five refusals that come a few bytes at a time': ['WIRE-106', () => behind('network.slice', { size: 3 }, FLOWING)],
  'five refusals behind a black hole': [
    'passes',
    () => behind('network.blackhole', { direction: 'broker_to_client' }, HELD),
  ],

  'a refusal, and a timeout of a send that had ended before it': [
    'passes',
    () => done(denied(promising().send('b', fails('timeout'), {}, ANY).wait(200).send('a', null))),
  ],
  'a refusal, and a timeout of a send that was made after it': [
    'passes',
    () => denied(promising()).wait(200).send('b', fails('timeout'), {}, ANY),
  ],
  'a send that fails along with one that was refused': [
    'passes',
    () =>
      denied(promising().send('a', null, {}, ANY).send('b', null, {}, ANY))
        .terminal('b', fails('other'))
        .terminal('a', fails('authorization')),
  ],
  'another kind of error, while the adversary refuses that API among others': [
    'passes',
    () =>
      refusedWith(
        [29],
        { kind: 'timeout' },
        story('errors.codes')
          .arm({ api: ['Metadata', 'Produce'], fault: 'error', code: 5 })
          .request(),
      ).release(),
  ],
  'another kind of error, under a fault that outlasts another': [
    'passes',
    () => {
      const tale = hit(story('errors.codes'), { as: 'earlier' }).wait(500).arm().request();
      return refusedWith([29], { kind: 'timeout' }, tale).release();
    },
  ],
  'another kind of error, before the adversary is armed': [
    'CLIENT-105',
    () => hit(refusedWith([29], { kind: 'timeout' }).wait(500), {}),
  ],
  'another kind of error for a commit that was refused for two reasons': [
    'CLIENT-105',
    () => {
      const tale = member({}, story('errors.codes'));
      const id = tale.start('consumer.commit', { on: 'c', offsets: { topic: 't', partition: 0, offset: 0 } }, ANY);
      return tale
        .served('c', 'OffsetCommit', { errors: [30, 82] })
        .event('failed', { id, error: { kind: 'other', message: 'no' } });
    },
  ],
};
