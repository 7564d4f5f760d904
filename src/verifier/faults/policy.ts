import type { Denial } from '../../formats/faults/policy.ts';
import type { Entry } from '../../formats/history.ts';
import { kindOf } from '../../formats/protocol/failure.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine, brokerHolds } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Control } from '../run/types.ts';
import { type Attempt, touches } from './attempts.ts';
import { requireProgress, type Window, within } from './progress.ts';

type Fact = Entry<'policy'>;

/** The attempts on a topic that each denied operation stands in the way of. */
const DENIED: Record<Denial['operation'], Attempt['kind'][]> = {
  write: ['send'],
  create: ['change'],
  read: ['delivery', 'commit', 'other'],
  all: ['send', 'change', 'delivery', 'commit', 'other'],
};

/** Checks that each policy was altered, and that a separate query then confirmed the change (POLICY-001). */
export function provePolicies(run: Run, judge: Judge): void {
  const operations = run.entriesOf('operation');
  const follows = (fact: Fact, previous = 0): boolean => {
    const names = operations
      .filter(({ seq }) => previous < seq && seq < fact.seq)
      .map(({ operation }) => operation.name);
    const altered = fact.phase === 'held' ? 0 : names.indexOf('broker_policy_alter');
    return altered >= 0 && names.includes('broker_policy_query', altered);
  };
  const latest = new Map<string, number>();
  for (const fact of run.entriesOf('policy')) {
    const isRight = fact.in_force.length > 0 && fact.in_force.every((each) => each === (fact.phase !== 'removed'));
    judge.check('POLICY-001', 'fault-unproven', isRight && follows(fact, latest.get(fact.fault)), null, () => [
      cite(fact),
    ]);
    latest.set(fact.fault, fact.seq);
  }
  for (const control of [...run.controlsOf('policy.deny'), ...run.controlsOf('policy.quota')]) {
    const facts = factsOf(run, control);
    judge.check(
      'POLICY-001',
      'fault-unproven',
      facts.map(({ phase }) => phase).join() === 'applied,held,removed',
      control.step,
      () => [
        atLine(`fault "${control.args.as}"`, 'was not seen applied, still in force, and then removed', control),
        ...facts.map(cite),
      ],
    );
  }
}

/** Checks how the client behaved under each policy and after its removal (POLICY-002 to POLICY-004). */
export function judgePolicies(run: Run, attempts: Attempt[], judge: Judge): void {
  for (const control of run.controlsOf('policy.deny')) {
    const denied = attempts.filter((attempt) => isDenied(attempt, control.args));
    const { during, sinceAltered, after } = windowsOf(run, control);
    judgeDenial(during, within(during, denied), judge);
    judgeDenialErrors(during, within(sinceAltered, denied), within(sinceAltered, attempts), judge);
    requireProgress('POLICY-003', after, denied, judge);
  }
  for (const control of run.controlsOf('policy.quota'))
    requireProgress('POLICY-004', windowsOf(run, control).during, underQuota(control, attempts), judge);
}

/** Returns the policies that tested nothing, because the client never met them or they were not held for long enough. */
export function findUnmetPolicies(run: Run, attempts: Attempt[]): [string, Citation][] {
  const idle = (control: Control<'policy.deny' | 'policy.quota'>, text: string): [[string, Citation]] => [
    [control.step, atLine(`fault "${control.args.as}"`, text, control)],
  ];
  const denials = run.controlsOf('policy.deny').flatMap((control) => {
    const met = within(windowsOf(run, control).sinceAltered, attempts).filter((attempt) =>
      isDenied(attempt, control.args),
    );
    const isMet = met.some(({ kind, error }) => kind !== 'other' || error);
    return isMet ? [] : idle(control, 'was never met: the client tried nothing that it denies');
  });
  const quotas = run.controlsOf('policy.quota').flatMap((control) => {
    const { rate, hold } = control.args;
    const [applied, held] = factsOf(run, control);
    const tried = within(windowsOf(run, control).during, underQuota(control, attempts));
    const bytes = tried.reduce((sum, each) => sum + each.bytes, 0);
    if ((held?.at ?? 0) - (applied?.at ?? 0) < hold) return idle(control, `was not held for ${hold} ms`);
    return bytes > rate ? [] : idle(control, `was never exceeded: the client moved ${bytes} bytes under it`);
  });
  return [...denials, ...quotas];
}

function judgeDenial({ cause }: Window, attempts: Attempt[], judge: Judge): void {
  // A member may still deliver records that it fetched earlier, and an open or a begin need not reach the broker.
  for (const attempt of attempts) {
    const { kind, isDone, send, step } = attempt;
    if (kind === 'other' || kind === 'delivery') continue;
    const copies = send?.copies ?? [];
    judge.check(
      'POLICY-002',
      copies.length > 0 ? 'stored' : 'call-succeeded',
      !isDone && copies.length === 0,
      step,
      () => [cause, attempt.cite(), ...copies.map((copy) => brokerHolds(copy))],
    );
  }
}

/**
 * Checks that at least one failure under a denial is an authorization error. One is enough, because a client may report
 * it only on the commit after a denied send, or may refuse later calls because the handle is in a failed state.
 */
function judgeDenialErrors({ cause }: Window, denied: Attempt[], attempts: Attempt[], judge: Judge): void {
  const [first] = denied.filter(({ error }) => error);
  if (!first?.ended) return;
  const isNamed = attempts.some(({ error }) => error && kindOf(error) === 'authorization');
  const span = { since: first.begun.at, at: first.ended.at };
  judge.checkInTime('POLICY-002', 'wrong-error', isNamed, span, first.step, () => [cause, first.cite()]);
}

function isDenied(attempt: Attempt, { topic, group, transactional_id, operation }: Denial): boolean {
  if (group !== undefined) return attempt.group === group;
  if (transactional_id !== undefined) return attempt.transactionalId === transactional_id;
  return DENIED[operation].includes(attempt.kind) && touches(attempt, { topic });
}

function underQuota({ args }: Control<'policy.quota'>, attempts: Attempt[]): Attempt[] {
  return attempts.filter(({ kind }) => kind === (args.direction === 'produce' ? 'send' : 'delivery'));
}

function factsOf(run: Run, { args }: Control<'policy.deny' | 'policy.quota'>): Fact[] {
  return run.entriesOf('policy').filter(({ fault }) => fault === args.as);
}

function windowsOf(
  run: Run,
  control: Control<'policy.deny' | 'policy.quota'>,
): Record<'during' | 'sinceAltered' | 'after', Window> {
  const [applied, held, removed] = factsOf(run, control) as [Fact, Fact, Fact];
  const next = run.entriesOf('policy').find(({ phase, seq }) => phase === 'applied' && seq > removed.seq);
  return {
    during: { from: applied.seq, to: held.seq, cause: cite(applied) },
    // A running consumer meets a policy as soon as it is made, which is before the query has confirmed it.
    sinceAltered: { from: control.begun - 1, to: held.seq, cause: cite(applied) },
    after: { from: removed.seq, to: next?.seq ?? Infinity, cause: cite(removed) },
  };
}

function cite(fact: Fact): Citation {
  const count = fact.in_force.filter(Boolean).length;
  const text = `"${fact.policy}" was ${fact.phase}, and in force on ${count} of ${fact.in_force.length} brokers`;
  return atLine(`fault "${fact.fault}"`, text, fact);
}
