import { distance } from 'fastest-levenshtein';

/** However long a name is, more slips than this make it another name. */
const MAX_SLIPS = 3;
/** A shorter word, such as `as` or `on`, is part of too many names to point to one. */
const SHORTEST_TELLING_WORD = 4;

/** Returns the valid name that was most likely meant, or undefined if none is near what was typed. */
export function findNearName(name: string, valid: readonly string[]): string | undefined {
  const typed = normalize(name);
  const [nearest] = valid
    .map((each) => ({ each, slips: Math.min(...formsOf(normalize(each)).map((form) => countSlips(typed, form))) }))
    .filter(({ slips }) => slips <= MAX_SLIPS)
    .sort((a, b) => a.slips - b.slips);
  if (nearest || typed.length < SHORTEST_TELLING_WORD) return nearest?.each;
  // Someone who types `poll_interval` means `max_poll_interval`, if no other name has those words.
  const words = (text: string): string => `-${text.replace(/[./]/g, '-')}-`;
  const longer = valid.filter((each) => words(normalize(each)).includes(words(typed)));
  return longer.length === 1 ? longer[0] : undefined;
}

/** Case, the choice between a dash and an underscore, and the zeros before a number make no difference. */
function normalize(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('_', '-')
    .replace(/-0+(?=\d)/g, '-');
}

/** A scenario's ID is `family/name.variant`, and people leave out the family or the variant. */
function formsOf(name: string): string[] {
  if (!name.includes('/')) return [name];
  return [name, name.replace(/\..*/, '')].flatMap((form) => [form, form.slice(form.lastIndexOf('/') + 1)]);
}

/**
 * Counts the typing slips between two names, or returns Infinity if there are too many for their length. One slip is
 * allowed for every four characters. Whole words that both start with don't count as length, since every scenario of a
 * family would otherwise be near every other.
 */
function countSlips(typed: string, name: string): number {
  const ends = [...typed.matchAll(/[-./]/g)].map(({ index }) => index + 1);
  const start = ends.findLast((end) => name.startsWith(typed.slice(0, end))) ?? 0;
  const [a, b] = [typed.slice(start), name.slice(start)];
  const letters = (text: string): string => [...text].sort().join('');
  const edits = distance(a, b);
  // Two letters that changed places are one slip.
  const slips = edits === 2 && letters(a) === letters(b) ? 1 : edits;
  return slips <= Math.max(1, Math.floor(Math.max(a.length, b.length) / 4)) ? slips : Infinity;
}
