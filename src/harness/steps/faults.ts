import type { FaultAction } from '../../formats/faults/index.ts';
import { shapingOf } from '../../formats/faults/network.ts';
import type { Step } from '../../formats/scenario.ts';
import type { ProgramStep } from '../../program/compile.ts';
import type { Faults } from '../faults/index.ts';
import { awaitEviction, observeGroups } from './consumer.ts';
import type { StepContext, StepSequence } from './context.ts';

/** Returns false if the step waited for something, and timed out. */
type FaultHandler<A extends FaultAction> = (
  faults: Faults,
  args: Step<A>['args'],
  step: string,
  context: StepContext,
) => Promise<unknown>;

const beginShaping: FaultHandler<'network.blackhole' | 'network.delay' | 'network.throttle' | 'network.slice'> = (
  { relays },
  args,
) => relays.begin('network_proxy', args.as, args.client, shapingOf(args));

const FAULT_HANDLERS: { [A in FaultAction]: FaultHandler<A> } = {
  'broker.stop': ({ outages }, args, step) => outages.stop(step, args),
  'broker.start': ({ outages, changes }, { fault, address }, step) =>
    outages.start(step, fault, changes.refitFor(step, address)),
  'broker.restart': ({ outages, changes }, args, step) =>
    outages.restart(step, args, changes.refitFor(step, args.address)),
  'broker.roll': ({ outages, changes }, args, step) => outages.roll(step, args, changes.refitFor(step, args.address)),
  'broker.move': ({ changes }, args, step) => changes.move(step, args),
  'broker.join': ({ changes }, { within }, step) => changes.join(step, within),
  'broker.leave': ({ changes }, { node, within }, step) => changes.leave(step, node, within),
  'broker.elect': ({ changes }, { topic }, step) => changes.elect(step, topic),
  'broker.lag': ({ changes }, { node }, step) => changes.lag(step, node),
  'broker.catch_up': ({ changes }, _, step) => changes.catchUp(step),
  'broker.upgrade': ({ changes }, { within }, step) => changes.upgrade(step, within),
  'broker.finalize': ({ changes }, _, step) => changes.finalize(step),
  'policy.deny': ({ policies }, args, step) => policies.apply(step, args),
  'policy.quota': ({ policies }, args, step) => policies.apply(step, args),
  'policy.remove': ({ policies }, { fault, within }, step) => policies.remove(step, fault, within),
  'network.cut': ({ relays }, { client }) => relays.cut(client),
  'network.blackhole': beginShaping,
  'network.delay': beginShaping,
  'network.throttle': beginShaping,
  'network.slice': beginShaping,
  'network.close_idle': ({ relays }, { as, client, after }) =>
    relays.begin('network_proxy', as, client, { directions: [], maxIdle: after }),
  'network.heal': ({ relays }, { fault, within }) => relays.end(fault, within),
  'adversary.arm': ({ relays }, { as, client, within: _, ...rule }) =>
    relays.begin('protocol_adversary', as, client, rule),
  'adversary.release': async ({ relays }, { fault, within }, step, context) =>
    (await awaitHits(context, step, fault, within)) && relays.end(fault, within),
  'fault.await': async (_, { fault, evicts, within }, step, context) =>
    (await awaitHits(context, step, fault, within)) &&
    (evicts === undefined || awaitEviction(context, step, evicts, within)),
};

async function awaitHits(context: StepContext, step: string, fault: string, within: number): Promise<boolean> {
  if (await context.faults.relays.awaitHits(fault, within)) return true;
  // A group that is stuck in a rebalance would explain why the client never met the fault.
  await observeGroups(context, step);
  return false;
}

async function runFaultStep(
  context: StepContext,
  _sequence: StepSequence,
  { id, step }: ProgramStep<FaultAction>,
): Promise<boolean> {
  return (
    (await (FAULT_HANDLERS[step.action] as FaultHandler<FaultAction>)(context.faults, step.args, id, context)) !== false
  );
}

export const faultSteps = Object.fromEntries(
  Object.keys(FAULT_HANDLERS).map((action) => [action, runFaultStep]),
) as Record<FaultAction, typeof runFaultStep>;
