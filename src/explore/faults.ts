// The faults that a case can aim at a request, and for how long.
import type { FaultKind } from '../formats/faults/adversary.ts';
import { failsByPartition, honestCodesOf, PARTITION_CODES, TARGETS, type TargetApi } from '../formats/faults/codes.ts';
import { CODES, PASSING_CODES } from '../formats/protocol/failure.ts';

/** Faults of one kind tend to meet the same code in a client. A client may give up for good after a `refusal`. */
export type Kind = 'retriable' | 'rejoin' | 'refusal' | 'delay' | 'loss' | 'cut' | 'move';

export interface Fault {
  name: string;
  kind: Kind;
  /** What becomes of a request, in a title. */
  says: string;
  /** The fields of its `adversary.arm` step. */
  fields: { fault: FaultKind; code?: number; partition?: number };
  /** The role that really moves while the request is held. */
  moves?: 'leader' | 'group_coordinator' | 'transaction_coordinator';
}

/** A fault at the requests to one API. */
export interface Aim {
  api: TargetApi;
  fault: Fault;
}

/** A member's session, and the time after which a client that takes a request timeout gives a request up. */
export const SESSION = 4000;
export const REQUEST_TIMEOUT = 5000;

/**
 * How many milliseconds a fault holds after its first hit. `once` hits one request, and the others hit all. They last for a few
 * retries, past the session and the request timeout, and past the retries that clients make by default.
 */
export const LENGTHS = { once: 300, '2s': 2000, '6s': 6000, '30s': 30_000 } as const;
export type Length = keyof typeof LENGTHS;

/** Beside the codes that pass by themselves, these ask only for fresh metadata, a new fetch session or another broker. */
const RETRIABLE_CODES = [...PASSING_CODES, 3, 9, 41, 70, 71, 103, 106, 122, 123];

const ON_THE_WAY: Fault[] = (
  [
    ['stall', 'delay', 'answered late'],
    ['hold_request', 'delay', 'delivered late'],
    ['drop_request', 'loss', 'lost'],
    ['drop_reply', 'loss', 'left without an answer'],
    ['disconnect_before_request', 'cut', 'cut off before the broker'],
    ['disconnect_after_request', 'cut', 'cut off before the answer'],
    ['partial_frame', 'cut', 'cut off in the middle of the answer'],
  ] as const
).map(([fault, kind, says]) => ({ name: fault, kind, says, fields: { fault } }));

export const HALF_REPLY = ON_THE_WAY.find(({ name }) => name === 'partial_frame') as Fault;
export const CLEAN_CUT = ON_THE_WAY.find(({ name }) => name === 'disconnect_after_request') as Fault;

const MOVED_ROLES: Record<NonNullable<Fault['moves']>, TargetApi[]> = {
  leader: ['Produce', 'Fetch', 'ListOffsets', 'ShareFetch', 'ShareAcknowledge'],
  group_coordinator: [
    'JoinGroup',
    'SyncGroup',
    'Heartbeat',
    'LeaveGroup',
    'OffsetCommit',
    'OffsetFetch',
    'TxnOffsetCommit',
    'ConsumerGroupHeartbeat',
    'ShareGroupHeartbeat',
  ],
  transaction_coordinator: ['InitProducerId', 'AddPartitionsToTxn', 'AddOffsetsToTxn', 'EndTxn'],
};

/** A handshake is no place for an error code, and a client owes the broker no telemetry. */
const WITHOUT_ERRORS: TargetApi[] = ['ApiVersions', 'SaslHandshake', 'SaslAuthenticate'];
const NEVER_AIMED_AT: TargetApi[] = ['GetTelemetrySubscriptions', 'PushTelemetry'];

export function isTarget(api: string | null): api is TargetApi {
  return api !== null && Object.hasOwn(TARGETS, api) && !NEVER_AIMED_AT.includes(api as TargetApi);
}

export function faultsFor(api: TargetApi): Fault[] {
  const errors = WITHOUT_ERRORS.includes(api) ? [] : honestCodesOf(api).map(errorFault);
  const forOne = (failsByPartition(api) ? errors : [])
    .filter(({ kind, fields: { code = 0 } }) => kind === 'retriable' && PARTITION_CODES.includes(code))
    .slice(0, 2)
    .map(
      ({ name, says, fields, kind }): Fault => ({
        name: `${name}-in-part`,
        kind,
        says: `${says} for one partition`,
        fields: { ...fields, partition: 0 },
      }),
    );
  const moves = Object.entries(MOVED_ROLES)
    .filter(([, apis]) => apis.includes(api))
    .map(
      ([role]): Fault => ({
        name: `${role}-moves`,
        kind: 'move',
        says: `on the way as the ${role.replace('_', ' ')} moves`,
        fields: { fault: 'hold_request' },
        moves: role as Fault['moves'],
      }),
    );
  return [...errors, ...forOne, ...ON_THE_WAY, ...moves];
}

function errorFault(code: number): Fault {
  const kind = CODES.rebalance.includes(code) ? 'rejoin' : RETRIABLE_CODES.includes(code) ? 'retriable' : 'refusal';
  return { name: `error-${code}`, kind, says: `answered with the error ${code}`, fields: { fault: 'error', code } };
}

/** A role moves once, and longer refusals by its old owner are among the errors. */
export function lengthsOf({ kind }: Fault): Length[] {
  return kind === 'move' ? ['once'] : (Object.keys(LENGTHS) as Length[]);
}
