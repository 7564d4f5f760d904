import { type Content, showBytes } from '../formats/bytes.ts';

function byKey(headers: Content['headers']): Content['headers'] {
  return headers.toSorted((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
}

/** Equal for records with the same bytes, whatever the order of headers across keys. */
export function fingerprint({ key, value, headers }: Content): string {
  return JSON.stringify([key, value, byKey(headers).map((header) => [header.key, header.value])]);
}

/** The first part in which two records differ, as each of them has it. */
export function difference(a: Content, b: Content, ordered: boolean): [string, string] | undefined {
  for (const part of ['key', 'value'] as const) {
    if (JSON.stringify(a[part]) !== JSON.stringify(b[part]))
      return [`${part} ${showBytes(a[part])}`, `${part} ${showBytes(b[part])}`];
  }
  const show = ({ headers }: Content): string =>
    `headers [${headers.map(({ key, value }) => `${JSON.stringify(key)}: ${showBytes(value)}`).join(', ')}]`;
  return fingerprint(a) !== fingerprint(b) || (ordered && show(a) !== show(b)) ? [show(a), show(b)] : undefined;
}

/** How a delivered record differs from the stored one: in its bytes, or in its timestamp if the client gave one. */
export function differenceFromLog(
  delivered: Content & { timestamp?: string | null },
  stored: Content & { timestamp: string | null },
  ordered: boolean,
): [string, string] | undefined {
  const isRetimed = delivered.timestamp != null && delivered.timestamp !== stored.timestamp;
  return (
    difference(delivered, stored, ordered) ??
    (isRetimed ? [`timestamp ${delivered.timestamp}`, `timestamp ${stored.timestamp}`] : undefined)
  );
}
