import { type Shaping, shapingOf } from '../../formats/faults/network.ts';
import type { Flow } from '../../formats/faults/relay.ts';
import type { HistoryEntry } from '../../formats/history.ts';
import { groupBy } from '../../formats/lists.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Control } from '../run/types.ts';
import type { Attempt } from './attempts.ts';
import { begunIn, requireProgress, within } from './progress.ts';
import { eventsOf, type RecordedRelayEvent } from './relays.ts';

const SHAPING_ACTIONS = ['network.blackhole', 'network.delay', 'network.throttle', 'network.slice'] as const;

interface ShapingFault {
  control: Control<(typeof SHAPING_ACTIONS)[number]>;
  shaping: Shaping;
  /** The proxy's `begun` and `ended` for it, which must be one of each. */
  events: RecordedRelayEvent<'begun' | 'ended'>[];
  ended?: RecordedRelayEvent<'ended'>;
}

/** Checks that the proxy treated the bytes as each step asked (NET-001). */
export function proveNetwork(run: Run, judge: Judge): void {
  for (const { control, shaping, events, ended } of shapingFaultsOf(run)) {
    const cite = (text: string): Citation[] => [atLine(`fault "${control.args.as}"`, text, ended ?? control)];
    const isPaired = events.map(({ event }) => event).join() === 'begun,ended' && ended?.flows !== undefined;
    if (
      !judge.check('NET-001', 'fault-unproven', isPaired, control.step, () =>
        cite('was not begun once, and then ended once'),
      )
    )
      continue;
    for (const direction of shaping.directions) {
      const flow = ended?.flows?.[direction];
      const flaw = flow && flawIn(flow, shaping, ended?.duration ?? 0);
      judge.check('NET-001', 'fault-unproven', !flaw, control.step, () =>
        cite(`${flaw}, ${direction.replaceAll('_', ' ')}`),
      );
    }
  }
  for (const { control, cut } of cutsOf(run))
    judge.check('NET-001', 'fault-unproven', cut !== undefined, control.step, () => [
      atLine('the proxy', 'reported no cut', control),
    ]);
}

function flawIn(flow: Flow, { isHeld, delay, rate, slice }: Shaping, duration: number): string | undefined {
  const { arrived, forwarded, largest_write, shortest_wait } = flow;
  if (forwarded > arrived) return `forwarded ${forwarded} of ${arrived} bytes`;
  if (isHeld && forwarded > 0) return `let ${forwarded} bytes through`;
  if (delay !== undefined && (shortest_wait ?? delay) < delay) return `let bytes through after ${shortest_wait} ms`;
  if (rate !== undefined && forwarded > (rate * duration) / 1000)
    return `let ${forwarded} bytes through in ${duration} ms`;
  if (slice !== undefined && largest_write > slice) return `wrote ${largest_write} bytes at once`;
  return undefined;
}

/** The faults that met no traffic, and so showed nothing. */
export function findUnmetNetworkFaults(run: Run): [string, Citation][] {
  const faults = shapingFaultsOf(run).flatMap(({ control, shaping, ended }): [string, Citation][] => {
    const isMet = shaping.directions.some(
      (way) => (ended?.flows?.[way][shaping.isHeld ? 'arrived' : 'forwarded'] ?? 0) > 0,
    );
    return isMet ? [] : [[control.step, atLine(`fault "${control.args.as}"`, 'never met a byte', ended ?? control)]];
  });
  // A cut may find no connection if another fault made the client close them all. That fault is checked separately.
  const cuts = cutsOf(run).filter(
    ({ control, cut }) => cut?.connections === 0 && !isFaulted(run, control.args.client, cut.seq),
  );
  return [
    ...faults,
    ...cuts.map(({ control }): [string, Citation] => [control.step, atLine('the cut', 'found no connection', control)]),
  ];
}

