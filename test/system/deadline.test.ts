import { execa } from 'execa';
import { expect, test } from 'vitest';
import { withDeadline } from '../../src/system/deadline.ts';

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
