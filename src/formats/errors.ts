/** An error that the user can act on. It is shown as its message alone, with no stack trace. */
export abstract class TestlabError extends Error {
  abstract readonly exitCode: number;
}

/** Wrong usage, or a bad manifest. */
export class UsageError extends TestlabError {
  readonly exitCode = 2;
}

/** Something other than the client stood in the way: a missing tool, a broken cluster, damaged evidence. */
export class InvalidError extends TestlabError {
  readonly exitCode = 3;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
