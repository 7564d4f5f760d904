import type { Content, KeptBytes } from '../../formats/bytes.ts';
import { isSame, isSameHeaders } from '../content.ts';

/** Keeps one of each value that a run's records repeat, so that a million of them fit. What it gives is shared. */
export class Pool {
  private readonly texts = new Map<string, string>();
  private readonly objects = new Map<string, unknown>();
  // A record is mostly like the one before it, and to see that is far cheaper than to make a key.
  private latestBytes: KeptBytes = null;
  private latestHeaders: Content['headers'] = [];

  text(text: string): string {
    return keep(this.texts, text, text);
  }

  bytes(bytes: KeptBytes): KeptBytes {
    if (bytes === null || typeof bytes === 'string') return bytes;
    if (!isSame(bytes, this.latestBytes)) this.latestBytes = this.object(bytes);
    return this.latestBytes;
  }

  headers(headers: Content['headers']): Content['headers'] {
    if (!isSameHeaders(headers, this.latestHeaders)) this.latestHeaders = this.object(headers);
    return this.latestHeaders;
  }

  object<T extends object>(value: T): T {
    return keep(this.objects, JSON.stringify(value), value);
  }
}

function keep<T>(kept: Map<string, unknown>, key: string, value: T): T {
  const earlier = kept.get(key);
  if (earlier === undefined) kept.set(key, value);
  return (earlier ?? value) as T;
}
