import { createInterface } from 'node:readline';
import { inspect } from 'node:util';
import type { Capability } from '../formats/capabilities.ts';
import type { Failure } from '../formats/protocol/failure.ts';
import type { Command, Result } from '../formats/protocol/index.ts';
import { isInProtocol1 } from '../formats/protocol/version-1.ts';
import type { StepCommand } from '../formats/scenario.ts';
import type { PROTOCOL_VERSION } from '../formats/versions.ts';
import { drain, listResources } from './drain.ts';
import { Refusal } from './handles.ts';
import { emit, reserveStdout } from './output.ts';

const NEWEST_PROTOCOL: typeof PROTOCOL_VERSION = 2;

/** The style to use for each job that the manifest's `styles` names. It is filled in at the handshake. */
export const style: Record<string, string | undefined> = {};

/** What was active before any client was opened. It stays undefined under version 1, whose `finish` reports nothing. */
let resourcesAtStart: string[] | undefined;
let isFinishing = false;

/** A handler's return completes its command, and a throw fails it. Handlers are started in order, and may overlap. */
export type Handlers = {
  [N in StepCommand]?: (command: Command<N>) => object extends Result<N> ? unknown : Result<N> | Promise<Result<N>>;
};

export interface Adapter {
  /** Only protocol 1 needs them here as well as in the manifest. */
  capabilities?: Capability[];
  /** The name and the version that the loaded client reports. */
  client?: { name: string; version: string };
  handlers: Handlers;
  /** Translates an error that the client threw. */
  describeError?(error: unknown): Failure;
}

/** Speaks the protocol on stdin and stdout until `finish`. It handles the handshake, pings and barriers itself. */
export function serve(adapter: Adapter): void {
  reserveStdout();
  // Node also brings an unhandled rejection here.
  process.on('uncaughtException', (error) =>
    emit({ event: 'crashed', message: inspect(error) }, () => process.exit(1)),
  );
  const held = new Map<string, Command[]>();
  createInterface({ input: process.stdin })
    .on('close', () => isFinishing || process.exit(0))
    .on('line', (line) => {
      const command: Command = JSON.parse(line);
      if (!command.barrier) return void perform(adapter, command);
      const { name, parties } = command.barrier;
      const waiting = [...(held.get(name) ?? []), command];
      held.set(name, waiting);
      if (waiting.length < parties) return;
      emit({ event: 'released', barrier: name });
      for (const each of waiting) void perform(adapter, each);
    });
}

async function perform(adapter: Adapter, command: Command): Promise<void> {
  const { id } = command;
  const { handlers, describeError = describeAsOther } = adapter;
  if (command.command === 'hello') return emit({ event: 'completed', id, result: answerHello(adapter, command) });
  if (command.command === 'ping') return emit({ event: 'completed', id });
  if (command.command === 'finish') return finish(id);
  try {
    const handler = handlers[command.command] as ((command: Command) => unknown) | undefined;
    if (!handler) throw new Refusal('the adapter has no handler for it');
    const returned = handler(command);
    // A synchronous result is answered without an `await`, so that no event from the client can come before the answer.
    const result = returned instanceof Promise ? await returned : returned;
    emit({ event: 'completed', id, result: result as Record<string, unknown> | undefined });
  } catch (error) {
    emit(
      error instanceof Refusal
        ? { event: 'refused', id, reason: error.message }
        : { event: 'failed', id, error: describeError(error) },
    );
  }
}

/** Lets the process wind down before it exits, so that whatever the client has left running, or throws late, is seen. */
async function finish(id: string): Promise<void> {
  isFinishing = true;
  process.stdin.destroy();
  const result = resourcesAtStart && { active: await drain(resourcesAtStart) };
  emit({ event: 'completed', id, result }, () => process.exit(0));
}

/** The kit speaks whichever version the subject's manifest declares. */
function answerHello(
  { capabilities, client }: Adapter,
  { protocol, style: chosen }: Command<'hello'>,
): Result<'hello'> {
  if (protocol === 1) return { protocol, capabilities: capabilities?.filter(isInProtocol1), client };
  Object.assign(style, chosen);
  resourcesAtStart = listResources();
  const runtime = { name: 'Node', version: process.versions.node };
  return { protocol: NEWEST_PROTOCOL, capabilities, client, runtime };
}

function describeAsOther(error: unknown): Failure {
  return { kind: 'other', message: String(error) };
}
