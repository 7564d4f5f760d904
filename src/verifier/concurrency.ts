import { groupBy } from '../formats/lists.ts';
import { atLine, citeCall, quoteAll } from './citations.ts';
import type { Judge } from './judge.ts';
import type { Run } from './run/run.ts';

/**
 * Judges each group of actors, but never the order in which they ran. The adapter and the harness implement the barrier
 * and the join, so a flaw in either makes the run invalid. CONCUR-004 is checked in `producer.ts`.
 */
export function judgeConcurrency(run: Run, judge: Judge): void {
  // The ID of an actor's step starts with the ID of the step that started the actors, as in `4.left.2`.
  const acted = groupBy(
    [...run.calls.values()].filter(({ command }) => command.actor !== undefined),
    ({ step }) => step?.split('.')[0] ?? '',
  );
  for (const start of run.controlsOf('actors.start')) {
    const { as: name, actors } = start.args;
    const { step } = start;
    const calls = acted.get(step) ?? [];
    const parties = calls.filter(({ command }) => command.barrier?.name === name);
    const releases = run.adapterEvents.filter((event) => event.event === 'released' && event.barrier === name);
    const joins = run.entriesOf('joined').filter((entry) => entry.name === name);
    const [join] = joins;
    if (!join && !run.finished && releases.length <= 1) continue;

    const released = releases[0]?.seq ?? Infinity;
    const isOrdered = parties.every(({ seq, answer }) => seq < released && released < (answer?.seq ?? Infinity));
    const order = isOrdered ? '' : ', and not after all their first commands were issued and before any was answered';
    const text = `the adapter said \`released\` ${releases.length} times${order}, and they were joined ${joins.length} times`;
    const isSound = releases.length === 1 && joins.length === 1 && isOrdered;
    if (
      !judge.check('CONCUR-001', 'barrier', isSound, step, () => [
        atLine(`actors "${name}"`, text, releases.at(-1) ?? start),
      ]) ||
      !join
    )
      continue;

    const isWhole = join.completed.toSorted().join() === Object.keys(actors).sort().join();
    if (isWhole || run.finished) {
      judge.check('CONCUR-002', 'actor-unfinished', isWhole, step, () => [
        atLine(`actors "${name}"`, `these completed: ${quoteAll(join.completed)}`, join),
      ]);
    }
    if (!isWhole) continue;
    for (const call of calls)
      judge.check('CONCUR-003', 'actor-unfinished', (call.answer?.seq ?? Infinity) < join.seq, call.step, () => [
        citeCall(call),
      ]);
  }
}
