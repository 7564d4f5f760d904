import type { ProcessAction } from '../../formats/processes.ts';
import { DEFAULT_CLIENT } from '../../formats/protocol/define.ts';
import { errorIn } from '../../formats/protocol/failure.ts';
import type { CommandName } from '../../formats/protocol/index.ts';
import { type ControlName, DEFAULT_BOUND, isCommand, type StepCommand } from '../../formats/scenario.ts';
import type { ProgramStep } from '../../program/compile.ts';
import { Halt } from '../halt.ts';
import { adminHooks } from './admin.ts';
import { questionHooks } from './answers.ts';
import { awaitBroker, type Change, type ChangeName, changes, trickle } from './broker.ts';
import {
  begin,
  commandOf,
  openDefaultClient,
  perform,
  retryStep,
  type Started,
  type WitnessHooks,
  type WitnessHooksByCommand,
} from './calls.ts';
import { assignTopics, consumerHooks, offsetsBack, receive, settleGroup } from './consumer.ts';
import type { StepContext, StepSequence } from './context.ts';
import { faultSteps } from './faults.ts';
import { producerHooks, send } from './producer.ts';
import { acquire, configureShareGroup, decideHeld, shareHooks } from './share.ts';
import { beginRound, drain, rest } from './soak.ts';

const WITNESS_HOOKS: WitnessHooksByCommand = {
  ...producerHooks,
  ...consumerHooks,
  ...questionHooks,
  ...shareHooks,
  ...adminHooks,
};

/** Returns false if the wait timed out. A wait whose history entry must be written at an exact moment calls `record` itself. */
type Wait<A extends ControlName> = (
  context: StepContext,
  sequence: StepSequence,
  placed: ProgramStep<A>,
  record: (met: boolean) => void,
) => Promise<boolean>;

const WAITS: { [A in Exclude<ControlName, ChangeName>]: Wait<A> } = {
  await: awaitOperations,
  receive,
  acquire,
  'broker.await': awaitBroker,
  'broker.trickle': trickle,
  'group.settle': settleGroup,
  'actors.start': startActors,
  'actors.join': joinActors,
  round: beginRound,
  rest,
  drain,
  'process.kill': changeProcess,
  'process.freeze': changeProcess,
  'process.thaw': changeProcess,
  ...faultSteps,
};

/** Takes a program's steps, waits for all that they left in flight, and closes what they left open. */
export async function runSteps(context: StepContext, afterEachStep: () => void): Promise<void> {
  await runSequence(context, { pending: [] }, context.program.stepsOf(), afterEachStep);
  await closeHandles(context, () => true);
}

async function runSequence(
  context: StepContext,
  sequence: StepSequence,
  steps: ProgramStep[],
  afterEach?: () => void,
): Promise<void> {
  for (const placed of steps) {
    context.signal.throwIfAborted();
    if (context.session.skips.decide(placed, context.recorder.now())) skip(context, placed);
    else if (isCommand(placed.step.action)) await runCommand(context, sequence, placed as ProgramStep<StepCommand>);
    else await runControl(context, sequence, placed as ProgramStep<ControlName>);
    afterEach?.();
  }
  for (const finish of sequence.pending) await finish();
}

function skip(context: StepContext, { id, step }: ProgramStep): void {
  context.recorder.history({ source: 'harness', kind: 'skipped', step: id });
  for (const actor of step.action === 'actors.start' ? Object.keys(step.args.actors) : [])
    for (const inner of context.program.stepsOf(id, actor)) skip(context, inner);
}

async function runCommand(
  context: StepContext,
  sequence: StepSequence,
  placed: ProgramStep<StepCommand>,
): Promise<void> {
  const { id, step } = placed;
  const { args, expect } = step;
  if (step.action === 'producer.send') return send(context, sequence, { ...placed, step });
  if ('on' in args && args.on === DEFAULT_CLIENT) await openDefaultClient(context);
  if (step.action === 'close') await noteClosing(context, step.args.on);
  if (step.action === 'share.open') await configureShareGroup(context, { ...placed, step });

  const isDirect = step.action === 'consumer.open' && step.args.protocol === 'direct';
  const command = {
    ...(await commandOf(context, placed)),
    ...(isDirect && { topics: [] }),
    ...(step.action === 'consumer.seek' &&
      step.args.back !== undefined && { offsets: offsetsBack(context, step.args.on, step.args.back) }),
    ...(step.action === 'share.acknowledge' && {
      decisions: decideHeld(context, step.args.on, () => step.args.decision),
    }),
  };
  const hooks = WITNESS_HOOKS[step.action] as WitnessHooks<CommandName> | undefined;
  const options = { step: id, within: args.within, expect };
  const start = async (): Promise<Started<CommandName>> => {
    const started = await begin<CommandName>(context, sequence, command, options, hooks);
    const opened = 'may_report' in expect && context.session.handles.get(command.handle);
    if (opened) opened.allowedErrors = expect.may_report;
    if (args.as !== undefined)
      context.progress.awaitable.set(args.as, {
        hasEnded: () => started.call.answer !== undefined,
        finish: started.finish,
      });
    if (args.wait) await started.finish();
    else sequence.pending.push(started.finish);
    return started;
  };
  if (expect.may_fail_first) await retryStep(context, options, async () => errorIn((await start()).call.answer));
  else await start();
  if (isDirect && step.args.topics.length > 0 && !context.session.handles.get(command.handle)?.open.answer?.error)
    await assignTopics(context, sequence, { ...placed, step });
}

