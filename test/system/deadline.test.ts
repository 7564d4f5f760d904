import { getEventListeners, once } from 'node:events';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { withDeadline, within } from '../../src/system/deadline.ts';

test('a deadline fires even after a garbage collection', async () => {
  const program = `
    import { withDeadline } from './src/system/deadline.ts';
    const signal = withDeadline(new AbortController().signal, 100);
    setTimeout(gc, 1);
    setTimeout(() => console.log(signal.reason?.name), 200);`;
  const { stdout } = await execa('node', ['--expose-gc', '--import', 'tsx', '--input-type=module', '-e', program]);
  expect(stdout).toBe('TimeoutError');
});

test('the outer signal ends it early, with its own reason', () => {
  const outer = new AbortController();
  const signal = withDeadline(outer.signal, 60_000);
  outer.abort('stopped');
  expect(signal.reason).toBe('stopped');
});

const untilAborted = (signal) => once(signal, 'abort').then(() => signal.reason);

test('work under a deadline is told of its timeout, and of the outer signal', async () => {
  const outer = new AbortController();
  expect(await within(outer.signal, 1, untilAborted)).toMatchObject({ name: 'TimeoutError' });
  const working = within(outer.signal, 60_000, untilAborted);
  outer.abort('stopped');
  expect(await working).toBe('stopped');
  await expect(within(outer.signal, 60_000, untilAborted)).rejects.toBe('stopped');
});

test('work that fails leaves no listener on the outer signal', async () => {
  const { signal } = new AbortController();
  await expect(within(signal, 60_000, () => Promise.reject('failed'))).rejects.toBe('failed');
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('the signal of finished work is freed, even if it still has a listener', async () => {
  const program = `
    import { within } from './src/system/deadline.ts';
    const outer = new AbortController();
    const reference = await within(outer.signal, 60_000, async (signal) => {
      signal.addEventListener('abort', () => {});
      return new WeakRef(signal);
    });
    setImmediate(() => {
      gc();
      console.log(reference.deref(), outer.signal.aborted);
    });`;
  const { stdout } = await execa('node', ['--expose-gc', '--import', 'tsx', '--input-type=module', '-e', program]);
  expect(stdout).toBe('undefined false');
});
