import { z } from 'zod';
import { type Problem, unknownName } from '../formats/issues.ts';
import { Variants } from '../formats/variants.ts';
import type { Source } from './document.ts';

const MAX_VARIANTS = 256;
type Bindings = Record<string, unknown>;

export interface Variant {
  /** What follows the file's ID, such as `.classic.gzip`. */
  suffix: string;
  value: Record<string, unknown>;
}

/** The scenarios in one file: one for each combination of its axes, with each `$name` replaced. */
export function expandVariants(source: Source): Variant[] {
  const { variants, ...body } = source.parse(z.looseObject({ variants: Variants.optional() }));
  if (variants === undefined) return [{ suffix: '', value: body }];

  let combinations: { suffix: string; bindings: Bindings }[] = [{ suffix: '', bindings: {} }];
  for (const [axis, values] of Object.entries(variants)) {
    const choices: [string, Bindings][] = Array.isArray(values)
      ? values.map((value) => [String(value), { [axis]: value }])
      : Object.entries(values);
    combinations = combinations.flatMap(({ suffix, bindings }) =>
      choices.map(([label, more]) => ({ suffix: `${suffix}.${label}`, bindings: { ...bindings, ...more } })),
    );
    if (combinations.length === 0 || combinations.length > MAX_VARIANTS) {
      throw source.error([{ path: ['variants', axis], message: `a file has from 1 to ${MAX_VARIANTS} variants` }]);
    }
  }
  const problems: Problem[] = [];
  const expanded = combinations.map(({ suffix, bindings }) => ({
    suffix,
    value: substitute(body, bindings, [], problems) as Bindings,
  }));
  if (problems.length > 0) throw source.error(problems);
  return expanded;
}

function substitute(value: unknown, bindings: Bindings, path: Problem['path'], problems: Problem[]): unknown {
  const inner = (item: unknown, key: string | number): unknown => substitute(item, bindings, [...path, key], problems);
  if (typeof value === 'string') {
    if (value.startsWith('$$')) return value.slice(1);
    if (!/^\$\w+$/.test(value)) return value;
    if (Object.hasOwn(bindings, value.slice(1))) return bindings[value.slice(1)];
    problems.push({ path, message: unknownName('variable', value.slice(1), Object.keys(bindings)) });
    return value;
  }
  // In a list, a variable that holds a list is spliced in.
  if (Array.isArray(value))
    return value.flatMap((item, index) => (typeof item === 'string' ? inner(item, index) : [inner(item, index)]));
  if (value === null || typeof value !== 'object') return value;
  // As a key, a variable that holds a map is merged in.
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => {
      const name = inner(key, key);
      return name !== null && typeof name === 'object' ? Object.entries(name) : [[String(name), inner(item, key)]];
    }),
  );
}
