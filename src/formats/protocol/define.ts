import { z } from 'zod';
import type { Capability, Need } from '../capabilities.ts';
import { Duration, Name } from '../values.ts';

export type HandleKind = 'client' | 'producer' | 'consumer' | 'share' | 'admin';
export type Shape = Record<string, z.ZodType>;
export type Fields<S> = { -readonly [K in keyof S]: z.output<S[K]> };
export type Needs = (Need | false | null | undefined)[];

/** What a step means to the whole-scenario checks, be it a command or a control. */
export interface StepSpec<Args extends Shape = Shape> {
  summary: string;
  /** The kinds of handle that the step's `on` may name. */
  on?: readonly HandleKind[];
  /** The step's fields. Their parsed form is what a command carries to the adapter. */
  args: Args;
  /** What the step's `expect` may say. It never reaches the adapter. */
  expect?: Shape;
  needs?(args: Fields<Args>): Needs;
}

/** One command: its scenario step, wire form, types and reference page all come from this. */
export interface CommandSpec<Args extends Shape = Shape> extends StepSpec<Args> {
  opens?: HandleKind;
  /** Fields that the harness adds for the adapter. */
  given?: Shape;
  /** Fields of `args` that the harness acts on itself, and leaves out of the command. */
  local?: readonly (keyof Args & string)[];
  result?: Shape;
  /** Only the harness issues it: it is no step. */
  internal?: true;
}

export function command<Args extends Shape, const Spec extends CommandSpec<Args>>(
  spec: Spec & { args: Args } & Pick<StepSpec<Args>, 'needs'>,
): Spec {
  return spec;
}

export function control<Args extends Shape, const Spec extends StepSpec<Args>>(
  spec: Spec & { args: Args } & Pick<StepSpec<Args>, 'needs'>,
): Spec {
  return spec;
}

/** A tuning option. Null leaves the client's default, and any other value needs the capability `option.<name>`. */
export function option<T extends z.ZodType>(type: T): z.ZodDefault<z.ZodNullable<T>> {
  return type.nullable().default(null);
}

export function optionNeeds<Args extends object>(args: Args, names: (keyof Args & OptionName)[]): Needs {
  return names.map((name) => args[name] !== null && (`option.${name}` as Capability));
}
type OptionName = Capability extends infer C ? (C extends `option.${infer N}` ? N : never) : never;

/** The client that a handle belongs to when its step names none. The harness opens it on first use. */
export const DEFAULT_CLIENT = 'client';

/** What every command that opens a producer, a consumer or an admin handle has. */
export const opening = {
  args: {
    client: Name.default(DEFAULT_CLIENT),
    request_timeout: option(Duration),
    metadata_max_age: option(Duration),
  },
  given: {
    client_id: z.string().describe("Kafka's client ID. It is how the witness tells handles apart."),
    native: z.record(z.string(), z.unknown()).describe("The subject manifest's `options` for this kind of handle."),
  },
  result: {
    configuration: z
      .record(z.string(), z.json())
      .nullish()
      .describe('The settings that the client really uses, without any secrets.'),
  },
  needs: (args: { request_timeout: unknown; metadata_max_age: unknown }): Needs =>
    optionNeeds(args, ['request_timeout', 'metadata_max_age']),
};