/** A client is closed only after its handles. */
async function noteClosing(context: StepContext, name: string): Promise<void> {
  const handle = context.session.handles.get(name);
  if (handle) handle.isClosed = true;
  await closeHandles(context, (command) => 'client' in command && command.client === name);
}

async function closeHandles(context: StepContext, select: (open: object) => boolean): Promise<void> {
  const open = [...context.session.handles].filter(
    ([, { open, isClosed }]) => !isClosed && !open.answer?.error && select(open.command),
  );
  for (const isClient of [false, true]) {
    const closing = open.filter(([, handle]) => (handle.open.command.command === 'client.open') === isClient);
    await Promise.all(
      closing.map(([name, handle]) => {
        handle.isClosed = true;
        return perform<'close'>(
          context,
          { pending: [] },
          { command: 'close', handle: name },
          { step: null },
          WITNESS_HOOKS.close,
        );
      }),
    );
  }
}

async function runControl(
  context: StepContext,
  sequence: StepSequence,
  placed: ProgramStep<ControlName>,
): Promise<void> {
  const { recorder } = context;
  const { action, args } = placed.step;
  const start = { step: placed.id, begun: recorder.counts.history, since: recorder.now() };
  let isRecorded = false;
  const record = (met: boolean): void => {
    if (!isRecorded) recorder.history({ source: 'harness', kind: 'control', ...start, met });
    isRecorded = true;
  };
  let met = true;
  if (action in changes)
    await context.operate(action, placed.id, () =>
      (changes[action as ChangeName] as Change<ChangeName>)(context, args as never, placed.id),
    );
  else met = await (WAITS[action as keyof typeof WAITS] as Wait<ControlName>)(context, sequence, placed, record);
  record(met);
  if (!met) throw new Halt();
}

async function awaitOperations(
  context: StepContext,
  _sequence: StepSequence,
  { step: { args } }: ProgramStep<'await'>,
): Promise<boolean> {
  const operations = context.program.operations(args.operation);
  const haveEnded = (): boolean => operations.every((name) => context.progress.awaitable.get(name)?.hasEnded());
  // The scenario relies on this timeout to continue, so it applies under a debugger too.
  if (args.may_pend) await context.session.until(haveEnded, args.within, context.signal);
  else for (const operation of operations) await context.progress.awaitable.get(operation)?.finish(args.within);
  return true;
}

async function changeProcess(
  context: StepContext,
  _sequence: StepSequence,
  { step: { action, args } }: ProgramStep<ProcessAction>,
): Promise<boolean> {
  await context.processes.change(action, args.process);
  return true;
}

async function startActors(
  context: StepContext,
  _sequence: StepSequence,
  placed: ProgramStep<'actors.start'>,
): Promise<boolean> {
  const { as: name, actors } = placed.step.args;
  const isParty = (actor: string): boolean => isCommand(actors[actor]?.[0]?.action ?? '');
  const barrier = { name, parties: Object.keys(actors).filter(isParty).length };
  const isReleased = (): boolean => context.session.released.has(name);
  const runs = Object.keys(actors).map(async (actor) => {
    // An actor that begins with a control has no command to hold, so the harness holds it.
    if (!isParty(actor)) await context.until(isReleased, DEFAULT_BOUND);
    await runSequence(
      context,
      { actor, barrier: isParty(actor) ? barrier : undefined, pending: [] },
      context.program.stepsOf(placed.id, actor),
    );
    return actor;
  });
  const all = Promise.all(runs);
  all.catch(context.fail);
  context.progress.actors.set(name, runs);
  await Promise.race([all, context.until(isReleased, DEFAULT_BOUND)]);
  return true;
}

async function joinActors(
  context: StepContext,
  _sequence: StepSequence,
  { id, step: { args } }: ProgramStep<'actors.join'>,
): Promise<boolean> {
  const completed = await Promise.all(context.progress.actors.get(args.actors) ?? []);
  context.recorder.history({ source: 'harness', kind: 'joined', step: id, name: args.actors, completed });
  return true;
}
