import { ANY, ERROR, Story } from '../story.ts';

export const QUIET = { arrived: 0, forwarded: 0, writes: 0, largest_write: 0, shortest_wait: null, longest_wait: null };
export const FLOWING = {
  arrived: 90,
  forwarded: 90,
  writes: 30,
  largest_write: 3,
  shortest_wait: 100,
  longest_wait: 120,
};
export const DENIED = { kind: 'other', code: 29, message: 'not authorized' };
export const COMMITTED = { kind: 'committed', group: 'group', topic: 't', partition: 0, offset: '0' };
export const FAILED = { terminal: 'possibly_sent' };

class FaultStory extends Story {
  counts = { network_proxy: 0, protocol_adversary: 0 };

  operation(name, outcome = 'ok') {
    const operation = { id: `${name}.${this.history.length}`, name, outcome, duration: 1 };
    return this.add('environment', 'operation', { step: null, operation });
  }

  /** A step that is no command, with what the environment did during it. */
  during(action, fields, work) {
    return this.control(action, fields, { during: (_told, id) => work(id) });
  }

  outage(phase, node) {
    return this.add('environment', 'outage', { ...this.stopped, phase, node });
  }

  stop(target, { successor = 2, as = 'f' } = {}) {
    const { node = 1, role } = target;
    return this.during('broker.stop', { as, ...target }, (step) => {
      this.stopped = { step, fault: as };
      if (role) this.outage('owner', node);
      this.outage('stopped', node);
      if (role) this.outage('successor', successor);
    });
  }

  restore({ node = 1, down = node } = {}) {
    return this.during('broker.start', { fault: this.stopped.fault }, () =>
      this.outage('still_down', down).outage('restored', node).outage('ready', node),
    );
  }

  policy(phase, in_force = [phase !== 'removed']) {
    if (phase !== 'held') this.operation('broker_policy_alter');
    const fact = { fault: 'f', phase, principal: 'user', policy: 'a policy', in_force };
    return this.operation('broker_policy_query').add('environment', 'policy', fact);
  }

  deny(what = { topic: 't', operation: 'write' }) {
    return this.during('policy.deny', { as: 'f', ...what }, () => this.policy('applied'));
  }

  quota(fields) {
    const quota = { as: 'f', direction: 'produce', rate: 1, hold: 0, ...fields };
    return this.during('policy.quota', quota, () => this.policy('applied'));
  }

  remove(held) {
    return this.during('policy.remove', { fault: 'f' }, () => this.policy('held', held).policy('removed'));
  }

  relay(relay, event, fields) {
    if (this.counts[relay] === 0 && event !== 'opened') this.relay(relay, 'opened', { protocol: 1, ports: {} });
    return this.add('environment', 'relay', { relay, event: { event, n: this.counts[relay]++, ...fields } });
  }

  shape(action, { as = 'f', ...fields } = {}) {
    return this.during(action, { as, ...fields }, () => this.relay('network_proxy', 'begun', { fault: as }));
  }

  heal(flow, fault = 'f') {
    const flows = { client_to_broker: QUIET, broker_to_client: { ...QUIET, ...flow } };
    const ended = { fault, duration: 1000, flows };
    return this.during('network.heal', { fault }, () => this.relay('network_proxy', 'ended', ended));
  }

  cut(connections = 1) {
    return this.during('network.cut', {}, () => this.relay('network_proxy', 'cut', { route: 'client', connections }));
  }

  arm(fields, begins = 1) {
    this.armed = fields?.as ?? 'f';
    return this.during('adversary.arm', { as: this.armed, api: 'Metadata', fault: 'stall', ...fields }, () => {
      for (let count = 0; count < begins; count++) this.relay('protocol_adversary', 'begun', { fault: this.armed });
    });
  }

  request({ isHit = true, api = 'Metadata', route = 'client', ...fields } = {}) {
    this.lastRequest = this.counts.protocol_adversary;
    const request = { route, connection: 1, api, version: 9, correlation_id: 1, size: 20, ...fields };
    const fault = this.armed ?? 'f';
    this.relay('protocol_adversary', 'request', { ...request, fault: isHit ? fault : undefined });
    return isHit ? this.relay('protocol_adversary', 'hit', { fault, request: this.lastRequest }) : this;
  }

  reply(request = this.lastRequest) {
    return this.relay('protocol_adversary', 'reply', { request, size: 20 });
  }

  release() {
    const fault = this.armed ?? 'f';
    const ended = { fault, duration: 1 };
    return this.during('adversary.release', { fault }, () => this.relay('protocol_adversary', 'ended', ended));
  }

  end({ relays = 'ok', ...ending } = {}) {
    for (const [relay, count] of Object.entries(this.counts))
      if (count > 0) this.relay(relay, 'stopped').operation(relay, relays);
    return super.end(ending);
  }

  /** A send that is acknowledged and stored, or else fails as the scenario allows. */
  attempt(as, works, failure = FAILED) {
    return works ? this.send(as, {}, {}, ANY).store(as) : this.send(as, failure, {}, ANY);
  }

  commit(works) {
    const offsets = { topic: 't', partition: 0, offset: 0 };
    this.call('consumer.commit', { on: 'c', offsets }, { expect: ANY, error: works ? undefined : ERROR });
    return works ? this.state(COMMITTED) : this;
  }
}

export const story = (setting) => new FaultStory(setting);
export const producing = () => story().producer();
export const LEADER = { role: 'leader', topic: 't' };
export const refused = (told, error = DENIED) => told.attempt('a', false, { ...FAILED, error });
export const blackhole = () => producing().shape('network.blackhole', { direction: 'broker_to_client' });

export const reading = () =>
  story()
    .consumer()
    .event('assigned', { handle: 'c', partitions: [{ topic: 't', partition: 0 }] })
    .write('a')
    .write('b')
    .write('c')
    .deliver('a');
export const commitPosition = (told, offset) =>
  told.call('consumer.commit', { on: 'c' }).state({ ...COMMITTED, offset });
export const outage = (told) => told.stop({ node: 1 }).restore();
