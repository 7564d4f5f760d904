import type { z } from 'zod';
import { findNearName } from './suggestions.ts';

/** The valid names are listed only if they fit in about three lines. */
const LONGEST_LIST = 360;

/** Says that a name is unknown, and gives a valid one that is near it, or else all of them if they are few. */
export function unknownName(what: string, name: string, valid: readonly string[]): string {
  const typed = name.slice(0, 100);
  const unknown = `unknown ${what} ${JSON.stringify(typed)}`;
  const near = findNearName(typed, valid);
  if (near !== undefined) return `${unknown}: did you mean ${JSON.stringify(near)}?`;
  const list = valid.join(', ');
  return list === '' || list.length > LONGEST_LIST ? unknown : `${unknown}: expected ${list}`;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const valid = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
    return issue.keys.map((key) => unknownName('key', key, valid)).join('; ');
  }
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.input === undefined) return 'is missing';
  if (issue.input === null && (issue.code === 'invalid_type' || issue.code === 'invalid_value')) return 'has no value';
  if (isNeedlesslyQuoted(issue)) return `write ${issue.input} without quotes`;
  if (issue.code === 'invalid_value') return unknownName('value', String(issue.input), issue.values.map(String));
  if (issue.code === 'invalid_type')
    return `expected ${issue.expected}, not ${JSON.stringify(issue.input).slice(0, 60)}`;
  return undefined;
}

function isNeedlesslyQuoted(issue: z.core.$ZodRawIssue): boolean {
  const { input } = issue;
  if (typeof input !== 'string') return false;
  if (issue.code === 'invalid_value') return issue.values.map(String).includes(input);
  if (issue.code !== 'invalid_type') return false;
  return (
    (issue.expected === 'number' && /^(0|[1-9]\d{0,14})$/.test(input)) ||
    (issue.expected === 'boolean' && /^(true|false)$/.test(input))
  );
}

/** Parse options under which each issue's message tells a person what to change. */
export const EXPLAINED = { error: explain };

export interface Problem {
  path: (string | number)[];
  message: string;
}

export function problemsOf(issues: readonly z.core.$ZodIssue[]): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const path = issue.path as Problem['path'];
    if (issue.code === 'unrecognized_keys')
      return [{ path: [...path, ...issue.keys.slice(0, 1)], message: issue.message }];
    if (issue.code !== 'invalid_union' || issue.message !== 'Invalid input') return [{ path, message: issue.message }];
    // For a union, report the issues of the branch whose type matched, as that is the one that the author meant.
    const meant =
      issue.errors.findLast((branch) =>
        branch.some((each) => each.code === 'unrecognized_keys' || each.path.length > 0),
      ) ??
      issue.errors[0] ??
      [];
    const inner = problemsOf(meant).map((problem) => ({ ...problem, path: [...path, ...problem.path] }));
    return inner.length > 0 ? inner : [{ path, message: 'is not one of the forms that it may take' }];
  });
}

export function showProblems(issues: readonly z.core.$ZodIssue[]): string {
  return problemsOf(issues)
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