/** Checks how sends ended during each fault (NET-003), and that the client made progress after it (NET-004). */
export function judgeNetwork(run: Run, attempts: Attempt[], judge: Judge): void {
  const faults = shapingFaultsOf(run);
  const faultStarts = faultStartsOf(run);
  const byClient = groupBy(attempts, ({ client }) => client);
  const recover = (client: string, event: RecordedRelayEvent, cause: Citation): void => {
    if (isFaulted(run, client, event.seq)) return;
    const to = faultStarts.find((seq) => seq > event.seq) ?? Infinity;
    requireProgress('NET-004', { from: event.seq, to, cause }, byClient.get(client) ?? [], judge);
  };
  for (const { control, cut } of cutsOf(run))
    if (cut) recover(control.args.client, cut, atLine('the proxy', `cut ${cut.connections} connections`, cut));

  for (const { control, shaping, ended } of faults) {
    const { as: name, client } = control.args;
    const heal = run.controlsOf('network.heal').find(({ args }) => args.fault === name);
    if (heal && ended) recover(client, ended, atLine(`fault "${name}"`, 'was healed', ended));
    // The proxy ends a fault before it reports that, so the fault is only certain to hold until the harness asks for its end.
    const window = { from: control.seq, to: heal?.begun ?? ended?.seq ?? 0 };
    const sends = begunIn(window, byClient.get(client) ?? []).filter(
      ({ send }) => send && send.producer.open.command.acks !== 0,
    );
    const cause = atLine(`fault "${name}"`, shaping.isHeld ? 'held every byte' : 'only slowed the bytes', control);
    if (shaping.isHeld) {
      const answered = new Set(within(window, sends).filter(({ isDone }) => isDone));
      for (const send of sends)
        judge.check('NET-003', 'send-succeeded', !answered.has(send), send.step, () => [cause, send.cite()]);
    } else if (
      !isFaulted(run, client, window.from, name) &&
      !faultStarts.some((seq) => window.from < seq && seq < window.to)
    ) {
      for (const send of within(window, sends)) {
        const { isDone, begun, ended: end = begun, step } = send;
        judge.checkInTime('NET-003', 'send-failed', isDone, { since: begun.at, at: end.at }, step, () => [
          cause,
          send.cite(),
        ]);
      }
    }
  }
}

/** The lines at which a fault of any kind began. */
function faultStartsOf(run: Run): number[] {
  return run.entries
    .filter((entry) => changeIn(entry)?.[1] === 'begins' || (entry.kind === 'relay' && entry.event.event === 'cut'))
    .map(({ seq }) => seq);
}

/** The lasting fault, of any kind, that begins or ends at a line. */
export function changeIn(entry: HistoryEntry): [fault: string, change: 'begins' | 'ends'] | undefined {
  if (entry.kind === 'relay' && entry.event.event === 'begun') return [entry.event.fault, 'begins'];
  if (entry.kind === 'relay' && entry.event.event === 'ended') return [entry.event.fault, 'ends'];
  if (entry.kind !== 'policy' && entry.kind !== 'outage') return undefined;
  if (entry.phase === 'applied' || entry.phase === 'stopped') return [entry.fault, 'begins'];
  return entry.phase === 'removed' || entry.phase === 'ready' ? [entry.fault, 'ends'] : undefined;
}

/** Whether, just after that line, any fault but `except` could stand in this client's way. */
function isFaulted(run: Run, client: string, seq: number, except?: string): boolean {
  const aimed = ([...SHAPING_ACTIONS, 'network.close_idle', 'adversary.arm'] as const).flatMap((action) =>
    run.controlsOf(action),
  );
  const ignored = new Set([except, ...aimed.filter(({ args }) => args.client !== client).map(({ args }) => args.as)]);
  const active = new Set<string>();
  for (const entry of run.entries.filter((each) => each.seq <= seq)) {
    const [fault, change] = changeIn(entry) ?? [];
    if (fault !== undefined) active[change === 'begins' ? 'add' : 'delete'](fault);
  }
  return [...active].some((fault) => !ignored.has(fault));
}

function shapingFaultsOf(run: Run): ShapingFault[] {
  const all = eventsOf(run, 'network_proxy', 'begun', 'ended');
  return SHAPING_ACTIONS.flatMap((action) => run.controlsOf(action)).map((control) => {
    const events = all.filter(({ fault }) => fault === control.args.as);
    const ended = events.find((each): each is RecordedRelayEvent<'ended'> => each.event === 'ended');
    return { control, shaping: shapingOf(control.args), events, ended };
  });
}

function cutsOf(run: Run): { control: Control<'network.cut'>; cut?: RecordedRelayEvent<'cut'> }[] {
  const cuts = eventsOf(run, 'network_proxy', 'cut');
  return run.controlsOf('network.cut').map((control) => ({
    control,
    cut: cuts.find(({ route, seq }) => route === control.args.client && control.begun <= seq && seq < control.seq),
  }));
}
