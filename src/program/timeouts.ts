import type { Capability } from '../formats/capabilities.ts';
import { isRefused } from '../formats/protocol/client.ts';
import type { Step } from '../formats/scenario.ts';
import type { ProgramState } from './state.ts';

/** These are long enough for a handshake on a busy machine, so a timeout never hides a connection that would succeed. */
const SHORT_TIMEOUTS = { request_timeout: 4000, delivery_timeout: 5000, retries: 1 };
/** A client that promises to name the cause of a refusal fails if it times out first, so it gets time for a very busy machine. */
const FOR_A_PROMISE = { request_timeout: 12_000, delivery_timeout: 15_000, retries: 1 };
type Option = keyof typeof SHORT_TIMEOUTS;

/**
 * Some clients retry a refused connection for minutes. So a producer that must be refused, or whose step says `impatient`,
 * gets each of the options above that its client has, unless the step sets one of them itself.
 */
export function shortTimeoutsFor(
  { action, args }: Step,
  state: ProgramState,
  can: (capability: Capability) => boolean,
): Partial<typeof SHORT_TIMEOUTS> {
  if (action !== 'producer.open') return {};
  if (!args.impatient && !isRefused(state.openedAs(args.client, 'client.open')?.connect_with)) return {};
  // Some clients take no limit on the retries of an idempotent producer.
  const isSettable = (name: Option): boolean => name !== 'retries' || !(args.idempotent || args.transactional_id);
  const names = (Object.keys(SHORT_TIMEOUTS) as Option[]).filter((name) => can(`option.${name}`) && isSettable(name));
  // A client may refuse a mixture, such as a delivery timeout below the request timeout.
  if (names.some((name) => args[name] !== null)) return {};
  const values =
    !args.impatient && (can('errors.authentication') || can('errors.tls')) ? FOR_A_PROMISE : SHORT_TIMEOUTS;
  return Object.fromEntries(names.map((name) => [name, values[name]]));
}
