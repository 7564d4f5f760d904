import { DEFAULT_CLIENT } from '../../formats/protocol/define.ts';
import { type AllowedErrors, allows, errorIn, type Failure } from '../../formats/protocol/failure.ts';
import { COMMANDS, type CommandName } from '../../formats/protocol/index.ts';
import { DEFAULT_BOUND, type StepCommand } from '../../formats/scenario.ts';
import type { ProgramStep } from '../../program/compile.ts';
import type { Call, CommandWithoutId } from '../adapter-session.ts';
import { Halt } from '../halt.ts';
import type { StepContext, StepSequence } from './context.ts';

/** Hooks in which the witness reads the broker before and after a command. The sequence's later steps wait for them. */
export interface WitnessHooks<N extends CommandName> {
  /** Runs before the command is issued. It may return a callback, which gets the command's ID and records what was read. */
  before?(context: StepContext, command: CommandWithoutId<N>): Promise<((id: string) => void) | undefined>;
  /** Runs once the command has been answered as the scenario allows. */
  after?(context: StepContext, call: Call<N>): Promise<void>;
}
export type WitnessHooksByCommand = { [N in CommandName]?: WitnessHooks<N> };

export interface CallOptions {
  step: string | null;
  within?: number;
  expect?: { may_fail?: AllowedErrors; may_fail_first?: AllowedErrors; fails?: AllowedErrors };
}

/** Issues a command. If the sequence is at a barrier, this returns only once the barrier is released. */
export async function issue<N extends CommandName>(
  context: StepContext,
  sequence: StepSequence,
  command: CommandWithoutId<N>,
  step: string | null,
): Promise<Call<N>> {
  const { actor, barrier } = sequence;
  sequence.barrier = undefined;
  const taken = context.program.steps.get(step ?? '')?.step;
  const process = taken?.action === 'client.open' ? taken.args.process : undefined;
  if (process !== undefined && !context.processes.has(process)) await context.processes.start(process);
  const call = context.session.issue<N>(
    { ...command, ...(actor !== undefined && { actor }), ...(barrier && { barrier }) },
    step,
    process,
  );
  const isReleased = (): boolean => !barrier || context.session.released.has(barrier.name) || call.answer !== undefined;
  if (isReleased() || (await context.until(isReleased, DEFAULT_BOUND))) return call;
  context.session.adapter?.breach(`never said \`released\` for the barrier ${barrier?.name}`);
  throw new Halt();
}

/** Waits for a command's answer. The run halts if none comes, or if it is a failure that the scenario doesn't allow. */
export async function settle<N extends CommandName>(
  context: StepContext,
  call: Call<N>,
  { within = DEFAULT_BOUND, expect = {} }: Omit<CallOptions, 'step'>,
): Promise<void> {
  const { error } = await context.awaitAnswer(call, within);
  if (error && ![expect.may_fail, expect.may_fail_first, expect.fails].some((each) => allows(each, error)))
    throw new Halt();
}

/** Repeats `attempt` while it fails as `may_fail_first` allows. Any other failure halts the run, as does the step's timeout. */
export async function retryStep(
  context: StepContext,
  { within = DEFAULT_BOUND, expect = {} }: Omit<CallOptions, 'step'>,
  attempt: (number: number) => Promise<Failure | null | undefined>,
): Promise<void> {
  let attempts = 0;
  const isOver = async (): Promise<boolean> => {
    const error = await attempt(++attempts);
    if (error && !allows(expect.may_fail_first, error)) throw new Halt();
    return !error;
  };
  if (!(await context.poll(isOver, within))) throw new Halt();
}

/** A command that has been issued. `finish` waits for its answer and has the witness read, and does so only once. */
export interface Started<N extends CommandName> {
  call: Call<N>;
  finish(within?: number): Promise<void>;
}

/** Issues a command, after whatever the witness must read before it. */
export async function begin<N extends CommandName>(
  context: StepContext,
  sequence: StepSequence,
  command: CommandWithoutId<N>,
  options: CallOptions,
  hooks: WitnessHooks<N> = {},
): Promise<Started<N>> {
  const note = await hooks.before?.(context, command);
  const call = await issue(context, sequence, command, options.step);
  note?.(call.command.id);
  let finished: Promise<void> | undefined;
  const finish = (within = options.within): Promise<void> => {
    finished ??= settle(context, call, { ...options, within }).then(() => hooks.after?.(context, call));
    return finished;
  };
  return { call, finish };
}

export async function perform<N extends CommandName>(
  context: StepContext,
  sequence: StepSequence,
  command: CommandWithoutId<N>,
  options: CallOptions,
  hooks?: WitnessHooks<N>,
): Promise<Call<N>> {
  const { call, finish } = await begin(context, sequence, command, options, hooks);
  await finish();
  return call;
}

/** Performs a command until it succeeds. */
export function retryCommand<N extends CommandName>(
  context: StepContext,
  sequence: StepSequence,
  command: CommandWithoutId<N>,
  options: CallOptions,
  hooks?: WitnessHooks<N>,
): Promise<void> {
  return retryStep(context, options, async () =>
    errorIn((await perform(context, sequence, command, options, hooks)).answer),
  );
}

/** The command that a step stands for, with what the harness adds for a new handle. */
export async function commandOf(
  context: StepContext,
  { id, step }: ProgramStep<StepCommand>,
): Promise<CommandWithoutId<StepCommand>> {
  const { opens, local = [] } = COMMANDS[step.action];
  const { as, on, wait: _wait, within: _within, ...args } = { on: undefined, ...step.args };
  const fields = Object.fromEntries(Object.entries(args).filter(([field]) => !local.includes(field)));
  const command = { command: step.action, handle: opens ? as : on, ...fields };
  if (!opens) return command as CommandWithoutId<StepCommand>;

  const client_id = `${context.program.prefix}${as}`;
  if (step.action === 'client.open') {
    const { relays, addresses } = context.faults;
    const { connect_with: variant, bootstrap: entries } = step.args;
    const usual = relays.connectionOf(step.args.as, variant && context.cluster.connections[variant]);
    const connection = entries ? { ...usual, bootstrap: await addresses.choose(id, entries, usual.bootstrap) } : usual;
    return { ...command, client_id, connection } as CommandWithoutId<StepCommand>;
  }
  if (fields.client === DEFAULT_CLIENT) await openDefaultClient(context);
  return {
    ...command,
    client_id,
    native: (opens !== 'client' && context.options[opens]) || {},
  } as CommandWithoutId<StepCommand>;
}

export async function openDefaultClient(context: StepContext): Promise<void> {
  if (!context.progress.defaultClient && context.session.handles.has(DEFAULT_CLIENT)) return;
  const command = {
    command: 'client.open',
    handle: DEFAULT_CLIENT,
    client_id: context.program.prefix + DEFAULT_CLIENT,
    connection: context.faults.relays.connectionOf(DEFAULT_CLIENT),
  } as const;
  context.progress.defaultClient ??= perform<'client.open'>(context, { pending: [] }, command, { step: null });
  await context.progress.defaultClient;
}
