// Proofs for the bootstrap lists that a scenario chooses, and for connections that are closed for being idle.
import type { Citation } from '../../formats/verdict.ts';
import { atLine } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import { eventsOf } from './relays.ts';

/** A broker's new address is dead until the broker has moved there, and may be live afterwards. */
const FOUND_AS = {
  dead: ['refused'],
  silent: ['silent'],
  new_address: ['refused', 'answered', 'silent'],
  // A gateway may be slow to turn nonsense away, but it must be there.
  gateway: ['answered', 'silent'],
  sni_gateway: ['answered', 'silent'],
};

/** Checks that each client was given the list that its step asks for (NET-101). */
export function proveAddresses(run: Run, judge: Judge): void {
  for (const call of run.callsOf('client.open')) {
    const step = run.stepOf(call.step);
    const wanted = step?.action === 'client.open' ? step.args.bootstrap : undefined;
    if (!wanted) continue;
    const { entries = [] } =
      run.entriesOf('bootstrap').findLast((each) => each.step === call.step && each.seq < call.seq) ?? {};
    const isAsWanted = wanted.every(
      (entry, index) => typeof entry === 'number' || FOUND_AS[entry].includes(entries[index]?.found ?? ''),
    );
    const isGiven =
      entries.length === wanted.length &&
      entries.map(({ address }) => address).join() === call.command.connection.bootstrap.join();
    judge.check('NET-101', 'fault-unproven', isAsWanted && isGiven, call.step, () => [
      atLine(
        'the bootstrap list',
        `was to be ${wanted.join(', ')}, and was found as ${entries.map(({ found }) => found ?? 'a broker').join(', ')}`,
        call,
      ),
    ]);
  }
}

/** The faults that found no idle connection to close. */
export function findUnmetIdleness(run: Run): [string, Citation][] {
  return run.controlsOf('network.close_idle').flatMap((control): [string, Citation][] => {
    const ended = eventsOf(run, 'network_proxy', 'ended').find(({ fault }) => fault === control.args.as);
    return ended?.closed
      ? []
      : [[control.step, atLine(`fault "${control.args.as}"`, 'closed no connection', ended ?? control)]];
  });
}
