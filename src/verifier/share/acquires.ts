import { REMOVAL_CODES } from '../../formats/faults/codes.ts';
import { planDecisions } from '../../formats/protocol/share.ts';
import type { Step } from '../../formats/scenario.ts';
import { findMember } from '../../formats/state.ts';
import { atLine, brokerHolds, brokerShows, clientSaid, quoteAll, scenarioSays } from '../citations.ts';
import { trickledOperations } from '../consumer/receives.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Control } from '../run/types.ts';
import { faultsOf, RECOVERY_TIME } from '../watch/disturbances.ts';
import { type Acquisition, type Batch, citeAcquisition } from './batches.ts';

type Acquire = Control<'acquire'>;

/** Checks each `acquire` step against the batches that its members held while it ran. */
export function judgeAcquires(run: Run, all: Batch[], judge: Judge): void {
  for (const acquire of run.controlsOf('acquire')) {
    const batches = all.filter(
      ({ member, event, end }) =>
        acquire.args.on.includes(member.name) && event.seq < acquire.seq && (end?.seq ?? Infinity) >= acquire.begun,
    );
    judgeRecords(run, acquire, batches, judge);
    judgeArrival(run, acquire, batches, all, judge);
    judgeMembers(run, acquire, batches, judge);
  }
}

const operationOf = ({ stored }: Acquisition): string => stored?.origin?.operation ?? '';

function judgeRecords(run: Run, acquire: Acquire, batches: Batch[], judge: Judge): void {
  const { step, args } = acquire;
  const { delivery_count: least = 1, batches: sizes, largest_batch } = (run.stepOf(step) as Step<'acquire'>).expect;
  const named = new Set(run.operations(args.records));
  const tolerated = new Set([...run.operations(args.also), ...trickledOperations(run)]);
  for (const acquisition of batches.flatMap(({ acquisitions }) => acquisitions)) {
    if (acquisition.isFaulty || tolerated.has(operationOf(acquisition))) continue;
    const isNamed = judge.check('SHARE-007', 'unexpected-record', named.has(operationOf(acquisition)), step, () => [
      citeAcquisition(acquisition),
      scenarioSays(step, `expects ${quoteAll(args.records) || 'no records'}, and no others`),
    ]);
    if (!isNamed) continue;
    judge.check('SHARE-002', 'delivery-count', (acquisition.record.delivery_count ?? least) >= least, step, () => [
      citeAcquisition(acquisition),
      scenarioSays(step, `expects a delivery count of at least ${least}`),
    ]);
  }
  for (const { member, event, acquisitions } of largest_batch === undefined ? [] : batches) {
    judge.check('SHARE-010', 'batch-size', acquisitions.length <= Number(largest_batch), step, () => [
      clientSaid(`member "${member.name}"`, `acquired a batch of ${acquisitions.length}`, event),
      scenarioSays(step, `allows batches of up to ${largest_batch}`),
    ]);
  }
  if (!sizes || !acquire.met) return;
  const seen = batches.map(({ acquisitions }) => acquisitions.length).join(', ');
  judge.check('SHARE-010', 'batch-size', seen === sizes.join(', '), step, () => [
    clientSaid(`member ${quoteAll(args.on)}`, `acquired batches of ${seen}`, batches[0]?.event ?? acquire),
    scenarioSays(step, `expects batches of ${sizes.join(', ')}`),
  ]);
}

function judgeArrival(run: Run, acquire: Acquire, batches: Batch[], all: Batch[], judge: Judge): void {
  const { step, args, met } = acquire;
  const plan = planDecisions(args, run.program.operations);
  const owed = new Map([...plan].map(([operation, { length }]) => [operation, length]));
  for (const operation of batches.flatMap(({ acquisitions }) => acquisitions.map(operationOf)))
    owed.set(operation, (owed.get(operation) ?? 0) - 1);
  const missing = run.log
    .all()
    .flatMap(({ records }) => records)
    .filter(({ origin }) => (owed.get(origin?.operation ?? '') ?? 0) > 0);
  const [first] = missing;
  const previous = all
    .filter(({ event }) => event.seq < acquire.seq)
    .flatMap(({ acquisitions }) => acquisitions)
    .findLast(({ stored }) => first !== undefined && stored === first);
  const contract = previous && !met ? 'SHARE-009' : plan.size > 1 ? 'SHARE-007' : 'SHARE-002';
  const text = `had not acquired ${missing.length} records after ${Math.round(acquire.at - acquire.since)} ms`;
  // The history decides whether the records arrived. If the wait succeeded, an uncertain send may have been stored only
  // afterwards, and is not required.
  const hasCome = args.hold
    ? args.on.every((name) => batches.some(({ member }) => member.name === name))
    : !missing.some(({ origin }) => !met || (origin?.done ?? Infinity) < acquire.seq);
  judge.checkInTime(contract, 'not-delivered', hasCome, { ...acquire, bounded: !met }, step, () => [
    atLine(`member ${quoteAll(args.on)}`, text, acquire),
    ...(first ? [brokerHolds(first)] : []),
    ...(previous ? [citeAcquisition(previous, ', and it never returned')] : []),
  ]);
}

/** A broker serves the fetches of a member that it has evicted, and only a heartbeat's answer tells that member so. */
function mayBeEvictedUnawares(run: Run, { since }: Acquire): boolean {
  const wasTold = run.controlsOf('adversary.arm').some(({ args }) => REMOVAL_CODES.includes(args.code ?? 0));
  return !wasTold && faultsOf(run).some(({ from, to }) => from < since && since < to + RECOVERY_TIME);
}

/** Few clients expose their epoch, so the witness reads that of each member that acquired something. */
function judgeMembers(run: Run, acquire: Acquire, batches: Batch[], judge: Judge): void {
  for (const state of acquire.met ? run.statesOf(acquire, 'group') : []) {
    const { group, protocol } = state.fact;
    for (const [{ name, open }, event] of new Map(batches.map(({ member, event }) => [member, event]))) {
      if (open.command.group !== group) continue;
      const epoch = findMember(state.fact, open.command)?.epoch;
      if (epoch === undefined && mayBeEvictedUnawares(run, acquire)) {
        judge.excuse('evicted-unawares');
        continue;
      }
      judge.checkInTime(
        'SHARE-005',
        'wrong-epoch',
        protocol === 'share' && (epoch ?? 0) > 0,
        acquire,
        acquire.step,
        () => [
          clientSaid(`member "${name}"`, 'acquired records', event),
          brokerShows(
            `group "${group}"`,
            `a ${protocol} group, with "${name}" ${epoch == null ? 'absent' : `at epoch ${epoch}`}`,
            state,
          ),
        ],
      );
    }
  }
}
