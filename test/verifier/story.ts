import { HistoryEntry } from '../../src/formats/history.ts';
import { Observation } from '../../src/formats/observation.ts';
import { COMMANDS } from '../../src/formats/protocol/index.ts';
import { expandRecords } from '../../src/formats/records.ts';
import { ClientRequest } from '../../src/formats/requests.ts';
import { Scenario, Step } from '../../src/formats/scenario.ts';
import { StateObservation } from '../../src/formats/state.ts';
import { Verifier } from '../../src/verifier/index.ts';

const CONNECTION = { bootstrap: ['127.0.0.1:9092'], tls: null, sasl: null };
export const ERROR = { kind: 'other', message: 'it went wrong' };
export const ANY = { may_fail: 'any' };
/** How a call goes: it fails, as the scenario allows, or it has no answer yet. */
export const FAILS = { error: ERROR, expect: ANY };
export const SLOW = { silent: true };

/** Writes a scenario and its evidence together, as the harness would. The topic is `t`, and the run's prefix is empty. */
export class Story {
  steps = [];
  parsedSteps = [];
  history = [];
  records = [];
  states = [];
  /** The run has a stream of requests only once this is a list. */
  requests = undefined;
  time = 0;
  commands = 0;
  /** Set these to put the next steps in an actor: `{ actor, barrier, step }`. */
  lane = undefined;

  constructor({
    capabilities = [],
    offered = capabilities,
    partitions = 1,
    declared = 1,
    protocol = declared,
    schema = 1,
    proves,
  } = {}) {
    Object.assign(this, { capabilities, partitions, schema, proves, protocol: declared });
    this.add('harness', 'started', { prefix: '' });
    this.complete(this.issue({ command: 'hello', protocol: 1 }), { protocol, capabilities: offered });
  }

  add(source, kind, fields) {
    this.history.push({ seq: this.history.length, at: this.time++, source, kind, ...fields });
    return this;
  }

  event(event, fields) {
    return this.add('adapter', 'event', { event: { event, ...fields } });
  }

  issue(command, step = null) {
    const id = `c${++this.commands}`;
    this.add('harness', 'command', { step, command: { id, ...command } });
    return id;
  }

  complete(id, result) {
    return this.event('completed', { id, result });
  }

  step(action, args, expect) {
    const written = { [action]: args, expect };
    const id = this.lane?.step ?? String(this.steps.push(written));
    const parsed = Step.parse(written);
    if (!this.lane) this.parsedSteps.push(parsed);
    return { id, args: parsed.args };
  }

  /** Adds a step and issues its command, whose ID it gives. */
  start(action, fields, expect) {
    const { id, args } = this.step(action, fields, expect);
    const { as, on, wait, within, ...rest } = args;
    const { opens, local = [] } = COMMANDS[action];
    const payload = Object.fromEntries(Object.entries(rest).filter(([field]) => !local.includes(field)));
    const given = opens && { client_id: as, ...(opens === 'client' ? { connection: CONNECTION } : { native: {} }) };
    const records = action === 'producer.send' && {
      records: expandRecords(args)[0].map(({ number, ...record }) => record),
    };
    const { actor, barrier } = this.lane ?? {};
    return this.issue(
      { command: action, handle: opens ? as : on, ...payload, ...given, ...records, actor, barrier },
      id,
    );
  }

  /** A step whose command completes with `result`, fails with `error`, or with `silent` gets no answer. */
  call(action, fields, { result, error, expect, silent } = {}) {
    this.last = this.start(action, fields, expect);
    if (error) return this.event('failed', { id: this.last, error });
    return silent ? this : this.complete(this.last, result);
  }

  /** A step that is no command. `during` tells what happens while it runs. */
  control(action, fields, { met = true, expect, during } = {}) {
    const { id } = this.step(action, fields, expect);
    const [begun, since] = [this.history.length, this.time];
    during?.(this, id);
    if (!met) this.time += 30_000;
    this.last = `step:${id}`;
    return this.add('harness', 'control', { step: id, begun, since, met });
  }

  /** What the witness read about the latest call or control. */
  state(fact, { phase = 'after', about = this.last, witness = 'wire' } = {}) {
    this.states.push({ witness, about, history: this.history.length, phase, fact });
    return this;
  }

  /** The broker serves a request of this handle now. With `count`, it serves that many over the next `span` milliseconds. */
  served(client, api, { span = 0, ...fields } = {}) {
    const [at, until] = [this.time, this.time + span];
    this.requests = [
      ...(this.requests ?? []),
      { client, broker: 1, api, at, until, ...(fields.count && { last: until }), ...fields },
    ];
    return this.wait(span);
  }

  producer(options = {}) {
    return this.call('producer.open', { as: 'p', ...options });
  }

  consumer(options = {}) {
    return this.call('consumer.open', { as: 'c', topics: 't', ...options });
  }

  /** A send that is accepted, and gets `terminal` unless that is null. Its value is its name. */
  send(as, terminal = {}, fields = {}, expect = undefined) {
    this.last = this.start('producer.send', { on: 'p', as, topic: 't', ...fields }, expect);
    this.event('accepted', { operation: as }).complete(this.last);
    return terminal ? this.terminal(as, terminal) : this;
  }

  terminal(operation, fields = {}) {
    const error = (fields.terminal ?? 'acknowledged') === 'acknowledged' ? undefined : ERROR;
    return this.event('terminal', { operation, terminal: 'acknowledged', error, ...fields });
  }

  nextOffset(partition = 0) {
    return String(this.records.filter((record) => record.partition === partition && record.witness === 'wire').length);
  }

