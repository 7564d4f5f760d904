// WIRE-102: a member must keep in touch with its coordinator, and join again when it is told to.
import { REMOVAL_CODES } from '../../formats/faults/codes.ts';
import { atLine, brokerServed, type Citation, nameHandle } from '../citations.ts';
import { eventsOf } from '../faults/relays.ts';
import type { Judge } from '../judge.ts';
import { isCall, type Run } from '../run/run.ts';
import type { Handle } from '../run/types.ts';
import { absencesOf, type Disturbance, faultsOf, membersOf, RECOVERY_TIME, sessionOf } from './disturbances.ts';

/** The broker takes any of these for a sign of life. */
const SIGNS_OF_LIFE = [
  'JoinGroup',
  'SyncGroup',
  'Heartbeat',
  'OffsetCommit',
  'ConsumerGroupHeartbeat',
  'ShareGroupHeartbeat',
];
const HEARTBEATS = ['Heartbeat', 'ConsumerGroupHeartbeat', 'ShareGroupHeartbeat'];
/** The codes with which a heartbeat's answer tells a member to join again. */
const REJOIN_CODES = new Map([
  [22, 'ILLEGAL_GENERATION'],
  [25, 'UNKNOWN_MEMBER_ID'],
  [27, 'REBALANCE_IN_PROGRESS'],
  [110, 'FENCED_MEMBER_EPOCH'],
]);
/** Java, librdkafka and franz-go join again within a second. A member's session is the bound where it is shorter. */
const REJOIN_BOUND = 15_000;

/** One member, from when it had joined until it had a reason to stop. */
interface Membership {
  member: Handle;
  from: number;
  to: number;
  disturbances: Disturbance[];
}

/** An answer that told a member to join again. */
interface Order {
  at: number;
  citation: Citation;
  /** How many faults it took to give that answer. */
  faults: number;
  isRemoval: boolean;
}

export function judgeHeartbeats(run: Run, judge: Judge): void {
  if (!run.hasEveryRequest) return;
  const faults = faultsOf(run);
  const members: Handle[] = [...membersOf(run), ...run.handlesOf('share.open')];
  for (const member of members) {
    const joined = run.requestsOf(member, ...SIGNS_OF_LIFE).find(({ errors }) => !errors);
    if (!joined) continue;
    // A join is logged only once it is answered, and in a run that ended early one may still be waiting for other members.
    const lastSeen = Math.max(...run.requestsOf(member, ...SIGNS_OF_LIFE).map(({ until }) => until));
    const to = Math.min(endOfMembership(run, member), run.finished || members.length === 1 ? Infinity : lastSeen);
    const membership = { member, from: joined.at, to, disturbances: [...faults, ...absencesOf(run, member)] };
    if (judgeRejoining(run, membership, judge)) judgeSilence(run, membership, judge);
  }
}

/** A client that reports an error may stop, which is its right. */
function endOfMembership(run: Run, { calls, events, process }: Handle): number {
  const ends = [
    calls.find((call) => isCall(call, 'close') || (isCall(call, 'consumer.subscribe') && !call.command.topics.length)),
    events.find(({ event }) => event === 'error' || event === 'stopped'),
    run.entriesOf('process').find(({ name, change }) => name === process && change === 'ended'),
    run.entriesOf('pulse').at(-1) ?? run.entriesOf('exit')[0],
  ];
  return Math.min(...ends.map((line) => line?.at ?? Infinity));
}

function judgeSilence(run: Run, { member, from, to, disturbances }: Membership, judge: Judge): void {
  const signs = run.requestsOf(member, ...SIGNS_OF_LIFE).filter(({ at }) => at >= from && at < to);
  let [latest] = signs;
  for (const next of [...signs, undefined]) {
    if (!latest) return;
    const last = latest;
    const at = next?.at ?? to;
    const excused = disturbances.filter((each) => each.from < at).map((each) => each.to + RECOVERY_TIME);
    const since = Math.max(last.until, ...excused);
    judge.checkInTime(
      'WIRE-102',
      'silent',
      at - since <= sessionOf(member),
      { since, at, bounded: true },
      member.open.step,
      () => [
        atLine(nameHandle(member), `was a member, with a session of ${sessionOf(member)} ms`, member.open),
        { ...brokerServed(last), subject: `then nothing for ${Math.round(at - last.until)} ms` },
      ],
    );
    if (next && next.until > last.until) latest = next;
  }
}

/** Returns false if the member failed to join again, which also explains any silence. */
function judgeRejoining(run: Run, { member, to, disturbances }: Membership, judge: Judge): boolean {
  const joins = run
    .requestsOf(member, 'JoinGroup', 'ConsumerGroupHeartbeat', 'ShareGroupHeartbeat')
    .filter(({ api, asked }) => api === 'JoinGroup' || asked?.generation === 0);
  const isObeyed = ({ at }: Order): boolean => joins.some(({ until }) => until >= at);
  const orders = findOrdersToRejoin(run, member);
  // A member may put a rebalance off while its handler runs. One that has been removed gains no time by being told again.
  const told = orders.find((order) => order.isRemoval && !isObeyed(order)) ?? orders.at(-1);
  if (!told) return true;
  const since = Math.max(told.at, ...disturbances.filter(({ from }) => from < to).map((each) => each.to));
  // Other faults than the one that told it may have left the client waiting.
  const bound = Math.min(sessionOf(member), REJOIN_BOUND) + (disturbances.length > told.faults ? RECOVERY_TIME : 0);
  return judge.checkInTime(
    'WIRE-102',
    'not-rejoined',
    isObeyed(told) || to - since <= bound,
    { since, at: to, bounded: true },
    member.open.step,
    () => [
      told.citation,
      atLine(nameHandle(member), `had not joined again ${Math.round(to - told.at)} ms later`, member.open),
    ],
  );
}

function findOrdersToRejoin(run: Run, member: Handle): Order[] {
  const real = run
    .requestsOf(member, ...HEARTBEATS)
    .filter(({ errors }) => errors?.some((code) => REJOIN_CODES.has(code)))
    .map((request) => ({
      at: request.at,
      citation: brokerServed(request),
      faults: 0,
      isRemoval: REMOVAL_CODES.some((code) => request.errors?.includes(code)),
    }));
  const faked = run.controlsOf('adversary.arm').flatMap(({ args, since }) => {
    const request = eventsOf(run, 'protocol_adversary', 'request').find(
      ({ fault, api, client_id }) =>
        fault === args.as && HEARTBEATS.includes(api ?? '') && client_id === run.prefix + member.name,
    );
    const name = REJOIN_CODES.get(args.code ?? 0);
    if (!request || !name) return [];
    // The history may have the request later than it was made, and the fault's own step is surely no later.
    return [
      {
        at: since,
        citation: atLine(
          nameHandle(member),
          `its heartbeat was answered with the error ${args.code} (${name})`,
          request,
        ),
        faults: 1,
        isRemoval: REMOVAL_CODES.includes(args.code ?? 0),
      },
    ];
  });
  return [...real, ...faked].sort((a, b) => a.at - b.at);
}
