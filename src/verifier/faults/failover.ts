import { BROKERS, type Role, type Target } from '../../formats/faults/failover.ts';
import { changesCluster } from '../../formats/faults/usage.ts';
import type { Entry } from '../../formats/history.ts';
import type { Step } from '../../formats/scenario.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Control } from '../run/types.ts';
import { type Attempt, touches } from './attempts.ts';
import { hasProgress, requireProgress, type Window } from './progress.ts';
import { findShortages } from './replicas.ts';

const STOPPING = ['broker.stop', 'broker.restart', 'broker.roll', 'broker.upgrade'] as const;
type Stopping = Step<(typeof STOPPING)[number]>;
type Phase = Entry<'outage'>['phase'];

interface Outage {
  step: string;
  action: Stopping['action'];
  target: Partial<Target>;
  entries: Entry<'outage'>[];
  at(phase: Phase): Entry<'outage'> | undefined;
}

/** What shows that a client has found the new owner of each role. */
const PROGRESS: Record<Role, (attempt: Attempt, target: Partial<Target>) => boolean> = {
  leader: (attempt, target) =>
    ['send', 'delivery', 'acknowledgement'].includes(attempt.kind) && touches(attempt, target),
  controller: ({ kind }) => kind === 'change',
  group_coordinator: (attempt, { group }) => isCommitting(attempt) && attempt.group === group,
  share_coordinator: ({ kind, group }, target) => kind === 'acknowledgement' && group === target.group,
  transaction_coordinator: ({ kind, transactionalId }, target) =>
    kind === 'transaction' && transactionalId === target.transactional_id,
};

function isCommitting({ kind }: Attempt): boolean {
  return kind === 'commit' || kind === 'acknowledgement';
}

/** The steps that stopped a broker, and ran to their end. */
export function stopsOf(run: Run): Control<Stopping['action']>[] {
  return STOPPING.flatMap((action) => run.controlsOf(action));
}

/** Checks that each broker's role moved (FAULT-001), and that the broker was really down and came back (FAULT-002). */
export function proveOutages(run: Run, judge: Judge): void {
  const outages = outagesOf(run);
  const controls = stopsOf(run);
  for (const control of controls) {
    const nodes = new Set(outages.filter(({ step }) => step === control.step).map(({ at }) => at('stopped')?.node));
    const due = countDue(run, control);
    judge.check('FAULT-002', 'fault-unproven', nodes.size === due && !nodes.has(undefined), control.step, () => [
      atLine(`step ${control.step}`, `was to stop ${due} brokers, and the history shows ${nodes.size}`, control),
    ]);
  }
  for (const outage of outages) {
    // If the run ended in the middle of a stop, the history need only show that the broker came back.
    const isWhole = controls.some(({ step }) => step === outage.step);
    if (isWhole && outage.target.role) proveElection(run, outage, judge);
    const seen = outage.entries.filter(({ phase }) => phase !== 'owner' && phase !== 'successor');
    const due = isWhole ? ['stopped', 'still_down', 'restored', 'ready'] : ['restored', 'ready'];
    const phases = seen.map(({ phase }) => phase).slice(isWhole ? 0 : -due.length);
    const isOneNode = seen.every(({ node }) => node === (outage.at('owner') ?? seen[0])?.node);
    judge.check('FAULT-002', 'fault-unproven', isOneNode && phases.join() === due.join(), outage.step, () =>
      outage.entries.map(cite),
    );
  }
}

/** How many brokers a step is to stop. */
function countDue(run: Run, { step, args, seq }: Control<Stopping['action']>): number {
  const action = run.stepOf(step)?.action;
  if (action !== 'broker.roll' && action !== 'broker.upgrade') return ('nodes' in args && args.nodes?.length) || 1;
  const count = (earlier: readonly { seq: number }[]): number => earlier.filter((each) => each.seq < seq).length;
  return BROKERS + count(run.controlsOf('broker.join')) - count(run.controlsOf('broker.leave'));
}

/** Whether a broker of another outage was down at a line of the history. */
function isOtherDown(run: Run, own: Outage, seq: number): boolean {
  return outagesOf(run).some(
    ({ step, at }) =>
      step !== own.step && (at('stopped')?.seq ?? Infinity) < seq && seq < (at('ready')?.seq ?? Infinity),
  );
}

