import { changed } from './cluster.ts';
import { FLOWING } from './faults.ts';

/** Puts the latest command for this handle, which is its open, in a further process. */
export function inProcess(tale, handle = 'c', process = 'app') {
  tale.history.findLast(({ command }) => command?.handle === handle).process = process;
  return tale;
}
export const freeze = (tale, name = 'app') => tale.add('harness', 'process', { name, change: 'frozen' });
export const thaw = (tale, name = 'app') => tale.add('harness', 'process', { name, change: 'thawed' });
export const frozen = (tale, time, name = 'app') => thaw(freeze(tale, name).wait(time), name);

export function kill(tale) {
  const exit = { code: null, signal: 'SIGKILL', killed: true, orphans: false, stderr: '' };
  const during = () => tale.add('harness', 'process', { name: 'app', change: 'ended', exit });
  return tale.control('process.kill', { process: 'app' }, { during });
}

export const lag = (tale, as = 'f') => changed('broker.lag', { as, node: 2 }, [], tale);
export const catchUp = (tale, fault = 'f') =>
  changed('broker.catch_up', { fault }, [{ change: 'lag', node: 2, before: 0, after: 1 }], tale);

/** The adversary has this fault armed for so long, and it hits one request. */
export const hit = (tale, fault, time = 0) => tale.arm(fault).request({ api: fault.api }).reply().wait(time).release();

/** The proxy shapes the broker's answers for so long. */
export const shaped = (tale, action, fields, time = 0, flow = FLOWING) =>
  tale
    .shape(action, { direction: 'broker_to_client', ...fields })
    .wait(time)
    .heal(flow);
export const HELD = { arrived: 90, forwarded: 0 };
