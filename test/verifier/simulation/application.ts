// An application whose client is followed in time: what it asks the broker, and when. The other simulation has no clock, and
// is about the order of records. Here the dice choose the settings and the pauses, within what a correct client may do.
import { RequestTally } from '../../../src/environment/requests/tally.ts';
import { random } from '../../support/random.ts';
import { ask, commits } from '../stories/application.ts';
import { assign, at } from '../stories/consumer.ts';
import { keeping, release, settled, stopped, story } from '../stories/watch.ts';
import { ANY } from '../story.ts';

const PRODUCE = { api: 'Produce', client_id: 'p' };

/** Each defect, and the contract that it must break. */
export const DEFECTS = {
  'weakens its acks': 'WIRE-101',
  'ignores its fetch limit': 'WIRE-101',
  'stops its heartbeats': 'WIRE-102',
  'joins again for no reason': 'WIRE-103',
  'retries at once': 'WIRE-104',
  'asks for metadata in a loop': 'WIRE-105',
  'never looks for the new leader': 'WIRE-106',
  'ignores a throttle': 'WIRE-107',
  'refreshes its metadata after its close': 'WIRE-108',
  'lets its logins expire': 'SEC-102',
  'keeps its connections': 'LIFE-103',
  spins: 'CLIENT-103',
  'polls with no pause': 'CLIENT-104',
  'calls a refusal a timeout': 'CLIENT-105',
  'passes over a record whose handler threw': 'CONS-106',
  'commits as no member': 'CONS-107',
  'gives partitions up before its commit': 'CONS-108',
  'tells the position of its next fetch': 'CONS-109',
  'keeps every partition for the leader': 'CONS-110',
};

class Application {
  tally = new RequestTally();
  /** The members that are sending heartbeats. */
  beating = new Set();

  constructor(seed, defect) {
    this.dice = random(seed);
    this.has = (name) => name === defect;
    this.tale = story('errors.codes', 'throttle.waits', 'sasl.renews_logins');
    // Requests go through the real tally, so that the verifier gets them folded as it would in a run.
    this.tale.served = (client, api, fields = {}) => {
      this.tally.add({
        client,
        broker: 1,
        api,
        at: this.tale.time,
        until: this.tale.time + this.dice.below(3),
        ...fields,
      });
      return this.tale;
    };
  }

  between(least, most) {
    return least + this.dice.below(most - least + 1);
  }

  /** Lets time pass, in which members send heartbeats and the harness takes the pulse. */
  pass(time, cpu = 0.05) {
    for (let left = time; left > 0; left -= 1000) {
      const since = this.tale.time;
      for (let slice = 0; slice < Math.min(left, 1000); slice += 200) {
        this.tale.wait(Math.min(200, left - slice));
        for (const name of this.beating) this.tale.served(name, 'Heartbeat');
      }
      this.tale.pulse({ since, cpu: Math.round(cpu * (this.tale.time - since)) });
    }
  }

  produce() {
    const { tale, dice } = this;
    const backoff = this.between(400, 900);
    const asked = { acks: this.has('weakens its acks') ? 1 : -1 };
    tale.producer({ retry_backoff: backoff }).send('retried', null, { partition: 1 });
    for (let refusals = this.between(8, 12); refusals > 0; refusals--) {
      tale.served('p', 'Produce', { asked, errors: [6] });
      for (let count = this.has('asks for metadata in a loop') ? 300 : 1; count > 0; count--)
        if (!this.has('never looks for the new leader')) tale.served('p', 'Metadata');
      this.pass(this.has('retries at once') ? 2 : Math.round((backoff * this.between(80, 108)) / 100));
    }
    tale.served('p', 'Produce', { asked }).terminal('retried').store('retried', { partition: 1 });

    const kind = this.has('calls a refusal a timeout') ? 'timeout' : 'too_large';
    tale.send('large', null, {}, ANY).served('p', 'Produce', { asked, errors: [dice.pick([10, 18])] });
    tale.terminal('large', { terminal: 'possibly_sent', error: { kind, message: 'refused' } });
  }

  /** A client that doesn't renew its login is cut off at the end of each session, and connects again. */
  outlastSessions() {
    const { tale } = this;
    tale.call('client.open', { as: 'brief', connect_with: 'short_sessions' }).producer({ as: 'b', client: 'brief' });
    const start = tale.time;
    while (tale.time - start < 10_000) {
      const renewed = !this.has('lets its logins expire') && tale.time - start > 3200;
      tale.served('b', 'Metadata', { login: { user: 'testlab', renewed } });
      this.pass(this.between(100, 400));
    }
    tale.call('close', { on: 'b' }).call('close', { on: 'brief' });
  }

