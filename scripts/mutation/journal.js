// Keeps each mutant's result as soon as it is known. Stryker saves its own only at the end of a run, which takes hours.
import { createHash } from 'node:crypto';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';

/** A change to any of these may change a result, and so begins a new journal. */
const INPUTS = ['src', 'test', 'scenarios', 'manifests', 'scripts/mutation/*.js*', 'package-lock.json'];

export class Journal {
  static async open(project) {
    const hash = createHash('sha256');
    for (const input of (await glob(INPUTS, { cwd: project })).sort())
      hash.update(input).update(await readFile(join(project, input)));
    const file = join(project, '.mutation', `journal-${hash.digest('hex').slice(0, 12)}.jsonl`);
    const lines = (await readFile(file, { encoding: 'utf8', flag: 'a+' })).split('\n').filter(Boolean);
    return new Journal(file, new Map(lines.map((line) => JSON.parse(line))));
  }

  constructor(file, results) {
    this.file = file;
    this.results = results;
  }

  /** Gives the result that an earlier run kept, or else calls `run` and keeps what it gives. */
  async recall({ id }, run) {
    if (!this.results.has(id)) {
      this.results.set(id, await run());
      await appendFile(this.file, `${JSON.stringify([id, this.results.get(id)])}\n`);
    }
    return this.results.get(id);
  }
}
