import { Scenario } from '../../../src/formats/scenario.ts';
import { checkProgram } from '../../../src/program/check.ts';

/** Each problem of a scenario with these steps and further fields, as `place: message`. */
export function problemsOf(steps, fields = {}) {
  const scenario = Scenario.parse({ schema: 2, id: 'x', title: 'x', topics: { t: {} }, steps, ...fields });
  return checkProgram(scenario).map(({ path, message }) => `${path.join('.')}: ${message}`);
}

export const step = (action, fields = {}) => ({ [action]: fields });
export const client = (as, fields) => step('client.open', { as, ...fields });
export const producer = (fields) => step('producer.open', { as: 'p', ...fields });
export const consumer = (fields) => step('consumer.open', { as: 'c', topics: 't', ...fields });
export const write = (fields) => step('broker.write', { as: 'w', topic: 't', ...fields });
export const FLUSH = step('producer.flush', { on: 'p' });

/** Starts two actors, of which the first flushes the producer `p` and the second takes these steps. */
export const actors = (steps = [FLUSH], as = 'g') => step('actors.start', { as, actors: { a: [FLUSH], b: steps } });
export const join = (name = 'g') => step('actors.join', { actors: name });

/** These steps, while the brokers that `target` names are stopped. */
export const whileStopped = (target, steps = [], as = 'f') => [
  step('broker.stop', { as, ...target }),
  ...steps,
  step('broker.start', { fault: as }),
];
