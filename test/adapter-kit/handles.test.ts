import { expect, test, vi } from 'vitest';
import { startOrStop } from '../../src/adapter-kit/index.ts';

test('a handle that starts is not stopped', async () => {
  const stop = vi.fn();
  expect(await startOrStop(async () => 'started', stop)).toBe('started');
  expect(stop).not.toHaveBeenCalled();
});

test('a handle that fails to start is stopped, and the first error is the one reported', async () => {
  const stop = vi.fn().mockRejectedValue(new Error('stop'));
  await expect(startOrStop(() => Promise.reject(new Error('start')), stop)).rejects.toThrow('start');
  expect(stop).toHaveBeenCalledOnce();
});
