import { applyAssignment } from '../../formats/protocol/consumer.ts';
import { findMember } from '../../formats/state.ts';
import { partitionKey } from '../../formats/values.ts';
import type { Citation } from '../../formats/verdict.ts';
import { atLine, brokerShows, clientSaid } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import type { Control, Handle, State } from '../run/types.ts';
import { judgeBalance } from './assignors.ts';
import { isGivenUp } from './giving-up.ts';

type Member = Handle<'consumer.open'>;
const PROTOCOLS = { direct: null, classic: 'classic', kip848: 'consumer' };

/** Compares the broker's description of each group with what its members reported. */
export function judgeMembership(run: Run, consumers: Member[], judge: Judge): void {
  for (const { name, open, events } of consumers) {
    for (const event of events) {
      if (event.event !== 'assigned' || event.epoch == null) continue;
      judge.check('CONS-004', 'wrong-epoch', event.epoch > 0, open.step, () => [
        clientSaid(`consumer "${name}"`, `assigned at epoch ${event.epoch}`, event),
      ]);
    }
  }
  const settles = run.controlsOf('group.settle');
  for (const control of [...settles, ...run.controlsOf('receive')]) {
    for (const state of run.statesOf(control, 'group')) {
      for (const { name, open } of consumers) {
        if (
          !control.args.on.includes(name) ||
          open.command.group !== state.fact.group ||
          state.fact.members.length === 0
        )
          continue;
        judge.check(
          'CONS-004',
          'wrong-protocol',
          state.fact.protocol === PROTOCOLS[open.command.protocol] || mayBeConverted(open, consumers, state),
          control.step,
          () => [
            atLine(`consumer "${name}"`, `was asked for the ${open.command.protocol} protocol`, open),
            brokerShows(`group "${state.fact.group}"`, `a ${state.fact.protocol} group`, state),
          ],
        );
      }
    }
  }
  for (const settle of settles.filter((each) => !isGivenUp(run, each))) {
    const members = consumers.filter(({ name }) => settle.args.on.includes(name));
    for (const state of run.statesOf(settle, 'group')) judgeSettled(run, settle, members, state, judge);
  }
}

/** A group that a KIP-848 member has joined runs under that protocol, and goes on serving its classic members. */
function mayBeConverted({ command }: Member['open'], consumers: Member[], { fact, history }: State<'group'>): boolean {
  const converts = ({ open }: Member): boolean =>
    open.command.group === command.group && open.command.protocol === 'kip848' && open.seq < history;
  return command.protocol === 'classic' && fact.protocol === PROTOCOLS.kip848 && consumers.some(converts);
}

function judgeSettled(
  run: Run,
  settle: Control<'group.settle'>,
  members: Member[],
  state: State<'group'>,
  judge: Judge,
): void {
  const { fact } = state;
  const span = { ...settle, bounded: !settle.met };
  const shows = (text: string): Citation => brokerShows(`group "${fact.group}"`, text, state);
  const reports = members.map((member) => reportOf(member, settle.seq));
  const says = reports.map(({ member, owned, seq }) =>
    clientSaid(`consumer "${member.name}"`, `owns ${[...owned].sort().join(', ') || 'nothing'}`, { seq }),
  );

  if (
    !judge.checkInTime('CONS-005', 'not-stable', fact.state === 'Stable', span, settle.step, () => [
      shows(`the state ${fact.state}`),
    ])
  )
    return;

  const ids = reports.flatMap(({ id }) => id ?? []);
  const isCounted = fact.members.length === members.length && new Set(ids).size === ids.length;
  const counted = `${fact.members.length} members, where ${members.length} are live with the IDs ${ids.join(', ')}`;
  if (!judge.checkInTime('CONS-007', 'member-count', isCounted, span, settle.step, () => [shows(counted)])) return;

  const subscribed = run
    .statesOf(settle, 'topic')
    .flatMap(({ fact: { topic, partitions } }) =>
      (partitions ?? []).map(({ partition }) => partitionKey({ topic, partition })),
    );
  const assigned = fact.members.flatMap(({ partitions }) => partitions.map(partitionKey));
  const isCovered = assigned.toSorted().join() === subscribed.sort().join();
  if (
    !judge.checkInTime('CONS-006', 'partitions-uncovered', isCovered, span, settle.step, () => [
      shows(`${assigned.join(', ') || 'nothing'} assigned, of ${subscribed.join(', ')}`),
      ...says,
    ])
  )
    return;

  judgeBalance(members, state, settle.step, judge);

  for (const [index, { member, owned }] of reports.entries()) {
    const truth = (findMember(fact, member.open.command)?.partitions ?? []).map(partitionKey).sort();
    judge.checkInTime(
      'CONS-010',
      'wrong-assignment',
      truth.join() === [...owned].sort().join(),
      span,
      settle.step,
      () => [...says.slice(index, index + 1), shows(`"${member.name}" owns ${truth.join(', ') || 'nothing'}`)],
    );
  }
}

/** Returns the partitions and the member ID that a member had reported up to the history line `until`. */
function reportOf(
  member: Member,
  until: number,
): { member: Member; owned: Set<string>; id?: string | null; seq: number } {
  const report: ReturnType<typeof reportOf> = { member, owned: new Set(), seq: member.open.seq };
  for (const event of member.events) {
    if (event.seq > until || (event.event !== 'assigned' && event.event !== 'revoked' && event.event !== 'lost'))
      continue;
    applyAssignment(report.owned, event);
    Object.assign(report, { seq: event.seq }, event.event === 'assigned' && { id: event.member_id });
  }
  return report;
}
