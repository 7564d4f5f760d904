// The file in which explorations keep what they have tried, so that the next one goes further.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '../../formats/errors.ts';
import { ExplorationState } from '../../formats/exploration.ts';

export interface Memory {
  tried: Set<string>;
  failed: Set<string>;
  behaviours: Set<string>;
}

/** A file that doesn't exist yet is an empty memory. One that is damaged or foreign is refused, and left as it is. */
export async function readState(file: string | undefined, subject: string): Promise<Memory> {
  if (file === undefined || !existsSync(file)) return { tried: new Set(), failed: new Set(), behaviours: new Set() };
  const refuse = (reason: string): UsageError =>
    new UsageError(`The state file ${file} ${reason}. Name another with --state, or delete it to start afresh.`);
  const value = await readFile(file, 'utf8')
    .then(JSON.parse)
    .catch((error) => Promise.reject(refuse(`can't be read: ${messageOf(error)}`)));
  const { data: state } = ExplorationState.safeParse(value);
  if (!state) throw refuse('was not written by `testlab explore`');
  if (state.subject !== subject) throw refuse(`is of the subject ${state.subject}, and not of ${subject}`);
  return { tried: new Set(state.tried), failed: new Set(state.failed), behaviours: new Set(state.behaviours) };
}

export async function writeState(file: string, subject: string, { tried, failed, behaviours }: Memory): Promise<void> {
  const lists = { tried: [...tried], failed: [...failed], behaviours: [...behaviours] };
  const state: ExplorationState = { schema: 1, kind: 'exploration', subject, ...lists };
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.partial`, `${JSON.stringify(state)}\n`);
  await rename(`${file}.partial`, file);
}
