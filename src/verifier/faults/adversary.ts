import { findMember } from '../../formats/state.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Call, Control } from '../run/types.ts';
import { eventsOf, type RecordedRelayEvent } from './relays.ts';

const RELAY = 'protocol_adversary';

/** Checks that each fault was armed once (ADV-001), and hit exactly the requests that its step names (ADV-002). */
export function proveAdversary(run: Run, judge: Judge): void {
  const bounds = eventsOf(run, RELAY, 'begun', 'ended');
  const requests = eventsOf(run, RELAY, 'request');
  for (const control of run.controlsOf('adversary.arm')) {
    const { as: name, client, api, nth, times } = control.args;
    const own = bounds.filter(({ fault }) => fault === name);
    const [begun, ended] = own;
    const marked = requests.filter(({ fault }) => fault === name);
    const isArmed =
      own.map(({ event }) => event).join() === 'begun,ended' && marked.every(({ n }) => n > (begun?.n ?? n));
    const cite = (text: string, line: { seq: number } = control): Citation[] => [atLine(`fault "${name}"`, text, line)];
    if (
      !judge.check('ADV-001', 'fault-unproven', isArmed, control.step, () =>
        cite('was not armed once, before it hit'),
      ) ||
      !begun ||
      !ended
    )
      continue;

    // The adversary records every request, so the verifier can work out for itself which ones should have been hit.
    const targeted = requests
      .filter(
        (each) => each.route === client && api.some((one) => one === each.api) && begun.n < each.n && each.n < ended.n,
      )
      .filter(({ spared }) => !spared)
      .slice(nth - 1, times === 'all' ? undefined : nth - 1 + times);
    const mismatch = targeted.find(({ fault }) => fault !== name) ?? marked.find((each) => !targeted.includes(each));
    judge.check('ADV-002', 'fault-unproven', !mismatch, control.step, () =>
      cite(
        `${mismatch?.fault === name ? 'took' : 'let pass'} request ${mismatch?.correlation_id}, of ${mismatch?.api}`,
        mismatch,
      ),
    );
  }
}

/** Checks that a member whose eviction a step waited for was no longer in its group (ADV-002). */
export function proveEvictions(run: Run, judge: Judge): void {
  for (const wait of run.controlsOf('fault.await')) {
    const member = run.handlesOf('consumer.open').find(({ name }) => name === wait.args.evicts);
    if (!member || !wait.met) continue;
    const state = run.statesOf(wait, 'group').at(-1);
    judge.check(
      'ADV-002',
      'fault-unproven',
      state !== undefined && !findMember(state.fact, member.open.command),
      wait.step,
      () => [atLine(`fault "${wait.args.fault}"`, `was not seen to outlast the session of "${member.name}"`, wait)],
    );
  }
}

/** The faults that hit less often than their steps say. */
export function findUnmetAdversaryFaults(run: Run): [string, Citation][] {
  return run.controlsOf('adversary.arm').flatMap((control): [string, Citation][] => {
    const { as: name, api, times } = control.args;
    const { length } = hitsOf(run, control);
    if (times === 'all' ? length > 0 : length === times) return [];
    const text = `hit ${length} requests of ${api.join(' or ')}, and was to hit ${times === 'all' ? 'some' : times}`;
    return [[control.step, atLine(`fault "${name}"`, text, control)]];
  });
}

/** Whether the adversary hit this call's client while the call was in flight. */
export function wasTamperedWith(run: Run, { seq, answer, command }: Call): boolean {
  const open = 'handle' in command ? run.handles.get(command.handle)?.open.command : undefined;
  return run
    .controlsOf('adversary.arm')
    .filter(({ args }) => open && 'client' in open && args.client === open.client)
    .some((control) => hitsOf(run, control).some((hit) => seq < hit.seq && hit.seq < (answer?.seq ?? Infinity)));
}

export function hitsOf(run: Run, { args }: Control<'adversary.arm'>): RecordedRelayEvent<'hit'>[] {
  return eventsOf(run, RELAY, 'hit').filter(({ fault }) => fault === args.as);
}
