import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { beginEvidence, DIGESTS, PARTIAL } from '../evidence/seal.ts';
import { reapOnExit } from '../system/reaper.ts';
import { copyTree } from '../system/tree.ts';
import { attemptOf, type Bundle, cellOf } from './bundle.ts';

/**
 * The partial directory of an aggregate. A shard's runs are copied into it while the next shard is verified, before it is
 * known which shards count: the disk and another core would be idle otherwise.
 */
export class Assembly {
  private readonly directory: string;
  private readonly partial: string;
  /**
   * This is set once the directory exists. Until it is called, the reaper removes the directory if this process is
   * killed.
   */
  private cancelReaping?: () => void;
  /** For each cell, the directory of the shard whose runs were copied. */
  private readonly sources = new Map<string, string>();
  private copying: Promise<void> = Promise.resolve();

  constructor(directory: string) {
    this.directory = directory;
    this.partial = directory + PARTIAL;
  }

  /** Starts to copy the runs of a cell's first shard, which is nearly always the one that counts. */
  async copyEarly(shard: Bundle): Promise<void> {
    if (this.sources.has(cellOf(shard))) return;
    await this.copying;
    this.cancelReaping ??= reapOnExit({ directory: await beginEvidence(this.directory) });
    this.sources.set(cellOf(shard), shard.directory);
    this.copying = this.copyPart(shard, join('cells', cellOf(shard)));
    // The next call awaits the copy, and throws its error. Until then it must not count as an unhandled rejection.
    this.copying.catch(() => {});
  }

  /** Completes the directory, so that it holds exactly these shards. Returns its path. */
  async complete(counted: Bundle[], superseded: Bundle[], subjectFrom: Bundle): Promise<string> {
    const { partial, sources } = this;
    await this.copying;
    const alreadyCopied = new Set(
      counted.filter((shard) => sources.get(cellOf(shard)) === shard.directory).map(cellOf),
    );
    for (const cell of sources.keys())
      if (!alreadyCopied.has(cell)) await rm(join(partial, 'cells', cell), { recursive: true, force: true });

    for (const shard of counted) {
      const cell = cellOf(shard);
      if (!alreadyCopied.has(cell)) await this.copyPart(shard, join('cells', cell));
      await this.copyPart(shard, join('findings', cell));
      for (const file of ['manifest.json', DIGESTS])
        await cp(join(shard.directory, file), join(partial, 'shards', cell, file));
    }
    for (const shard of superseded)
      await copyTree(shard.directory, join(partial, 'superseded', `${cellOf(shard)}--attempt-${attemptOf(shard)}`));
    await this.copyPart(subjectFrom, 'subject');
    return partial;
  }

  /** Removes the directory unless it has been sealed. It holds only copies, so nothing is lost. */
  async discard(): Promise<void> {
    await this.copying.catch(() => {});
    if (this.cancelReaping) await rm(this.partial, { recursive: true, force: true }).then(this.cancelReaping);
  }

  private async copyPart({ directory }: Bundle, part: string): Promise<void> {
    if (existsSync(join(directory, part))) await copyTree(join(directory, part), join(this.partial, part));
  }
}
