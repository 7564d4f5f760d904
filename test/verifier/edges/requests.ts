import { redirected } from '../stories/cluster.ts';
import { at } from '../stories/consumer.ts';
import { HELD, hit, shaped } from '../stories/disturbances.ts';
import { FLOWING } from '../stories/faults.ts';
import { holding as acquired, decide, PLACE } from '../stories/share.ts';
import { fetching, idling, joining, member, pipelining, story, throttled } from '../stories/watch.ts';
import { ANY, ERROR, FAILS, SLOW } from '../story.ts';

const PRODUCE = { api: 'Produce', client_id: 'p' };
const PASSES = { ...PRODUCE, isHit: false };
function withOptions(tale, native) {
  for (const { command } of tale.history) if (command?.native) command.native = native;
  return tale;
}
const allAcks = () =>
  story()
    .producer({ acks: 1 })
    .served('p', 'Produce', { asked: { acks: -1 } });
const ranged = () => joining({ assignor: 'roundrobin' }, { assignors: ['range'] });

/** Stores one batch for each list of sizes. Each size is that of a record's value. */
function batched(options, ...batches) {
  const tale = story().producer({ batch_size: 100, ...options });
  for (const sizes of batches) {
    const base_offset = tale.nextOffset();
    for (const size of sizes) {
      const name = `s${tale.nextOffset()}`;
      const value = name.padEnd(size, '.');
      tale.send(name, {}, { value }).store(value, { batch: { base_offset, codec: options.compression ?? 'none' } });
    }
  }
  return tale;
}
const TOO_LARGE = [200, 200, 200];

/** A producer may have one request in flight. The adversary stalls its first, and `more` tells what follows. */
const limited = (more, options) =>
  story()
    .producer({ max_in_flight: 1, ...options })
    .arm({ api: 'Produce' })
    .request(PRODUCE)
    .also(more)
    .release();

/** A producer that promises to wait is throttled for two seconds over the send `a`. */
const throttling = () =>
  story('throttle.waits')
    .producer()
    .arm({ api: 'Produce', fault: 'throttle', time: 2000 })
    .send('a', null)
    .request(PRODUCE);
const done = (tale, as) => tale.terminal(as).store(as);

const storm = (tale, handle, api, fields) => tale.served(handle, api, { count: 900, span: 1000, ...fields });
const burst = (tale) => tale.served('c', 'FindCoordinator', { count: 400, span: 500 });
const sharing = (tale) => tale.call('share.open', { as: 's', topics: 't' });
const refusingShares = (fault) => hit(sharing(story()), { api: 'ShareFetch', fault: 'error', code: 56, ...fault });

/** An admin looks offsets up, and `during` happens before that call fails. */
function listing(during, tale = story().call('admin.open', { as: 'a' })) {
  const id = tale.start('admin.list_offsets', { on: 'a', partitions: at(0), at: 'latest' }, ANY);
  return during(tale).event('failed', { id, error: ERROR });
}

/** The adversary tells this handle once to join again. */
const told = (tale, client_id = 'c') =>
  tale.arm({ api: 'SyncGroup', fault: 'error', code: 27 }).request({ api: 'SyncGroup', client_id }).reply().release();
const joins = (tale, api = 'JoinGroup') => tale.served('c', api, { count: 900, until: tale.time + 1000 });
const narrowed = (tale = story(), versions = { Produce: 7 }) =>
  tale.arm({ api: 'ApiVersions', fault: 'narrow_versions', versions }).request({ api: 'ApiVersions', client_id: 'p' });
const unmeasured = (tale) => tale.add('harness', 'unmeasured', {});

