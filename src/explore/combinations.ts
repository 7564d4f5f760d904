// What a case can show. There are far more cases than any budget has room for, but most bugs need only two or three of a case's
// parts. So each case is seen as the combinations of parts that it has, and each combination has a rank.
import type { Case } from './case.ts';
import { type Aim, LENGTHS, type Length, SESSION } from './faults.ts';

/** `first` is for the few that any exploration must reach, and ten minutes are about enough for those that are `likely`. */
export const RANKS = { first: 4, likely: 3, possible: 2, remote: 1 } as const;
const { first, likely, possible, remote } = RANKS;

type Combination = [name: string, rank: number];
type Faulted = Case & { aim: Aim & { length: Length } };

/** Each group protocol has its own code for these. */
const MEMBERSHIP = ['JoinGroup', 'SyncGroup', 'ConsumerGroupHeartbeat'];
/** These carry what an application waits for when it commits or flushes. */
const CARRYING = ['Produce', 'AddPartitionsToTxn'];
/** A client learns of these only from the broker, so its connection must be free while its request is pending. */
const FROM_OUTSIDE = /^(member-|topic-|fence|write)/;
/** These end or disturb what a handle is doing, where the others only add to it. */
const UPSETTING = /^(close|commit|abort|seek|cancel|resubscribe|member-|fence|send$)/;
/** These are calls that wait for the broker, and that a client may give up on. */
const WAITING = /^(commit|abort|flush)/;

export function combinationsOf(explored: Case): Combination[] {
  const { workload, phase, aim, second, meanwhile, setting, style } = explored;
  const { name, family } = workload;
  if (meanwhile && !aim)
    return [
      [`${family} ${meanwhile}`, first],
      [`${name} ${meanwhile}`, likely],
      [`${name} ${phase} ${meanwhile}`, possible],
    ];
  if (!aim)
    return [
      [`${family} ${setting ?? style}`, setting ? possible : likely],
      [`${name} ${setting ?? style}`, possible],
    ];
  if (second)
    return [
      [`${family} ${aim.api} ${second.api} ${second.fault.kind}`, second.fault.kind === 'refusal' ? remote : possible],
      [`${name} ${phase} ${aim.api} ${aim.fault.kind} ${second.api}`, remote],
    ];
  if (setting) return [[`${family} ${aim.api} ${aim.fault.kind} ${setting}`, remote]];
  const faulted = { ...explored, aim };
  // A case with a `meanwhile` also shows how the client gets over its fault, unless the handle isn't used again.
  const all = [
    ...(meanwhile === 'close' ? [] : ofFault(faulted)),
    ...(meanwhile ? ofMeanwhile(faulted, meanwhile) : []),
  ];
  // An admin keeps little state, and its calls mostly share their code.
  return family === 'admin' ? [...all.map(lowered), ...ofAdmin(faulted)] : all;
}

const lowered = ([name, rank]: Combination): Combination => [name, Math.max(remote, rank - 1)];

function ofFault({
  workload: { name, family },
  phase,
  aim: { api, fault, length },
  meanwhile,
}: Faulted): Combination[] {
  const { kind } = fault;
  const isLong = LENGTHS[length] > SESSION;
  const place: Combination = [`${name} ${phase} ${api} ${kind}`, kind === 'refusal' ? remote : possible];
  // The most telling cases are kept plain, as what happens meanwhile could mend the harm.
  const plain = (combination: Combination): Combination[] => (meanwhile ? [] : [combination]);
  const code = `${family === 'admin' ? family : ''} ${api} ${fault.name}`;
  switch (kind) {
    case 'rejoin':
      return [...plain([`${code} ${isLong}`, isLong ? possible : first]), [`${name} ${code}`, possible], place];
    case 'retriable':
      return [
        [code, fault.fields.partition === undefined ? likely : possible],
        [`${family} ${api} ${kind} ${length}`, possible],
        // No caller hears that the retries of a request in the background have run out.
        ...(length === '30s' ? plain([`${family} ${api} outlasted`, phase === 'running' ? first : likely]) : []),
        place,
      ];
    case 'refusal':
      return [[code, possible], [`${family} ${api} ${kind} ${length}`, remote], place];
    case 'move':
      return [[`${family} ${api} ${kind}`, likely], place];
    default:
      // All of a handle's requests go through the same code for its connections, and differ in what they make of its errors.
      return [
        ...plain([`${family} ${fault.name} ${isLong}`, isLong === (kind === 'delay') ? likely : possible]),
        [`${family} ${api} ${kind}`, kind === 'delay' ? possible : likely],
        [`${family} ${api} ${kind} ${length}`, length === '30s' || length === 'once' ? possible : remote],
        [code, remote],
        place,
      ];
  }
}

function ofMeanwhile({ workload, phase, aim: { api, fault, length } }: Faulted, meanwhile: string): Combination[] {
  const { name, family } = workload;
  const common: Combination = [`${family} ${api} ${fault.kind} ${meanwhile} ${length}`, remote];
  // A call that is given up leaves its work half done, and the next call must cope with that.
  if (WAITING.test(meanwhile) && fault.kind === 'loss' && length === '30s')
    return [[`${family} ${api} ${meanwhile} given up`, CARRYING.includes(api) ? first : possible], common];
  // A late answer to a join leaves a member in its old generation. Only a brief delay is no excuse for losing partitions.
  if (MEMBERSHIP.includes(api) && fault.name === 'stall' && length === 'once' && !FROM_OUTSIDE.test(meanwhile))
    return [[`${name} ${phase} ${api} ${meanwhile} briefly`, meanwhile === 'commit' ? first : possible], common];
  // A request is pending, and the client still at ease, while its answer is late or it is being retried for a moment.
  const isRetried = fault.kind === 'retriable' && fault.fields.partition === undefined;
  if (length !== '2s' || !(isRetried || fault.name === 'stall')) return [common];
  const isTelling = UPSETTING.test(meanwhile) && FROM_OUTSIDE.test(meanwhile) === isRetried;
  const what = `${phase} ${api} ${meanwhile} ${fault.kind}`;
  return [
    [`${MEMBERSHIP.includes(api) ? name : family} ${what}`, isTelling ? likely : possible],
    [`${name} ${what} alone`, remote],
    common,
  ];
}

function ofAdmin({ aim: { api, fault }, meanwhile }: Faulted): Combination[] {
  if (meanwhile) return fault.name === 'stall' ? [[`admin ${meanwhile}`, likely]] : [];
  if (fault.kind === 'retriable') return [[`admin ${api} retried`, likely]];
  return fault.fields.code === undefined ? [[`admin ${fault.kind}`, likely]] : [];
}
