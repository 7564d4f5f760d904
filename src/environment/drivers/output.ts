import { appendFileSync, closeSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { isRequestLine } from '../requests/log.ts';

/** The file is emptied once this many bytes of it have been read. A busy broker writes that in about a minute. */
const MAX_SIZE = 32 * 1024 * 1024;
const chunk = Buffer.allocUnsafe(256 * 1024);

/**
 * Follows the file to which a broker appends all its output, since its logger can write to only one place. The lines about
 * requests go to `takeRequest`, and the others to the broker's ordinary log.
 */
export class BrokerOutput {
  private readonly file: number;
  private readonly logFile: string;
  private readonly takeRequest: (line: string) => void;
  private readonly decoder = new StringDecoder();
  private position = 0;
  private unfinished = '';

  constructor(outputFile: string, logFile: string, takeRequest: (line: string) => void) {
    this.file = openSync(outputFile, 'w+');
    this.logFile = logFile;
    this.takeRequest = takeRequest;
  }

  get isLarge(): boolean {
    return this.position > MAX_SIZE;
  }

  /** Reads all that the broker has written since the last call. */
  read(): void {
    for (let size = chunk.length; size === chunk.length; this.position += size) {
      size = readSync(this.file, chunk, 0, chunk.length, this.position);
      const lines = (this.unfinished + this.decoder.write(chunk.subarray(0, size))).split('\n');
      this.unfinished = lines.pop() ?? '';
      let ordinary = '';
      for (const line of lines) {
        if (isRequestLine(line)) this.takeRequest(line);
        else ordinary += `${line}\n`;
      }
      if (ordinary) this.log(ordinary);
    }
  }

  /** Reads the rest of the file and empties it. The broker must not be writing meanwhile, or a line would be lost. */
  empty(): void {
    this.read();
    ftruncateSync(this.file);
    this.position = 0;
  }

  close(): void {
    closeSync(this.file);
  }

  private log(text: string): void {
    try {
      appendFileSync(this.logFile, text);
    } catch {
      // A full disk is reported by the cluster's own check, which this error must not come before.
    }
  }
}
