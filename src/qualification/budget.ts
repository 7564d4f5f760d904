import { InvalidError } from '../formats/errors.ts';
import type { Task } from '../system/cache.ts';

/** Returns a task that is aborted after `left` milliseconds. `owner` says in the abort reason whose budget ran out. */
export function withBudget(task: Task, owner: string, budget: number | null, left = budget): Task {
  if (left === null) return task;
  const spent = new AbortController();
  const spend = (): void => spent.abort(new InvalidError(`${owner} used up its budget of ${budget} ms`));
  if (left > 0) setTimeout(spend, left).unref();
  else spend();
  return { ...task, signal: AbortSignal.any([task.signal, spent.signal]) };
}
