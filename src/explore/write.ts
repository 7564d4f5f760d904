// Turns a case into an ordinary scenario.
import { ACTIONS, Scenario } from '../formats/scenario.ts';
import { EDITION, MANIFEST_VERSION } from '../formats/versions.ts';
import { type Case, idOf } from './case.ts';
import { type Aim, LENGTHS, type Length, SESSION } from './faults.ts';
import {
  attempt,
  begun,
  type Meanwhile,
  type Phase,
  type Script,
  step,
  UNDISTURBED,
  type Written,
} from './workloads/workload.ts';

/** A request that the workload's first run showed comes within this, or the case can't be made to fire. */
const TIME_TO_FIRE = '15s';
/** It is a backstop, as each step has a bound of its own. */
const DEADLINE = '6m';

export interface WrittenCase {
  scenario: Scenario;
  /** In a case that learns: the numbers of each phase's first and last step, from its call on. */
  spans: Map<string, [first: number, last: number]>;
}

export function scriptOf({
  workload,
  aim,
  setting,
}: Pick<Case, 'workload' | 'setting'> & { aim?: { length: Length } }): Script {
  return workload.script({
    setting: workload.settings?.[setting ?? ''] ?? {},
    isImpatient: aim !== undefined && LENGTHS[aim.length] > SESSION,
  });
}

/** Returns undefined if the case's parts don't go together. */
export function writeCase(explored: Case): WrittenCase | undefined {
  const { workload, aim, second, learns } = explored;
  const { phases, recover } = scriptOf(explored);
  const phase = phases.find(({ name }) => name === explored.phase);
  const meanwhile = phase?.meanwhile?.[explored.meanwhile ?? ''];
  if (explored.meanwhile !== undefined && (!meanwhile || (!aim && !meanwhile.standsAlone))) return undefined;

  const steps: Written[] = [];
  const spans: WrittenCase['spans'] = new Map();
  if (learns) {
    steps.push(step('client.open', { as: UNDISTURBED }));
    // This changes nothing that matters. It has the client's requests pass the adversary, which records them in order.
    steps.push(step('adversary.arm', { as: 'watch', api: 'ApiVersions', fault: 'reorder', times: 'all' }));
  }
  for (const earlier of phases.slice(0, phase && phases.indexOf(phase))) {
    if (phase && earlier.isOptional) continue;
    steps.push(...(earlier.before ?? []));
    const first = steps.length + 1;
    steps.push(...finish(earlier));
    spans.set(earlier.name, [first, steps.length]);
  }
  if (learns) steps.push(step('adversary.release', { fault: 'watch' }));
  const mayBeBroken = [aim, second].some((each) => each?.fault.kind === 'refusal');
  if (phase) {
    const call = mayBeBroken ? withoutRetries(phase.call) : phase.call;
    steps.push(...(phase.before ?? []), ...(meanwhile?.before ?? []));
    steps.push(...(aim ? disturb(call, aim, second, meanwhile) : [...finish(phase), ...(meanwhile?.steps ?? [])]));
  }
  if (phase || phases.length === 0) {
    const interruption = { phase: phase?.name ?? '', meanwhile: explored.meanwhile, mayBeBroken, hadFault: !!aim };
    steps.push(...recover(interruption));
  }
  if (!learns && JSON.stringify(steps).includes(`"client":"${UNDISTURBED}"`))
    steps.unshift(step('client.open', { as: UNDISTURBED }));

  const scenario = Scenario.parse({
    schema: MANIFEST_VERSION,
    id: idOf(explored),
    title: titleOf(explored, phase, meanwhile),
    edition: EDITION,
    style: explored.style,
    deadline: DEADLINE,
    topics: workload.topics,
    groups: workload.groups,
    steps: steps.map(asInFile),
  });
  return { scenario, spans };
}

/** A refusal may be the end of a handle, so only an open, which makes a new one, must work in the end. */
function withoutRetries(call: Written | undefined): Written | undefined {
  return call?.expect?.may_fail_first && !ACTIONS[call.action].opens ? attempt(call.action, call.args) : call;
}

function finish({ call, after = [] }: Phase): Written[] {
  return [...(call ? [call] : []), ...after];
}

/**
 * The steps from the start of a fault to the end of all that it held up. No step waits for a call while the fault may block that
 * call: either the call is only begun, or it is an actor's, while another actor ends the fault.
 */
function disturb(
  call: Written | undefined,
  aim: NonNullable<Case['aim']>,
  second: Aim | undefined,
  meanwhile: Meanwhile | undefined,
): Written[] {
  const arm = (as: string, { api, fault }: Aim, times: 1 | 'all'): Written =>
    step('adversary.arm', { as, api, ...fault.fields, times });
  const awaitHit = (fault: string): Written => step('fault.await', { fault, within: TIME_TO_FIRE });
  const { moves } = aim.fault;
  const owner = { leader: { topic: 't' }, group_coordinator: {}, transaction_coordinator: { transactional_id: 'tx' } };
  const armed = [arm('f', aim, aim.length === 'once' ? 1 : 'all'), ...(second ? [arm('g', second, 1)] : [])];
  const hit = [awaitHit('f'), ...(moves ? [step('broker.move', { role: moves, ...owner[moves] })] : [])];
  const during = meanwhile?.steps ?? [];
  const end = [
    step('rest', { for: LENGTHS[aim.length] }),
    step('adversary.release', { fault: 'f' }),
    ...(second ? [awaitHit('g'), step('rest', { for: LENGTHS.once }), step('adversary.release', { fault: 'g' })] : []),
  ];
  const sideBySide = (application: Written[], operator: Written[]): Written[] => [
    step('actors.start', { as: 'both', actors: { application, operator } }),
    step('actors.join', { actors: 'both' }),
  ];
  // A call that is tried again can't be merely begun, and nor can one that the application's next steps must follow.
  if (call?.expect?.may_fail_first) return [...armed, ...sideBySide([call], [...hit, ...during, ...end])];
  if (call && meanwhile?.followsCall)
    return [...armed, ...sideBySide([attempt(call.action, call.args), ...during], [...hit, ...end])];

  const started = call ? [begun(call.action, { as: 'call', ...call.args })] : [];
  const pending = [...started, ...during].filter(({ args }) => args.wait === false).map(({ args }) => args.as);
  return [
    ...armed,
    ...started,
    ...hit,
    ...(meanwhile?.blocks ? sideBySide(during, end) : [...during, ...end]),
    ...(pending.length > 0 ? [step('await', { operation: pending, within: '60s' })] : []),
  ];
}

function asInFile({ action, args, expect }: Written): object {
  const actors = Object.entries((args.actors ?? {}) as Record<string, Written[]>);
  const inner =
    action === 'actors.start' && Object.fromEntries(actors.map(([name, steps]) => [name, steps.map(asInFile)]));
  return { [action]: inner ? { ...args, actors: inner } : args, ...(expect && { expect }) };
}

function titleOf({ workload, aim, second, setting }: Case, phase?: Phase, meanwhile?: Meanwhile): string {
  const requests =
    aim?.length === 'once' ? `one ${aim.api} request is` : `for ${aim?.length} its ${aim?.api} requests are`;
  return [
    workload.says,
    aim && `when ${requests} ${aim.fault.says} ${phase?.says}`,
    second && `and then one ${second.api} request is ${second.fault.says}`,
    meanwhile && `${aim ? 'and meanwhile' : 'when'} ${meanwhile.says}`,
    setting && `with the setting ${setting}`,
  ]
    .filter(Boolean)
    .join(', ');
}
