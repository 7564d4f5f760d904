import { createCipheriv, createHash } from 'node:crypto';
import type { Content } from '../formats/bytes.ts';
import type { BytesSpec, RecordSpec } from '../formats/records.ts';

/** The bytes that a scenario describes. They depend on the operation's name alone, so every run has the same. */
export function materialize(record: RecordSpec): Content<Buffer | null> {
  const make = (spec: BytesSpec): Buffer | null => {
    if (spec === null || typeof spec === 'string') return spec === null ? null : Buffer.from(spec);
    if ('base64' in spec) return Buffer.from(spec.base64, 'base64');
    if ('hex' in spec) return Buffer.from(spec.hex, 'hex');
    if ('numbered' in spec) return Buffer.from(`${spec.numbered}${record.number}`);
    if (spec.fill === 'text') return Buffer.alloc(spec.size, `${record.operation} `);
    const seed = createHash('sha256').update(record.operation).digest();
    return createCipheriv('aes-256-ctr', seed, Buffer.alloc(16)).update(Buffer.alloc(spec.size));
  };
  return {
    key: make(record.key),
    value: make(record.value),
    headers: record.headers.map(({ key, value }) => ({ key, value: make(value) })),
  };
}
