// The adversary tells no lie that a correct client couldn't survive. These are the rules for what it may be asked to do.
import type { FaultKind } from '../../formats/faults/adversary.ts';
import {
  failsByPartition,
  honestCodesOf,
  ORDERED,
  PARTITION_CODES,
  type TargetApi,
} from '../../formats/faults/codes.ts';
import type { Step } from '../../formats/scenario.ts';
import type { ProgramState } from '../state.ts';
import type { StepProblem } from './rules.ts';

type Aim = Step<'adversary.arm'>['args'];

const FETCHES: TargetApi[] = ['Fetch', 'ShareFetch'];
/** The faults that only some APIs can have. */
const ONLY_FOR: Partial<Record<FaultKind, TargetApi[]>> = {
  stale_metadata: ['Metadata'],
  narrow_versions: ['ApiVersions'],
  forged_signature: ['SaslAuthenticate'],
  bad_checksum: FETCHES,
  bad_batch_length: FETCHES,
  bad_record_count: FETCHES,
  bad_record_length: FETCHES,
};
/** The fields that one fault needs, and no other takes. */
const OWN_FIELDS = { code: 'error', time: 'throttle', versions: 'narrow_versions' } as const;

export function* checkAim(aim: Aim, state: ProgramState): Generator<StepProblem> {
  const { api, fault, client, times } = aim;
  if (api.length === 0) yield [['api'], 'names no API'];
  for (const [field, owner] of Object.entries(OWN_FIELDS))
    if ((fault === owner) !== (aim[field as keyof Aim] !== undefined))
      yield [[field], `goes with the fault \`${owner}\`, and with no other`];
  for (const field of ['forward', 'partition'] as const)
    if (fault !== 'error' && aim[field] !== undefined)
      yield [[field], 'goes with the fault `error`, and with no other'];
  if (fault === 'prolong' && times !== 'all')
    yield [['times'], 'must be `all`, as nobody knows which request the broker will refuse'];

  const taken = state.activeFaults.flatMap(({ action, args }) =>
    action === 'adversary.arm' && args.client === client ? args.api : [],
  );
  for (const name of api) {
    const only = ONLY_FOR[fault];
    if (only && !only.includes(name)) yield [['api'], `the fault \`${fault}\` is for ${only.join(' or ')}`];
    if (fault === 'reorder' && ORDERED.includes(name))
      yield [['api'], `the order in a reply to ${name} means something`];
    yield* checkCode(aim, name);
    if (taken.includes(name)) yield [['api'], `another fault is still aimed at this client's ${name}`];
  }
}

function* checkCode({ code, forward, partition }: Aim, api: TargetApi): Generator<StepProblem> {
  if (code === undefined) return;
  const honest = honestCodesOf(api, forward);
  if (!honest.includes(code)) {
    const when =
      forward === undefined
        ? ''
        : forward
          ? 'once the broker has done its work, '
          : 'before the broker has done its work, ';
    yield [
      ['code'],
      `${when}${honest.length > 0 ? `only ${honest.join(', ')}` : 'no code'} can be a true answer to ${api}`,
    ];
  }
  if (partition === undefined) return;
  if (!failsByPartition(api)) yield [['partition'], `one partition can't fail by itself in ${api}`];
  else if (!PARTITION_CODES.includes(code)) yield [['partition'], `the code ${code} is about a whole request`];
}
