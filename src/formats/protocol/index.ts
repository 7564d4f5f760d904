import { z } from 'zod';
import { Name } from '../values.ts';
import { adminCommands } from './admin.ts';
import { applicationCommands } from './application.ts';
import { clientCommands } from './client.ts';
import { consumerCommands, consumerEvents, RecordsEvent } from './consumer.ts';
import type { CommandSpec, Fields, Shape } from './define.ts';
import { Failure } from './failure.ts';
import { producerCommands, producerEvents } from './producer.ts';
import { shareCommands } from './share.ts';
import { transactionCommands } from './transaction.ts';

const commands = {
  ...clientCommands,
  ...producerCommands,
  ...consumerCommands,
  ...applicationCommands,
  ...shareCommands,
  ...transactionCommands,
  ...adminCommands,
};
export type Commands = typeof commands;
export type CommandName = keyof Commands;
export const COMMANDS = commands as unknown as Record<CommandName, CommandSpec>;
export const COMMAND_NAMES = Object.keys(commands) as CommandName[];

/** The fields of one part of a declaration, which may lack it. */
export type PartOf<Spec, Part extends string> = Spec extends Record<Part, infer S> ? Fields<S> : unknown;
type Local<Spec> = Spec extends { local: readonly (infer Key extends string)[] } ? Key : never;
type Optional<Spec, Part extends string> =
  Spec extends Record<Part, infer S extends Shape> ? z.output<z.ZodObject<S>> : object;

/** What a command carries beside its ID and name. */
export type Payload<N extends CommandName> = Omit<Fields<Commands[N]['args']>, Local<Commands[N]>> &
  PartOf<Commands[N], 'given'> &
  (Commands[N] extends { internal: true } ? unknown : { handle: string });

export const envelope = {
  id: z.string().describe('Unique within the run. The answer repeats it.'),
  actor: Name.optional().describe(
    "Commands of different actors may run on different threads. One actor's commands start in order.",
  ),
  barrier: z
    .strictObject({ name: Name, parties: z.int() })
    .optional()
    .describe(
      'Hold this command until `parties` commands name the barrier. Then say `released`, and start them all at once.',
    ),
};
export type Envelope = z.output<z.ZodObject<typeof envelope>>;

export type Command<N extends CommandName = CommandName> = N extends unknown
  ? Envelope & { command: N } & Payload<N>
  : never;
export type Result<N extends CommandName> = Optional<Commands[N], 'result'>;

/** The fields of a command on the wire, less the envelope. */
export function payloadShape(name: CommandName): Shape {
  const { args, local = [], given, internal } = COMMANDS[name];
  const sent = Object.entries(args).filter(([field]) => !local.includes(field));
  return { ...(internal ? {} : { handle: Name }), ...Object.fromEntries(sent), ...given };
}

export const RESULTS = Object.fromEntries(
  COMMAND_NAMES.map((name) => [name, z.strictObject(COMMANDS[name].result ?? {}) as z.ZodType<object>]),
) as Record<CommandName, z.ZodType<object>>;

const id = z.string();

/** Every event but `records`, whose bytes the history keeps in another form. */
export const plainEvents = [
  z
    .strictObject({ event: z.literal('completed'), id, result: z.record(z.string(), z.unknown()).nullish() })
    .describe("The client's call succeeded."),
  z.strictObject({ event: z.literal('failed'), id, error: Failure }).describe("The client's call failed."),
  z
    .strictObject({ event: z.literal('refused'), id, reason: z.string() })
    .describe('The adapter does not know the command, or cannot honour one of its fields. The run is invalid.'),
  z
    .strictObject({ event: z.literal('released'), barrier: Name })
    .describe('Every party has reached the barrier. Send this once, before any of their commands starts.'),
  z
    .strictObject({ event: z.literal('crashed'), message: z.string() })
    .describe('The client threw outside any call. The adapter may exit after this.'),
  ...producerEvents,
  ...consumerEvents,
] as const;

export const Event = z.discriminatedUnion('event', [...plainEvents, RecordsEvent]);
export type Event = z.infer<typeof Event>;
