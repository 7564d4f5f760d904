/** Hides each secret. A program may print one escaped in its own way, so each long plain stretch of it is hidden too. */
export function redact(text: string, secrets: string[]): string {
  return piecesOf(secrets).reduce((rest, piece) => rest.replaceAll(piece, '[secret]'), text);
}

export function holdsSecret(bytes: Buffer, secrets: string[]): boolean {
  return piecesOf(secrets).some((piece) => bytes.includes(piece));
}

/** Each line of a PEM key is a secret by itself, so that it is found however the line breaks have been escaped. */
export function linesOfKey(key: string): string[] {
  return key.match(/^[\w+/=]{16,}$/gm) ?? [];
}

const pieces = new WeakMap<string[], string[]>();

function piecesOf(secrets: string[]): string[] {
  const known =
    pieces.get(secrets) ??
    secrets
      .flatMap((secret) => [secret, ...(secret.match(/[A-Za-z0-9]{12,}/g) ?? [])])
      .filter(Boolean)
      // Tokens have stretches in common. If one of those were hidden first, the rest of a token would no longer be found.
      .sort((a, b) => b.length - a.length);
  pieces.set(secrets, known);
  return known;
}
