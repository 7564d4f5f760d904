/** How many levels are taken apart: a verdict's cells, and a result's runs, are the second. */
const LEVELS = 2;
export const PIECE = 64 * 1024;

/** `JSON.stringify(value, null, 2)` and a newline, in pieces of whole lines. An aggregate's text is too large to hold at once. */
export function* jsonPieces(value: unknown): Iterable<string> {
  let text = '';
  for (const lines of linesOf(value, 0, '', '')) {
    text += lines;
    if (text.length < PIECE) continue;
    yield text;
    text = '';
  }
  if (text !== '') yield text;
}

function* linesOf(value: unknown, level: number, key: string, comma: string): Iterable<string> {
  const indent = '  '.repeat(level);
  const isList = Array.isArray(value);
  const isOpened = level < LEVELS && typeof value === 'object' && value !== null && !('toJSON' in value);
  const entries = isOpened ? Object.entries(value).filter(([, item]) => isList || item !== undefined) : [];
  if (entries.length === 0) {
    yield `${indent}${key}${JSON.stringify(value ?? null, null, 2).replaceAll('\n', `\n${indent}`)}${comma}\n`;
    return;
  }
  yield `${indent}${key}${isList ? '[' : '{'}\n`;
  for (const [index, [name, item]] of entries.entries())
    yield* linesOf(item, level + 1, isList ? '' : `${JSON.stringify(name)}: `, index < entries.length - 1 ? ',' : '');
  yield `${indent}${isList ? ']' : '}'}${comma}\n`;
}
