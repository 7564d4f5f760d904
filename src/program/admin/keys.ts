import type { Fact, Query } from '../../formats/admin/facts.ts';
import { Resource } from '../../formats/admin/resources.ts';
import type { Failure } from '../../formats/protocol/failure.ts';
import { isEqual, isObject } from './equality.ts';

// A resource is named by a key, such as `{ topic: 't', partition: 0 }`. A key that leaves fields out stands for every
// resource that has the remaining ones, so `{ topic: 't' }` covers each partition of that topic.

/** What a client reported for one resource of a call. */
export type Outcome = Resource & { error?: Failure | null };

const KEY_FIELDS = Object.keys(Resource.shape);

/** The key of the resource that a fact, a query or an outcome is about. */
export function keyOf(about: Resource | Fact | Query): Resource {
  return Object.fromEntries(
    Object.entries(about).filter(([field, value]) => KEY_FIELDS.includes(field) && value !== undefined),
  );
}

/** Whether `part` is the resource `whole`, or lies below it. */
export function covers(whole: Resource, part: Resource | Fact): boolean {
  return matches(keyOf(whole), part);
}

/** The first of these items, such as the topics of a command, that covers a fact. */
export function itemFor<T extends Resource>(items: T[] | null | undefined, fact: Fact): T | undefined {
  return items?.find((item) => covers(item, fact));
}

/** Whether two facts, or a query and a fact, are about the same property of the same resource. */
export function isSameQuery(a: Fact | Query, b: Fact | Query): boolean {
  const nameOf = (each: Fact | Query): string | undefined => ('name' in each ? each.name : undefined);
  return a.kind === b.kind && nameOf(a) === nameOf(b) && isEqual(keyOf(a), keyOf(b));
}

/** Finds another reading of the same thing among these facts. */
export function sameFact<F extends Fact>(facts: Fact[], fact: F): F | undefined {
  return facts.find((each): each is F => isSameQuery(each, fact));
}

/** Puts a key into words, such as `group g t[0]`. */
export function showKey({ group, topic = '', partition, ...others }: Resource): string {
  const place = partition === undefined ? topic : `${topic}[${partition}]`;
  const words = [group === undefined ? '' : `group ${group}`, place, ...Object.entries(others).map(showField)];
  return words.filter(Boolean).join(' ');
}

function showField([name, value]: [string, unknown]): string {
  if (value == null) return '';
  if (!isObject(value)) return `${name} ${value}`;
  return `${name} (${Object.entries(value).map(showField).filter(Boolean).join(', ')})`;
}

/** A field of the pattern that is null or absent matches anything. */
function matches(pattern: unknown, value: unknown): boolean {
  if (!isObject(pattern)) return pattern == null || pattern === value;
  return isObject(value) && Object.entries(pattern).every(([field, wanted]) => matches(wanted, value[field]));
}
