import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromBuffer, INLINE_BYTES, type KeptBytes } from '../formats/bytes.ts';
import type { HistoryEntry, NewEntry } from '../formats/history.ts';
import type { Observation } from '../formats/observation.ts';
import type { ClientRequest } from '../formats/requests.ts';
import { holdsSecret, redact } from '../formats/secrets.ts';
import type { StateObservation } from '../formats/state.ts';
import { sha256 } from '../system/digest.ts';

export const STREAMS = {
  history: 'history.jsonl',
  observations: 'broker-observations.jsonl',
  states: 'broker-state-observations.jsonl',
};
type Stream = keyof typeof STREAMS;
/** Unlike the streams above, a run has this one only if its history's last line counts it. */
export const REQUESTS = 'client-requests.jsonl';

/**
 * A user's password may be a word, such as `admin`, that Testlab's own names and values have too. So the streams hide a secret
 * that is shorter than this only in these fields, which hold what a client or a broker has said.
 */
const DISTINCTIVE_LENGTH = 24;
const FREE_TEXT = ['message', 'stderr', 'detail', 'reason', 'configuration'];

/** Writes a run's evidence as it happens, so that a harness that is killed leaves all that it had seen. */
export class Recorder {
  readonly counts: Record<Stream, number> = { history: 0, observations: 0, states: 0 };
  /** How many lines of requests there are, once they have been written. */
  requestCount?: number;
  private readonly directory: string;
  private readonly files: Record<Stream, number>;
  private readonly began = performance.now();
  private readonly values = new Set<string>();
  private readonly secrets: string[];
  private readonly distinctive: string[];
  private failure?: unknown;
  private readonly onFailure: () => void;
  private readonly onEntry?: (entry: HistoryEntry) => void;

  /** A write that fails doesn't throw to its caller. Instead `onFailure` is called, and `close` throws the error. */
  constructor(directory: string, secrets: string[], onFailure: () => void, onEntry?: (entry: HistoryEntry) => void) {
    this.onEntry = onEntry;
    this.directory = directory;
    this.onFailure = onFailure;
    this.secrets = secrets;
    this.distinctive = secrets.filter(({ length }) => length >= DISTINCTIVE_LENGTH);
    const open = (stream: Stream): number => openSync(join(directory, STREAMS[stream]), 'wx');
    this.files = { history: open('history'), observations: open('observations'), states: open('states') };
  }

  /** Milliseconds since the run began. */
  now(): number {
    return this.timeOf(performance.now());
  }

  /** Converts a reading of `performance.now()` to milliseconds since the run began. */
  timeOf(reading: number): number {
    return Math.round(reading - this.began);
  }

  history(entry: NewEntry): void {
    const line = this.append('history', { seq: this.counts.history, at: this.now(), ...entry });
    this.onEntry?.(JSON.parse(line));
  }

  observation(observation: Observation): void {
    this.append('observations', observation);
  }

  state(state: Omit<StateObservation, 'history'>): void {
    this.append('states', { ...state, history: this.counts.history });
  }

  requests(lines: ClientRequest[]): void {
    this.requestCount = lines.length;
    this.file(REQUESTS, Buffer.from(lines.map((line) => this.toLine(line)).join('')));
  }

  /**
   * Returns bytes in the form that the streams hold. A large value is written to a file once, and named by its digest.
   */
  keep(bytes: Buffer | null): KeptBytes {
    if (bytes === null || bytes.length <= INLINE_BYTES) return fromBuffer(bytes);
    const digest = sha256(bytes);
    if (!this.values.has(digest) && !holdsSecret(bytes, this.secrets)) this.file(`values/${digest}`, bytes);
    this.values.add(digest);
    return { sha256: digest, size: bytes.length };
  }

  file(name: string, content: string | Buffer): void {
    this.tryWrite(() => {
      mkdirSync(dirname(join(this.directory, name)), { recursive: true });
      writeFileSync(join(this.directory, name), typeof content === 'string' ? this.redact(content) : content);
    });
  }

  close(): void {
    for (const file of Object.values(this.files)) closeSync(file);
    if (this.failure) throw this.failure;
  }

  /** Appends a line to a stream, and returns it as it was written, without secrets. */
  private append(stream: Stream, value: object): string {
    this.counts[stream]++;
    const line = this.toLine(value);
    this.tryWrite(() => writeFileSync(this.files[stream], line));
    return line;
  }

  private toLine(value: object): string {
    const hideAll = (_key: string, item: unknown): unknown => (typeof item === 'string' ? this.redact(item) : item);
    const hide = (key: string, item: unknown): unknown => {
      if (FREE_TEXT.includes(key) && item) return JSON.parse(JSON.stringify(item, hideAll));
      return typeof item === 'string' ? redact(item, this.distinctive) : item;
    };
    return `${JSON.stringify(value, this.secrets.length > 0 ? hide : undefined)}\n`;
  }

  redact(text: string): string {
    return redact(text, this.secrets);
  }

  private tryWrite(write: () => void): void {
    try {
      if (!this.failure) write();
    } catch (error) {
      this.failure = error;
      this.onFailure();
    }
  }
}
