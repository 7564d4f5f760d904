/**
 * A signal that aborts with `signal`, or after `limit` milliseconds. `AbortSignal.timeout` won't do: on Node 20, one
 * that only `AbortSignal.any` refers to is collected as garbage, and never fires.
 */
export function withDeadline(signal: AbortSignal, limit: number): AbortSignal {
  const deadline = new AbortController();
  setTimeout(
    () => deadline.abort(new DOMException(`Timed out after ${limit / 1000} s`, 'TimeoutError')),
    limit,
  ).unref();
  return AbortSignal.any([signal, deadline.signal]);
}
