const NEWLINE = 0x0a;
/** Room for a fetch of several 4 MiB values in base64. */
export const MAX_LINE = 64 * 1024 * 1024;

/** The lines of a stream, in a batch for each chunk. A line over the limit is an error before it is held whole. */
export async function* splitLines(stream: AsyncIterable<Buffer>): AsyncIterable<string[]> {
  let pieces: Buffer[] = [];
  let held = 0;
  for await (const chunk of stream) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (held + (end < 0 ? chunk.length : chunk.indexOf(NEWLINE)) > MAX_LINE)
      throw new Error('a line is limited to 64 MiB');
    if (end >= 0) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)])
        .toString()
        .split('\n');
      [pieces, held] = [[], 0];
    }
    pieces.push(chunk.subarray(end + 1));
    held += chunk.length - end - 1;
  }
  if (held > 0) yield [Buffer.concat(pieces).toString()];
}
