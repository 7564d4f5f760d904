/** How many levels of nesting are written piece by piece. A verdict's cells and a result's runs are at the second. */
const SPLIT_DEPTH = 2;
export const PIECE_SIZE = 64 * 1024;

/** A list whose items are made as they are written, so that they are never all in memory. */
export class LazyList<T> {
  readonly items: () => Iterable<T>;

  constructor(items: () => Iterable<T>) {
    this.items = items;
  }

  toJSON(): T[] {
    return [...this.items()];
  }
}

/** `JSON.stringify(value, null, 2)` and a newline, in pieces of whole lines. An aggregate's text is too large to hold at once. */
export function* jsonPieces(value: unknown): Iterable<string> {
  let text = '';
  for (const lines of linesOf(value, 0, '', '')) {
    text += lines;
    if (text.length < PIECE_SIZE) continue;
    yield text;
    text = '';
  }
  if (text !== '') yield text;
}

function* linesOf(value: unknown, level: number, key: string, comma: string): Iterable<string> {
  const indent = '  '.repeat(level);
  const members = level < SPLIT_DEPTH ? membersOf(value) : undefined;
  let member = members?.next().value;
  if (!member) {
    yield `${indent}${key}${JSON.stringify(value ?? null, null, 2).replaceAll('\n', `\n${indent}`)}${comma}\n`;
    return;
  }
  const [open, close] = member.key === '' ? '[]' : '{}';
  yield `${indent}${key}${open}\n`;
  while (member) {
    const next: Member | undefined = members?.next().value;
    yield* linesOf(member.item, level + 1, member.key, next ? ',' : '');
    member = next;
  }
  yield `${indent}${close}${comma}\n`;
}

/** `key` is the text that stands before the item, which in a list is empty. */
type Member = { key: string; item: unknown };

/** The members of a list or a plain object. Any other value has none. */
function* membersOf(value: unknown): Generator<Member, undefined> {
  const list = value instanceof LazyList ? value.items() : Array.isArray(value) && value;
  if (list) for (const item of list) yield { key: '', item };
  else if (typeof value === 'object' && value !== null && !('toJSON' in value)) {
    for (const [name, item] of Object.entries(value))
      if (item !== undefined) yield { key: `${JSON.stringify(name)}: `, item };
  }
}

/**
 * Returns `JSON.stringify(value)` and a newline as bytes. It builds no single string, as a send can take hundreds of
 * megabytes.
 */
export function encodeJsonLine(value: unknown): Buffer {
  const pieces: Buffer[] = [];
  let text = '';
  const add = (item: unknown): void => {
    if (Array.isArray(item)) {
      text += '[';
      for (const [index, element] of item.entries()) {
        if (index > 0) text += ',';
        add(element ?? null);
      }
      text += ']';
    } else if (typeof item === 'object' && item !== null && !('toJSON' in item)) {
      text += '{';
      const fields = Object.entries(item).filter(([, field]) => field !== undefined);
      for (const [index, [name, field]] of fields.entries()) {
        text += `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`;
        add(field);
      }
      text += '}';
    } else text += JSON.stringify(item);
    if (text.length < PIECE_SIZE) return;
    pieces.push(Buffer.from(text));
    text = '';
  };
  add(value);
  return Buffer.concat([...pieces, Buffer.from(`${text}\n`)]);
}
