// FAULT-101: each step that changes the cluster must have had its effect, as the environment read it before and after.
import { type ClusterChange, describeChange, SPARE_BROKER } from '../../formats/faults/cluster.ts';
import type { Entry } from '../../formats/history.ts';
import type { Step } from '../../formats/scenario.ts';
import { atLine } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Control } from '../run/types.ts';

const CHANGING = [
  'broker.move',
  'broker.join',
  'broker.leave',
  'broker.elect',
  'broker.lag',
  'broker.upgrade',
  'broker.finalize',
] as const;

type Fact<K extends ClusterChange['change']> = Extract<ClusterChange, { change: K }>;
/** Gives a step's facts of one kind. */
type Facts = <K extends ClusterChange['change']>(kind: K) => Fact<K>[];

/** The steps that changed the cluster other than by an outage, and ran to their end. */
export function changesOf(run: Run): Control<(typeof CHANGING)[number]>[] {
  return CHANGING.flatMap((action) => run.controlsOf(action));
}

export function proveChanges(run: Run, judge: Judge): void {
  const entries = run.entriesOf('change');
  for (const control of run.hasFaults ? run.entriesOf('control') : []) {
    const step = run.stepOf(control.step);
    const own = entries.filter((entry) => entry.step === control.step);
    const facts: Facts = (kind) => own.flatMap(({ fact }) => (fact.change === kind ? [fact as never] : []));
    const isProven = step && hasItsEffect(run, step, control, facts);
    if (isProven === undefined) continue;
    judge.check('FAULT-101', 'fault-unproven', isProven, control.step, () => [
      atLine(`step ${control.step}`, `is a ${step?.action}, and the cluster does not show its effect`, control),
      ...own.map((entry) => atLine('the cluster', describeChange(entry.fact), entry)),
    ]);
  }
}

/** Returns undefined for a step that is to change nothing. */
function hasItsEffect(run: Run, { action, args }: Step, control: Entry<'control'>, facts: Facts): boolean | undefined {
  const [brokers] = facts('brokers');
  const restored = run
    .entriesOf('outage')
    .flatMap(({ phase, node, seq }) =>
      phase === 'restored' && control.begun <= seq && seq < control.seq ? [node] : [],
    );
  const isOnEach = <F extends { node: number }>(found: F[], holds: (fact: F) => boolean): boolean =>
    restored.length > 0 && restored.every((node) => found.some((fact) => fact.node === node && holds(fact)));

  if (action === 'broker.move') {
    const [owner] = facts('owner');
    const hasMoved = owner?.after != null && owner.after !== owner.before && owner.after === (args.to ?? owner.after);
    return hasMoved && brokers !== undefined && brokers.before.join() === brokers.after.join();
  }
  if (action === 'broker.join') return differsBy(brokers?.after, brokers?.before, SPARE_BROKER);
  if (action === 'broker.leave') return differsBy(brokers?.before, brokers?.after, args.node);
  if (action === 'broker.elect') {
    const cut = facts('log').filter(({ before, after }) => BigInt(after) < BigInt(before));
    const noted = run.entriesOf('truncated').filter(({ seq }) => control.begun <= seq && seq < control.seq);
    return (
      cut.length > 0 &&
      cut.map(({ partition, after }) => [partition, after]).join() ===
        noted.map(({ partition, offset }) => [partition, offset]).join()
    );
  }
  if (action === 'broker.catch_up') return facts('lag').some(({ before, after }) => after > before);
  if (action === 'broker.finalize')
    return facts('features').some(({ before, after }) =>
      Object.entries(after).some(([name, level]) => level > (before[name] ?? 0)),
    );
  if (action === 'broker.upgrade')
    return isOnEach(
      facts('version'),
      ({ before, after }) => before !== null && before !== after && after === run.program.environment.kafka,
    );
  if ('address' in args && args.address === 'new')
    return isOnEach(facts('address'), ({ before, after }) => after.length === 1 && before.join() !== after.join());
  return undefined;
}

/** Whether one list of brokers is another with this one broker added. */
function differsBy(larger: number[] | undefined, smaller: number[] | undefined, node: number): boolean {
  return smaller !== undefined && !smaller.includes(node) && larger?.join() === [...smaller, node].sort().join();
}