  /** Faults excuse much that the other contracts are about, so a run has this part or the member's. */
  meetThrottle() {
    const { tale } = this;
    const time = this.between(500, 3000);
    tale.arm({ api: 'Produce', fault: 'throttle', time }).send('throttled', null).request(PRODUCE).reply();
    tale.terminal('throttled').store('throttled').release().send('next', null);
    this.pass(this.has('ignores a throttle') ? 5 : time);
    tale
      .request({ ...PRODUCE, isHit: false })
      .reply()
      .terminal('next')
      .store('next');
  }

  join(name, options) {
    this.tale.consumer({ as: name, ...options });
    this.beating.add(name);
    const asked = { session_timeout: options.session_timeout, assignors: [options.assignor] };
    for (const each of this.beating) this.tale.served(each, 'JoinGroup', { asked });
  }

  consume() {
    const { tale, dice } = this;
    const options = {
      session_timeout: this.between(3000, 8000),
      fetch_max_bytes: this.between(1, 5000),
      assignor: dice.pick(['range', 'roundrobin', 'sticky']),
    };
    this.join('c', { ...options, commit_on_revoke: true });
    settled(assign(tale, 'c', 0, 1));
    tale.served('c', 'Fetch', {
      asked: { max_bytes: options.fetch_max_bytes + (this.has('ignores its fetch limit') ? 1 : 0) },
    });
    if (this.has('stops its heartbeats')) this.beating.delete('c');
    this.pass(options.session_timeout + this.between(500, 3000), this.has('polls with no pause') ? 0.9 : 0.05);
    this.beating.add('c');
    if (this.has('joins again for no reason')) tale.served('c', 'JoinGroup');
    this.pass(400);

    tale
      .call('consumer.hold', { on: 'c', ...at(0), offset: 0 })
      .write('failing')
      .write('second')
      .write('third')
      .deliver('failing');
    this.pass(this.between(0, 1000));
    release(tale, true);
    if (!this.has('passes over a record whose handler threw')) tale.deliver('failing');
    ask(tale.deliver('second'), 'consumer.position', {
      offset: this.has('tells the position of its next fetch') ? '3' : '2',
    });

    this.join('d', options);
    tale.event('revoked', { handle: 'c', partitions: [at(0), at(1)] });
    const shares = this.has('keeps every partition for the leader') ? { c: [], d: [0, 1] } : { c: [1], d: [0] };
    settled(assign(assign(tale, 'c', ...shares.c), 'd', ...shares.d), shares);
    tale.deliver(this.has('gives partitions up before its commit') ? 'second' : 'third', { handle: 'd' });
    this.evict();
    for (const name of ['c', 'd']) stopped(tale, name);
    this.beating.clear();
  }

  /** The handler of `c` outlasts its session, in a client that has no heartbeats in the background. */
  evict() {
    const { tale } = this;
    tale.call('consumer.hold', { on: 'c', ...at(1), offset: 0 });
    assign(tale, 'c', 1).deliver('retried');
    this.beating.delete('c');
    this.pass(9000);
    settled(assign(tale.served('d', 'JoinGroup'), 'd', 0, 1), { d: [0, 1] });
    release(commits(tale, this.has('commits as no member') ? undefined : [25]));
  }

  close() {
    const { tale } = this;
    if (this.has('spins')) {
      for (let second = 0; second < 5; second++)
        tale.wait(1000).pulse({ since: tale.time - 1000, ping: null, cpu: 900 });
      return tale
        .also(() => Object.assign(tale, { requests: this.tally.lines() }))
        .end({ early: true, pulse: { ping: null } });
    }
    tale.call('close', { on: 'p' });
    this.pass(this.has('refreshes its metadata after its close') ? this.between(1600, 2900) : this.between(0, 1000));
    tale.served('p', 'Metadata').requests = this.tally.lines();
    return keeping(tale, this.has('keeps its connections') ? 2 : 0).end({ active: [] });
  }
}

/** The story of one seed, with a defect if one is given. */
export function simulateApplication(seed, defect) {
  const application = new Application(seed, defect);
  application.produce();
  application.outlastSessions();
  if (defect ? application.has('ignores a throttle') : seed % 4 === 0) application.meetThrottle();
  else application.consume();
  return application.close();
}
