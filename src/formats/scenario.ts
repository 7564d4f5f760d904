import { z } from 'zod';
import { Capability } from './capabilities.ts';
import { controls } from './controls.ts';
import { OlderCluster } from './faults/cluster.ts';
import { EXPLAINED, unknownName } from './issues.ts';
import type { CommandSpec, Fields, Shape } from './protocol/define.ts';
import { AllowedErrors, mayFailFirst } from './protocol/failure.ts';
import { COMMAND_NAMES, COMMANDS, type CommandName, type Commands, type PartOf } from './protocol/index.ts';
import { Soak } from './soak.ts';
import { BrokerId, Duration, listOf, Name, Settings, Text, topicFields } from './values.ts';
import { Edition, ManifestVersion } from './versions.ts';

type Controls = typeof controls;
export type ControlName = keyof Controls;
export type StepCommand = Exclude<CommandName, 'hello' | 'ping' | 'finish'>;
export type Action = StepCommand | ControlName;

export const ACTIONS = Object.fromEntries([
  ...COMMAND_NAMES.filter((name) => !COMMANDS[name].internal).map((name) => [name, COMMANDS[name]]),
  ...Object.entries(controls),
]) as Record<Action, CommandSpec>;

export const isCommand = (action: string): action is StepCommand => Object.hasOwn(COMMANDS, action);

/** Far above what a healthy call takes on a busy machine, so that only a hang outlives it. */
export const DEFAULT_BOUND = 30_000;

type Spec<A extends Action> = (Commands & Controls)[A];
type Addressing<A extends Action> = A extends ControlName
  ? Spec<A> extends { on: unknown }
    ? { on: string[] }
    : unknown
  : { wait: boolean } & (Spec<A> extends { opens: unknown } ? { as: string } : { on: string; as?: string });
type Args<A extends Action> = A extends 'actors.start'
  ? { as: string; actors: Record<string, Step[]> }
  : Fields<Spec<A>['args']>;

type Expectation<A extends Action> = Partial<PartOf<Spec<A>, 'expect'>> & {
  may_fail?: AllowedErrors;
  may_fail_first?: AllowedErrors;
};

export type Step<A extends Action = Action> = A extends unknown
  ? {
      action: A;
      args: Args<A> & Addressing<A> & { within: number };
      expect: Expectation<A> & { if_promised?: Partial<Record<Capability, Expectation<A>>> };
    }
  : never;

/** The fields of a step: its declared ones, and those that say which handle it is on and how long it may take. */
export function stepShapes(action: Action): { args: Shape; expect: Shape } {
  const { opens, on, args, expect } = ACTIONS[action];
  const within = Duration.default(DEFAULT_BOUND);
  if (!isCommand(action)) return { args: { ...(on && { on: listOf(Name) }), ...args, within }, expect: { ...expect } };
  const expectation = { may_fail: AllowedErrors.optional(), may_fail_first: mayFailFirst, ...expect };
  return {
    args: {
      ...(opens ? { as: Name } : { on: Name, as: Name.optional() }),
      ...args,
      wait: z.boolean().default(true),
      within,
    },
    expect: { ...expectation, if_promised: z.partialRecord(Capability, z.strictObject(expectation)).optional() },
  };
}

const stepSchemas = new Map<Action, z.ZodType<Record<string, unknown>>>();

/** A step as it is written: `{ <action>: <fields>, expect: <fields> }`. */
function writtenStep(action: Action): z.ZodType<Record<string, unknown>> {
  let schema = stepSchemas.get(action);
  if (!schema) {
    const { args, expect } = stepShapes(action);
    if (action === 'actors.start') args.actors = z.record(Name, z.array(Step).min(1));
    schema = z.strictObject({ [action]: z.strictObject(args), expect: z.strictObject(expect).optional() });
    stepSchemas.set(action, schema);
  }
  return schema;
}

