import { allows } from '../formats/protocol/failure.ts';
import type { Step } from '../formats/scenario.ts';
import type { Citation } from '../formats/verdict.ts';
import { isSendAfterClose } from './calls.ts';
import { brokerHolds, brokerShows, citeCall, citeSend, scenarioSays } from './citations.ts';
import type { Judge } from './judge.ts';
import { type Run, succeeded } from './run/run.ts';
import type { Send } from './run/send.ts';

type Expectation = Step<'await'>['expect'] & { step: string | null };

/** Checks that a producer's events for each send are consistent, and that they agree with the scenario and with the log. */
export function judgeSends(run: Run, judge: Judge): void {
  const awaited = new Map<string, Expectation>();
  for (const { id, step } of run.program.steps.values()) {
    if (step.action !== 'await' || Object.keys(step.expect).length === 0) continue;
    for (const operation of run.operations(step.args.operation)) awaited.set(operation, { ...step.expect, step: id });
  }
  let cached: { call: Send['call']; expected: Expectation } | undefined;
  for (const send of run.sends.values()) {
    if (!judgeEventCounts(run, send, judge)) continue;
    judgeClaim(run, send, judge);
    const { call } = send;
    if (cached?.call !== call) cached = { call, expected: { step: call.step, ...run.expectationOf(call) } };
    const own = awaited.get(send.record.operation);
    judgeExpectation(run, send, own ? { ...cached.expected, ...own } : cached.expected, judge);
  }
  judgeCancellations(run, judge);
}

/** A send must get one admission and, if it was accepted, one terminal. Returns false if it can't be judged any further. */
function judgeEventCounts(run: Run, send: Send, judge: Judge): boolean {
  const { admissions, terminals, call, transaction } = send;
  const cite = (events: (typeof admissions | typeof terminals)[number][]) => (): Citation[] =>
    events.length > 0 ? events.slice(0, 3).map((event) => citeSend(send, event)) : [citeSend(send)];
  if (admissions.length === 0 && !succeeded(call)) return false;
  if (
    !judge.check(
      transaction ? 'TXN-004' : 'PROD-001',
      'admissions',
      admissions.length === 1,
      call.step,
      cite(admissions),
    )
  )
    return false;
  const due = admissions[0]?.event === 'accepted' ? 1 : 0;
  // A run that ended early didn't wait for every terminal.
  if (terminals.length < due && !run.finished) return false;
  return judge.check(
    transaction ? 'TXN-004' : 'PROD-002',
    'terminals',
    terminals.length === due,
    call.step,
    cite([...admissions, ...terminals]),
  );
}

function judgeClaim(run: Run, send: Send, judge: Judge): void {
  const { copies, call, transaction } = send;
  const { step } = call;
  const outcome = send.outcome;
  const cite = (): Citation[] => [
    citeSend(send),
    ...(copies.length > 0 ? copies.slice(0, 3).map((copy) => brokerHolds(copy)) : citeAbsence(run, send)),
  ];
  const isOnce = copies.length <= 1 || !send.isIdempotent;
  const loss = mayBeLost(run, send) ? 'weak-acks' : mayBeTruncated(run, send) && 'log-truncated';
  const isDurable = !loss;
  if (loss && outcome === 'acknowledged') judge.excuse(loss);

  if (outcome === 'rejected') judge.check('PROD-101', 'stored', copies.length === 0, step, cite);
  if (outcome === 'definitely_not_sent') judge.check('PROD-004', 'stored', copies.length === 0, step, cite);
  // Whether a transaction's send is there depends on how the transaction ended.
  if (outcome === 'acknowledged' && !transaction && isDurable)
    judge.check('PROD-003', isOnce ? 'lost' : 'duplicated', copies.length > 0 && isOnce, step, cite);
  if (outcome === 'possibly_sent' && !transaction && send.isIdempotent)
    judge.check('PROD-005', 'duplicated', isOnce, step, cite);

  const { offset, partition } = send.terminals[0] ?? {};
  if (offset == null || !isDurable || (outcome === 'acknowledged' && copies.length === 0)) return;
  const isThere = copies.some((copy) => copy.offset === offset && copy.partition === (partition ?? copy.partition));
  const contract = transaction ? 'TXN-005' : call.command.actor === undefined ? 'PROD-010' : 'CONCUR-004';
  judge.check(contract, 'wrong-offset', outcome === 'acknowledged' && isThere, step, cite);
}

/** Whether Kafka itself may lose a send that it was given. With `acks: all`, only an unclean election may. */
function mayBeLost(run: Run, { producer, call }: Send): boolean {
  const { acks } = producer.open.command;
  // With `acks: 0`, any fault can lose the request. With `acks: 1`, the record is lost only if its leader changes before
  // the record is replicated.
  if (acks === 0) return run.hasFaults;
  if (acks !== 1) return false;
  const changes = [
    ...run.entriesOf('outage').filter(({ phase }) => phase === 'ready'),
    ...run.entriesOf('change').filter(({ fact }) => fact.change !== 'features'),
  ];
  return changes.some(({ seq }) => seq > call.seq);
}

