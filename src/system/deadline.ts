/**
 * A signal that aborts with `signal`, or after `limit` milliseconds. `AbortSignal.timeout` won't do: on Node 20, one
 * that only `AbortSignal.any` refers to is collected as garbage, and never fires.
 */
export function withDeadline(signal: AbortSignal, limit: number): AbortSignal {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(timeoutError(limit)), limit).unref();
  return AbortSignal.any([signal, deadline.signal]);
}

/**
 * Does some work under a deadline, and leaves nothing behind on `signal`. This is for work that is done over and over: on Node 20,
 * a signal remembers each one that `AbortSignal.any` has made from it, and such a one is never freed while it has a listener.
 */
export async function within<T>(
  signal: AbortSignal,
  limit: number,
  work: (deadline: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(timeoutError(limit)), limit);
  const passOn = (): void => deadline.abort(signal.reason);
  signal.addEventListener('abort', passOn);
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', passOn);
  }
}

function timeoutError(limit: number): DOMException {
  return new DOMException(`Timed out after ${limit / 1000} s`, 'TimeoutError');
}