function proveElection(run: Run, outage: Outage, judge: Judge): void {
  const { step, target, entries, at } = outage;
  const [owner, successor] = [at('owner')?.node, at('successor')?.node];
  const topic = target.role === 'leader' ? run.program.topics.get(target.topic ?? '') : undefined;
  const isLeaderless = (topic?.placement?.length ?? topic?.replicas) === 1;
  const mayBeLeaderless = isLeaderless || isOtherDown(run, outage, at('stopped')?.seq ?? 0);
  const hasMoved =
    owner != null &&
    (successor === null ? mayBeLeaderless : !isLeaderless && successor !== undefined && successor !== owner);
  const isInOrder =
    entries
      .slice(0, 3)
      .map(({ phase }) => phase)
      .join() === 'owner,stopped,successor';
  judge.check('FAULT-001', 'fault-unproven', hasMoved && isInOrder, step, () => entries.slice(0, 3).map(cite));
}

/** Checks that the client made progress while the broker was still down (FAULT-003 and CONS-011). */
export function judgeFailover(run: Run, attempts: Attempt[], judge: Judge): void {
  const outages = outagesOf(run).filter(({ action }) => action === 'broker.stop');
  for (const outage of outages) {
    const { target, at } = outage;
    const counts = target.role && at('successor')?.node != null ? PROGRESS[target.role] : undefined;
    // With too few brokers or replicas left, a role's new owner may be unable to serve.
    const isServed = !isOtherDown(run, outage, at('stopped')?.seq ?? 0) && findShortages(run, outage.step).length === 0;
    if (counts && isServed)
      requireProgress(
        'FAULT-003',
        windowOf(run, outage),
        attempts.filter((each) => counts(each, target)),
        judge,
      );
  }

  const planned = run.steps.flatMap((step) => (step.action === 'broker.stop' ? (step.args.node ?? []) : []));
  if (new Set(planned).size < BROKERS || changesCluster(run.program.scenario)) return;
  const commits = attempts.filter(isCommitting);
  const windows = outages.map((outage) => windowOf(run, outage));
  const idle = windows.filter((window) => !hasProgress(window, commits));
  for (const window of idle) requireProgress('CONS-011', window, commits, judge);
  if (windows.length >= BROKERS && idle.length === 0) judge.exercise('CONS-011');
}

/** Returns the window from the end of the election until the harness last confirmed that the broker was down, or stopped another. */
function windowOf(run: Run, { step, entries, at }: Outage): Window {
  const from = run.entriesOf('control').find((control) => control.step === step)?.seq ?? Infinity;
  const [cause] = [at('successor') ?? at('stopped') ?? entries[0]].flatMap((entry) => (entry ? cite(entry) : []));
  return {
    from,
    to: Math.min(at('still_down')?.seq ?? from, ...stopsOf(run).flatMap(({ begun }) => (begun > from ? begun : []))),
    cause: cause ?? atLine(`step ${step}`, 'stopped a broker', { seq: 0 }),
  };
}

function outagesOf(run: Run): Outage[] {
  const outages = new Map<string, Outage>();
  for (const entry of run.entriesOf('outage')) {
    const { action, args } = (run.stepOf(entry.step) ?? { action: 'broker.stop', args: {} }) as Stopping;
    const entries = outages.get(entry.fault)?.entries ?? [];
    const at = (phase: Phase): Entry<'outage'> | undefined => entries.find((each) => each.phase === phase);
    const target = args as Partial<Target>;
    entries.push(entry);
    outages.set(entry.fault, { step: entry.step, action, target, entries, at });
  }
  return [...outages.values()];
}

function cite(entry: Entry<'outage'>): Citation {
  const broker = entry.node === null ? 'no broker' : `broker ${entry.node}`;
  const text = {
    owner: `${broker} had the role`,
    stopped: `${broker} was stopped`,
    successor: `${broker} took the role over`,
    still_down: `${broker} was still down`,
    restored: `${broker} was brought back`,
    ready: `${broker} was ready again`,
  }[entry.phase];
  return atLine(`fault "${entry.fault}"`, text, entry);
}