// A union of every action would report a wrong field as forty mismatches, so the step's key picks the schema.
export const Step: z.ZodType<Step> = z.record(z.string(), z.unknown()).transform((written, context) => {
  const keys = Object.keys(written).filter((key) => key !== 'expect');
  const action = keys.find((key): key is Action => Object.hasOwn(ACTIONS, key));
  if (action === undefined) {
    const message =
      keys[0] === undefined ? 'a step needs an action' : unknownName('step', keys[0], Object.keys(ACTIONS));
    context.issues.push({ code: 'custom', input: written, path: keys.slice(0, 1), message });
    return z.NEVER;
  }
  const parsed = writtenStep(action).safeParse({ ...written, [action]: written[action] ?? {} }, EXPLAINED);
  if (parsed.success) return { action, args: parsed.data[action], expect: parsed.data.expect ?? {} } as Step;
  context.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
  return z.NEVER;
});

const Topic = z.strictObject({
  ...topicFields,
  replicas: z.int().min(1).max(3).optional().describe('By default, one on each broker.'),
  placement: listOf(BrokerId)
    .optional()
    .describe('In place of `replicas`: the brokers that hold each partition, its leader first.'),
  absent: z.boolean().default(false).describe("It doesn't exist at the start."),
});

export const ScenarioId = z.string().regex(/^[^\p{Cc}]{1,300}$/u);

/** One scenario, its variant already chosen. */
export const Scenario = z.strictObject({
  schema: ManifestVersion,
  id: ScenarioId.describe('By default the path of the file, less its extension.'),
  title: Text,
  edition: Edition.optional().describe('The edition of the catalogue that added it. By default 1.'),
  requires: listOf(Capability).default([]).describe('Promises that it relies on. What its steps need is derived.'),
  proves: listOf(z.string())
    .optional()
    .describe('Contracts that a run must exercise, beside those that its steps imply.'),
  style: z
    .int()
    .min(1)
    .optional()
    .describe("Take the subject's first, second or later style of each job. By default the scenario's ID decides."),
  deadline: Duration.default(180_000),
  soak: Soak.optional().describe("What it was generated from. The adapter's process is then measured, for SOAK-101."),
  cluster: OlderCluster.optional().describe(
    "What the cluster starts with, where that is older than the environment's version.",
  ),
  topics: z
    .record(
      Name,
      z.preprocess((topic) => topic ?? {}, Topic),
    )
    .default({}),
  groups: z
    .record(Name, z.strictObject({ settings: Settings }))
    .optional()
    .describe('Settings that groups get before the client starts.'),
  steps: z.array(Step).min(1),
});
export type Scenario = z.output<typeof Scenario>;

/** A scenario in its written form, with every default spelled out. It parses back to the same scenario. */
export function writeScenario(scenario: Scenario): object {
  const write = ({ action, args, expect }: Step): object => {
    const actors =
      action === 'actors.start' && Object.entries(args.actors).map(([name, steps]) => [name, steps.map(write)]);
    const fields = actors ? { ...args, actors: Object.fromEntries(actors) } : args;
    return { [action]: fields, ...(Object.keys(expect).length > 0 && { expect }) };
  };
  return { ...scenario, steps: scenario.steps.map(write) };
}

export interface PlacedStep {
  /** Its number from 1, such as `4`, or `4.left.2` for the second step of the actor `left`. */
  id: string;
  /** Where it stands in the written scenario. */
  path: (string | number)[];
  actor?: string;
  step: Step;
}

/** Every step in written order, those of actors included. */
export function placeSteps(steps: Step[], parent?: PlacedStep, actor?: string): PlacedStep[] {
  return steps.flatMap((step, index) => {
    const id = parent ? `${parent.id}.${actor}.${index + 1}` : String(index + 1);
    const path = parent ? [...parent.path, 'actors.start', 'actors', actor ?? '', index] : ['steps', index];
    const placed = { id, path, actor, step };
    const actors = step.action === 'actors.start' ? Object.entries(step.args.actors) : [];
    return [placed, ...actors.flatMap(([name, inner]) => placeSteps(inner, placed, name))];
  });
}