  /** Puts a record at the end of the log. */
  store(value, { batch, partition = 0, ...fields } = {}) {
    const offset = this.nextOffset(partition);
    const place = { witness: 'wire', topic: 't', generation: 0, partition, offset };
    this.records.push({
      kind: 'record',
      ...place,
      key: null,
      value,
      headers: [],
      timestamp: '1',
      timestamp_type: 'create',
      visibility: 'committed',
      batch: {
        base_offset: offset,
        codec: 'none',
        producer_id: '7',
        epoch: 0,
        sequence: this.records.filter((each) => each.kind === 'record' && each.partition === partition).length,
        transactional: false,
        ...batch,
      },
      ...fields,
    });
    return this;
  }

  marker(outcome, partition = 0) {
    this.records.push({
      kind: 'marker',
      witness: 'wire',
      topic: 't',
      generation: 0,
      partition,
      offset: this.nextOffset(partition),
      producer_id: '7',
      epoch: 0,
      outcome,
    });
    return this;
  }

  /** The environment writes one record, whose value is its name. */
  write(as, { partition = 0, transaction, ...stored } = {}) {
    const records = [{ operation: as, topic: 't', partition, offset: this.nextOffset(partition) }];
    this.add('environment', 'written', { step: String(this.steps.length + 1), begun: this.history.length, records });
    this.store(as, { partition, batch: { transactional: transaction !== undefined }, ...stored });
    return this.control('broker.write', { as, topic: 't', partition, transaction });
  }

  /** The stored record with this value, as a consumer would deliver it. */
  delivery(value, changes = {}) {
    const { topic, partition, offset, key, headers } = this.records.find((record) => record.value === value);
    return { topic, partition, offset, key, value, headers, ...changes };
  }

  deliver(value, { handle = 'c', ...changes } = {}) {
    return this.event('records', { handle, records: [this.delivery(value, changes)] });
  }

  /** The latest call outlives its bound, and the harness ends the adapter. */
  hang(operations = []) {
    const since = this.time;
    this.time += 30_000;
    return this.add('harness', 'overdue', { id: this.last ?? `c${this.commands}`, operations, since });
  }

  pulse(fields = {}) {
    return this.add('harness', 'pulse', { since: 0, ping: 1, probe: 1, lag: 0, ...fields });
  }

  /** Lets time go by. */
  wait(time) {
    this.time += time;
    return this;
  }

  /** Goes on with `more`, for what a chain of calls can't say. */
  also(more) {
    more(this);
    return this;
  }

  /** Takes the history's lines that pass `test` out, as if they had never been written. */
  without(test) {
    this.history = this.history.filter((line) => !test(line)).map((line, seq) => ({ ...line, seq }));
    return this;
  }

  /** Ends the run: normally, or `early` as after a client's failure, or with another `exit`. */
  end({ early = false, exit = {}, finishes = true, low = '0', pulse = {}, active } = {}) {
    this.pulse(pulse);
    if (!early) {
      const id = this.issue({ command: 'finish' });
      if (finishes) this.complete(id, active && { active });
    }
    this.add('harness', 'exit', {
      code: early ? null : 0,
      signal: early ? 'SIGKILL' : null,
      killed: early,
      orphans: false,
      stderr: '',
      ...exit,
    });
    const ranges = Array.from({ length: this.partitions }, (_, partition) => {
      const high = this.nextOffset(partition);
      return {
        kind: 'range',
        witness: 'wire',
        topic: 't',
        generation: 0,
        partition,
        low,
        high,
        last_stable: high,
      };
    });
    this.observations = [...ranges, ...this.records];
    this.add('environment', 'operation', {
      step: null,
      operation: { id: 'broker_observe.1', name: 'broker_observe', outcome: 'ok', duration: 1 },
    });
    const counts = {
      observations: this.observations.length,
      states: this.states.length,
      requests: this.requests?.length,
    };
    return this.add('harness', 'ended', counts);
  }

  /** What the verifier is given. Each line is held to its format, unless `isChecked` is false to save the time. */
  evidence(isChecked = true) {
    if (!this.observations) this.end();
    const steps = isChecked && this.steps.length > 0 ? this.steps : [{ 'client.open': { as: 'unreached' } }];
    const topics = { t: { partitions: this.partitions }, ...this.topics };
    const scenario = Scenario.parse({
      schema: this.schema,
      id: 'story',
      title: 'A story',
      proves: this.proves,
      soak: this.soak,
      groups: this.groups,
      topics,
      steps,
    });
    const lines = (values, format) =>
      isChecked ? values.map((value) => format.parse(JSON.parse(JSON.stringify(value)))) : values;
    return {
      scenario: isChecked ? scenario : { ...scenario, steps: this.parsedSteps },
      subject: { package: this.package ?? null, protocol: this.protocol, capabilities: this.capabilities },
      environment: this.environment,
      witnesses: this.witnesses,
      history: lines(this.history, HistoryEntry),
      observations: lines(this.observations, Observation),
      states: lines(this.states, StateObservation),
      requests: lines(this.requests ?? [], ClientRequest),
    };
  }

  verdict() {
    return judge(this.evidence());
  }
}

export function judge({
  scenario,
  subject,
  environment = { driver: 'native' },
  witnesses,
  history,
  observations,
  states,
  requests = [],
}) {
  const verifier = new Verifier({ scenario, subject, environment }, witnesses);
  for (const observation of observations) verifier.observation(observation);
  for (const entry of history) verifier.history(entry);
  for (const state of states) verifier.state(state);
  for (const request of requests) verifier.request(request);
  return verifier.verdict();
}

export const story = (options) => new Story(options);