export default {
  'all acks, as an option says in words': ['passes', () => withOptions(allAcks(), { acks: 'all' })],
  'all acks, as an option says by number': ['passes', () => withOptions(allAcks(), { linger: 5, acks: -1 })],
  'all acks, where an option only has the same digit': ['WIRE-101', () => withOptions(allAcks(), { retries: 1 })],
  'another assignor, as an option says': ['passes', () => withOptions(ranged(), { strategy: 'range,sticky' })],
  'another assignor, where an option is about something else': ['WIRE-101', () => withOptions(ranged(), { linger: 5 })],
  'an assignor that is spelt with a hyphen': [
    'passes',
    () => joining({ assignor: 'roundrobin' }, { assignors: ['round-robin'] }),
  ],
  'a join with no assignor': ['WIRE-101', () => joining({ assignor: 'roundrobin' }, { assignors: [] })],
  'a share fetch that waits for longer than it may': [
    'WIRE-101',
    () => acquired({ fetch_max_wait: 100 }).served('m', 'ShareFetch', { asked: { max_wait: 101 } }),
  ],
  'a fetch below the limit for a partition': [
    'passes',
    () => fetching({ partition_max_bytes: 9 }, { partition_max_bytes: 8 }),
  ],
  'a commit by a member that commits as it gives partitions up': [
    'passes',
    () => member({ commit_on_revoke: true }).served('c', 'OffsetCommit'),
  ],
  'a commit by a member that was only told to pause': [
    'WIRE-101',
    () =>
      member()
        .call('consumer.pause', { on: 'c', partitions: at(0) })
        .served('c', 'OffsetCommit'),
  ],
  'a commit that nobody asked for, after a fetch that was refused otherwise': [
    'WIRE-101',
    () =>
      member()
        .served('c', 'Fetch', { errors: [6] })
        .served('c', 'OffsetCommit'),
  ],
  'a commit that nobody asked for, after the adversary called a position out of range': [
    'passes',
    () => hit(member(), { api: 'Fetch', fault: 'error', code: 1 }).served('c', 'OffsetCommit'),
  ],
  "a commit that nobody asked for, with the subject's own options": [
    'passes',
    () => withOptions(member().served('c', 'OffsetCommit'), { 'enable.auto.commit': true }),
  ],
  'a rejection that is only staged need not have been sent': [
    'passes',
    () => decide(acquired(), 'reject', { commit: false }).served('m', 'ShareFetch'),
  ],
  'a rejection that failed need not have been sent': [
    'passes',
    () => decide(acquired(), 'reject', FAILS).served('m', 'ShareFetch'),
  ],
  'a rejection that failed for its partition need not have been sent': [
    'passes',
    () =>
      decide(acquired(), 'reject', { expect: ANY, partitions: [{ ...PLACE, error: ERROR }] }).served('m', 'ShareFetch'),
  ],
  'a rejection in a stream that may lack it': [
    'passes',
    () => decide(acquired(), 'reject').served('m', 'ShareAcknowledge', { unparsed: 30 }),
  ],
  'an acceptance rejects nothing': ['passes', () => decide(acquired(), 'accept').served('m', 'ShareAcknowledge')],
  'a rejection that goes with a later fetch': [
    'passes',
    () =>
      decide(acquired().served('m', 'ShareFetch'), 'reject').served('m', 'ShareFetch', {
        asked: { rejected: ['0@0'] },
      }),
  ],
  'a rejection that no request before or after it has': [
    'WIRE-101',
    () =>
      decide(acquired().served('m', 'ShareFetch').served('m', 'ShareAcknowledge'), 'reject').served('m', 'ShareFetch'),
  ],

  'several batches that are each within the limit': ['passes', () => batched({}, [90, 90, 90], [90, 90, 90], [90, 90])],
  'a batch that is too large, after one that is not': ['WIRE-101', () => batched({}, [90], TOO_LARGE)],
  'a batch whose two large records come last': ['passes', () => batched({}, [10, 10, 500, 500])],
  'a large batch that is compressed': ['passes', () => batched({ compression: 'gzip' }, TOO_LARGE)],
  "a large batch, with the subject's own options": [
    'passes',
    () => withOptions(batched({}, TOO_LARGE), { batch: 9000 }),
  ],
  'a large batch of a producer with no limit, beside one that has one': [
    'passes',
    () => batched({ batch_size: undefined }, TOO_LARGE).producer({ as: 'q', batch_size: 100 }).write('w'),
  ],

  'a second request once the first was answered': ['passes', () => limited((tale) => tale.reply().request(PASSES))],
  'a second request before the first was answered': [
    'WIRE-101',
    () =>
      limited((tale) =>
        tale
          .request(PASSES)
          .reply(tale.lastRequest - 2)
          .request(PASSES),
      ),
  ],
  'a second request on another connection': [
    'passes',
    () => limited((tale) => tale.request({ ...PASSES, connection: 2 })),
  ],
  'a second request of another kind': ['passes', () => limited((tale) => tale.request({ ...PASSES, api: 'Metadata' }))],
  "a second request that is another producer's": [
    'passes',
    () => limited((tale) => tale.request({ ...PASSES, client_id: 'q' })),
  ],
  'a second request of a producer that waits for no answers': [
    'passes',
    () => limited((tale) => tale.request(PASSES), { acks: 0 }),
  ],
  'a second request after half of a short request timeout': [
    'passes',
    () => limited((tale) => tale.wait(600).request(PASSES), { request_timeout: 1000 }),
  ],
  'a second request within half of a long request timeout': [
    'WIRE-101',
    () => limited((tale) => tale.wait(4000).request(PASSES), { request_timeout: 10_000 }),
  ],
  'many requests in flight, with no limit': ['passes', () => pipelining(undefined, 3)],
  "too many requests in flight, with the subject's own options": [
    'passes',
    () => withOptions(pipelining(1, 3), { n: 5 }),
  ],

  'a wait of half the throttle': ['passes', () => throttled(1000)],
  'a wait of under half the throttle, late in the run': [
    'WIRE-107',
    () => throttled(900, story('throttle.waits').wait(5000)),
  ],
  'a request for a send that was made before the throttle came': [
    'passes',
    () => done(done(throttling(), 'a').send('b', null).reply().request(PASSES).release(), 'b'),
  ],
  'a request that may be for a send which was still pending': [
    'passes',
    () => done(done(throttling().reply().send('b', null).request(PASSES).release(), 'a'), 'b'),
  ],
  'a throttle that never reached the client': [
    'passes',
    () => done(done(throttling(), 'a').send('b', null).request(PASSES).release(), 'b'),
  ],
  'no wait under a throttle, and a further send later': ['WIRE-107', () => throttled(10).send('c').store('c')],

  'a burst that had queued behind a black hole': [
    'passes',
    () => burst(shaped(member(), 'network.blackhole', {}, 10_000, HELD)),
  ],
  'a burst that had queued at a paused broker': [
    'passes',
    () => burst(member().stop({ node: 1, how: 'pause' }).wait(10_000).restore()),
  ],
  'a burst after a broker that was down': ['WIRE-105', () => burst(member().stop({ node: 1 }).wait(10_000).restore())],
  'a burst after a delay': ['WIRE-105', () => burst(shaped(member(), 'network.delay', { by: 100 }, 10_000))],
  'many fetches for many records': [
    'passes',
    () => member().write('a').write('b').deliver('a').deliver('b').served('c', 'Fetch', { count: 220, span: 1000 }),
  ],
  'one fetch too many for those records': [
    'WIRE-105',
    () => member().write('a').write('b').deliver('a').deliver('b').served('c', 'Fetch', { count: 221, span: 1000 }),
  ],
  'two storms of one kind are named once, and one of another kind again': [
    'WIRE-105',
    () => storm(storm(storm(member(), 'c', 'Fetch'), 'c', 'Fetch'), 'c', 'Metadata'),
  ],
  'a storm of fetches, one of whose partitions is gone': [
    'passes',
    () => storm(member(), 'c', 'Fetch', { errors: [6, 3] }),
  ],
  'a storm of fetches, where a setting asks for one of metadata': [
    'WIRE-105',
    () => storm(member({ metadata_max_age: 10 }), 'c', 'Fetch'),
  ],
  'a storm of metadata that is kept for just long enough': [
    'WIRE-105',
    () => storm(story().producer({ metadata_max_age: 100 }), 'p', 'Metadata'),
  ],
  "an admin's storm of metadata while it looks for leaders": [
    'passes',
    () => listing((tale) => storm(tale, 'a', 'Metadata')),
  ],
  "an admin's storm of another kind while it looks for leaders": [
    'WIRE-105',
    () => listing((tale) => storm(tale, 'a', 'ListOffsets')),
  ],
  "an admin's storm of metadata between two such calls": [
    'WIRE-105',
    () => listing((tale) => tale, storm(listing((tale) => tale).wait(100), 'a', 'Metadata').wait(100)),
  ],
  "an admin's storm of metadata during another call": [
    'WIRE-105',
    () => {
      const tale = story()
        .call('admin.open', { as: 'a' })
        .call('admin.list_topics', { on: 'a' }, { ...SLOW, expect: ANY });
      return storm(tale, 'a', 'Metadata').event('failed', { id: tale.last, error: ERROR });
    },
  ],
  'a storm of share fetches that lose no session': [
    'WIRE-105',
    () => storm(refusingShares(), 's', 'ShareFetch', { errors: [6] }),
  ],
  'a storm of share fetches that are served': ['WIRE-105', () => storm(refusingShares(), 's', 'ShareFetch')],
  'a storm of share sessions after the adversary refused another API': [
    'WIRE-105',
    () => storm(refusingShares({ api: 'Metadata', code: 5 }), 's', 'ShareFetch', { errors: [122] }),
  ],
  'a storm of share sessions after the adversary only stalled a fetch': [
    'WIRE-105',
    () => storm(refusingShares({ fault: 'stall', code: undefined }), 's', 'ShareFetch', { errors: [123] }),
  ],
  'a storm of joins while the adversary tells another member to join': ['WIRE-105', () => told(joins(member()), 'd')],
  'a storm of fetches while the adversary says to join again': ['WIRE-105', () => told(joins(member(), 'Fetch'))],
  'a storm of joins before the adversary says to join again': ['WIRE-105', () => told(joins(member()).wait(1100))],
  'a storm of joins after the adversary has stopped saying so': ['WIRE-105', () => joins(told(member()).wait(100))],

  'a consumer that had fetched from the follower only before it was sent there': [
    'WIRE-109',
    () => redirected(12_000).served('c', 'Fetch', { broker: 2, at: 0, until: 0 }),
  ],
  'a consumer that goes to one of two followers that are named': [
    'passes',
    () => redirected(12_000).served('c', 'Fetch', { redirected: 3 }).served('c', 'Fetch', { broker: 3 }),
  ],
  'a consumer that is sent to a follower for just long enough': ['WIRE-109', () => redirected(10_000)],
  'a consumer that has only just been sent to a follower, late in the run': [
    'passes',
    () => story().consumer().wait(20_000).served('c', 'Fetch', { span: 2000, count: 20, redirected: 2 }),
  ],

  'a version that is too high is named once': [
    'WIRE-110',
    () =>
      narrowed()
        .request({ ...PASSES, version: 8 })
        .request({ ...PASSES, version: 8 })
        .release(),
  ],
  'a version that the client may remember from before the fault': [
    'passes',
    () =>
      narrowed(story().request({ ...PASSES, api: 'ApiVersions', connection: 2 }))
        .request({ ...PASSES, version: 8 })
        .release(),
  ],
  'a version that is too high, after another client had connected': [
    'WIRE-110',
    () =>
      narrowed(story().request({ ...PASSES, client_id: 'q', connection: 2 }))
        .request({ ...PASSES, version: 8 })
        .release(),
  ],
  'a high version of an API that was not narrowed': [
    'passes',
    () =>
      narrowed()
        .request({ ...PASSES, api: 'Metadata', version: 12 })
        .release(),
  ],

  'CPU time for answers that come a few bytes at a time': [
    'passes',
    () => idling(story().producer().shape('network.slice', { size: 3 }), 6, 900).heal(FLOWING),
  ],
  'a process that could not be measured': ['passes', () => unmeasured(story().producer())],
  'a soak whose process could not be measured': [
    'passes',
    () => Object.assign(unmeasured(story().producer()), { soak: { seed: 1, operations: 1000 } }),
  ],
};
