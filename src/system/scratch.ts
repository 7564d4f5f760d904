import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reapOnExit } from './reaper.ts';

export interface Scratch {
  path: string;
  remove(): Promise<void>;
}

/** A private temporary directory that never outlives this process. */
export async function makeScratch(purpose: string): Promise<Scratch> {
  const path = await mkdtemp(join(tmpdir(), `testlab-${purpose}-`));
  const forget = reapOnExit({ directory: path });
  return { path, remove: () => rm(path, { recursive: true, force: true }).then(forget) };
}