/** Whether a send is missing because it was in the part of a log that an unclean election lost. */
function mayBeTruncated(run: Run, send: Send): boolean {
  const { record, call, copies } = send;
  const truncations = copies.length === 0 ? run.entriesOf('truncated') : [];
  return truncations.some(({ topic, partition, offset, seq }) => {
    const [terminal] = send.terminals;
    const isThere = topic === record.topic && partition === (terminal?.partition ?? record.partition ?? partition);
    return isThere && call.seq < seq && BigInt(terminal?.offset ?? offset) >= BigInt(offset);
  });
}

/** Cites what the log holds in the place where a missing send should be. */
export function citeAbsence(run: Run, { record, deletions, terminals }: Send): Citation[] {
  const partition = terminals[0]?.partition ?? record.partition ?? 0;
  const log = run.log.lastOf({ topic: record.topic, partition }, deletions);
  const offset = terminals[0]?.offset;
  const occupant = offset == null ? undefined : log.at(BigInt(offset));
  if (occupant) return [brokerHolds(occupant)];
  const read = { location: log.location || `history:${run.counts.history - 1}` };
  return [
    brokerShows(
      `topic "${record.topic}"`,
      `no copy of it, and partition ${partition} ends at offset ${log.high}`,
      read,
    ),
  ];
}

function judgeExpectation(run: Run, send: Send, expected: Expectation, judge: Judge): void {
  const { call, copies } = send;
  const outcome = send.outcome;
  const event = send.terminals[0] ?? send.admissions[0];
  const error = event?.event === 'accepted' ? undefined : event?.error;
  const span = { since: run.firstTriedAt(call), at: event?.at ?? call.at };
  const against = (text: string) => (): Citation[] => [citeSend(send), scenarioSays(expected.step, text)];

  if (isSendAfterClose(run, call)) {
    judge.check('LIFE-102', 'send-succeeded', outcome !== 'acknowledged', call.step, () => [citeSend(send)]);
    return;
  }
  if (expected.terminal) {
    const isAllowed = expected.terminal.some(
      (allowed) => allowed === outcome || (allowed === 'failed' && outcome !== 'acknowledged'),
    );
    if (
      !judge.checkInTime(
        'PROD-007',
        outcome === 'acknowledged' ? 'send-succeeded' : 'send-failed',
        isAllowed,
        span,
        call.step,
        against(`allows: ${expected.terminal.join(', ')}`),
      )
    )
      return;
  } else if (outcome !== 'acknowledged') {
    const isAllowed = error != null && allows(expected.may_fail, error);
    if (!judge.checkInTime('CLIENT-001', 'send-failed', isAllowed, span, call.step, () => [citeSend(send)])) return;
    judge.excuse('allowed-error');
  }
  if (expected.error && outcome !== 'acknowledged') {
    const isAllowed = error != null && allows(expected.error, error);
    judge.checkInTime(
      'PROD-009',
      'wrong-error',
      isAllowed,
      span,
      call.step,
      against(`allows: ${expected.error.join(', ')}`),
    );
  }
  if (expected.copies) {
    const text = `allows ${expected.copies.join(' or ')} copies, and the log has ${copies.length}`;
    judge.check('PROD-008', 'copies', expected.copies.includes(copies.length), call.step, against(text));
  }
}

const STAGES_AFTER = {
  cancelled: ['cancelled', 'settled'],
  too_late: ['too_late', 'settled'],
  settled: ['settled'],
};

function judgeCancellations(run: Run, judge: Judge): void {
  const earlier = new Map<string, keyof typeof STAGES_AFTER>();
  for (const call of run.callsOf('producer.cancel').filter(succeeded)) {
    const { operation } = call.command;
    const { stage } = call.answer.result;
    const send = run.sends.get(operation);
    const before = earlier.get(operation);
    earlier.set(operation, stage);
    if (!send) continue;
    const outcome = send.outcome;
    const agrees = stage !== 'cancelled' || outcome === undefined || outcome === 'definitely_not_sent';
    const follows = before === undefined || STAGES_AFTER[before].includes(stage);
    judge.check('PROD-012', 'cancel-stage', agrees && follows, call.step, () => [
      citeCall(call, before ? `${stage}, after ${before}` : stage),
      citeSend(send),
    ]);
    const expected = run.expectationOf(call).stage;
    if (!expected) continue;
    const span = { since: send.call.at, at: call.answer.at };
    judge.checkInTime('PROD-012', 'not-cancelled', expected.includes(stage), span, call.step, () => [
      citeCall(call, stage),
      scenarioSays(call.step, `allows: ${expected.join(', ')}`),
    ]);
  }
}
