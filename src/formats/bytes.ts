import { z } from 'zod';

const Binary = z.strictObject({ base64: z.base64() });

/** Null, UTF-8 text, or any bytes. Null and empty are never the same. */
export const Bytes = z
  .union([z.null(), z.string(), Binary], { error: 'expected null, a string or { base64 }' })
  .meta({ title: 'bytes' });
export type Bytes = z.infer<typeof Bytes>;

/** Bytes as evidence keeps them: one form for each value, and a large one by its digest. */
export const KeptBytes = z.union([z.null(), z.string(), Binary, z.strictObject({ sha256: z.string(), size: z.int() })]);
export type KeptBytes = z.infer<typeof KeptBytes>;

/** The size above which evidence keeps a value once, under `values/`, and names it by its digest. */
export const INLINE_BYTES = 256;

export function toBuffer(bytes: Bytes): Buffer | null {
  if (bytes === null) return null;
  return typeof bytes === 'string' ? Buffer.from(bytes) : Buffer.from(bytes.base64, 'base64');
}

/** Text if it is printable UTF-8, and base64 otherwise, so that equal bytes always look the same. */
export function fromBuffer(buffer: Buffer | null): Bytes {
  if (buffer === null) return null;
  const text = buffer.toString();
  return /[\p{Cc}\uFFFD]/u.test(text) ? { base64: buffer.toString('base64') } : text;
}

export function sizeOf(bytes: KeptBytes): number {
  if (bytes === null || typeof bytes === 'string') return Buffer.byteLength(bytes ?? '');
  return 'size' in bytes ? bytes.size : Buffer.byteLength(bytes.base64, 'base64');
}

export function showBytes(bytes: KeptBytes): string {
  if (bytes === null || typeof bytes === 'string') return JSON.stringify(bytes);
  return 'size' in bytes
    ? `${bytes.size} bytes (${bytes.sha256.slice(0, 8)})`
    : `0x${toBuffer(bytes)?.toString('hex')}`;
}

export interface Content<B = KeptBytes> {
  key: B;
  value: B;
  headers: { key: string; value: B }[];
}

/** The fields of a record's content, over one form of bytes. */
export function contentOf<B extends z.ZodType>(
  bytes: B,
): { key: B; value: B; headers: z.ZodArray<z.ZodObject<{ key: z.ZodString; value: B }, z.core.$strict>> } {
  return { key: bytes, value: bytes, headers: z.array(z.strictObject({ key: z.string(), value: bytes })) };
}

export function mapContent<A, B, R extends Content<A>>(
  record: R & Content<A>,
  convert: (bytes: A) => B,
): Omit<R, keyof Content> & Content<B> {
  const headers = record.headers.map(({ key, value }) => ({ key, value: convert(value) }));
  return { ...record, key: convert(record.key), value: convert(record.value), headers };
}
