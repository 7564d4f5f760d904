// Reads the regressions, and builds each as a package that `--candidate` takes.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { z } from 'zod';
import { Source } from '../../src/catalog/document.ts';
import { loadSubject } from '../../src/catalog/subjects.ts';
import { extractModule, readModuleZip, writeModuleZip } from '../../src/subject/ecosystems/go-zip.ts';
import { resolveSubject } from '../../src/subject/resolve.ts';
import type { Task } from '../../src/system/cache.ts';
import { packageRoot } from '../../src/system/paths.ts';

/** Nobody who works on the scenarios reads the second set, so that its rate is one for bugs that Testlab was never shown. */
export const SETS = ['seen', 'unseen'] as const;

/** A line and a column in the unchanged file, both from 1. */
const Position = z.string().regex(/^[1-9]\d*:[1-9]\d*$/);
/** `to` is the first character that stays. */
const Edit = z.strictObject({ file: z.string(), from: Position, to: Position, text: z.string() });
type Edit = z.infer<typeof Edit>;

const Listing = z.strictObject({
  subject: z.string(),
  regressions: z.array(
    z.strictObject({
      id: z.string(),
      part: z.string(),
      needs: z.enum(['nothing', 'fault', 'time', 'load']),
      harm: z.string(),
      edits: z.array(Edit).min(1),
    }),
  ),
});
export type Listing = z.infer<typeof Listing>;
export type Regression = Listing['regressions'][number];

/** One listing for each client. */
export function readSet(set: (typeof SETS)[number]): Listing[] {
  const files = globSync('*.yaml', { cwd: join(packageRoot, 'bench/regressions', set), absolute: true });
  return files.sort().map((file) => new Source(file).parse(Listing));
}

/** Writes the published package with these edits into `directory`, and gives its path. */
export async function buildCandidate(subject: string, edits: Edit[], directory: string, task: Task): Promise<string> {
  const { packageFile = '' } = await resolveSubject(loadSubject(subject), task);
  const root = join(directory, 'package');
  await mkdir(root, { recursive: true });
  const module = packageFile.endsWith('.zip') && (await readModuleZip(packageFile));
  await (module ? extractModule(module, root) : execa('tar', ['-xzf', packageFile, '-C', directory]));
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const own = edits.filter((edit) => edit.file === file);
    await writeFile(join(root, file), applyEdits(await readFile(join(root, file), 'utf8'), own));
  }
  const candidate = join(directory, module ? 'candidate.zip' : 'candidate.tgz');
  await (module
    ? writeModuleZip(candidate, module, root, [...module.files.keys()])
    : execa('tar', ['-czf', candidate, '-C', directory, 'package']));
  return candidate;
}

export function applyEdits(text: string, edits: Edit[]): string {
  const lines = text.split('\n');
  const offsetOf = (file: string, position: string): number => {
    const [line = 0, column = 0] = position.split(':').map(Number);
    if (column > (lines[line - 1]?.length ?? -1) + 1) throw new Error(`${file} has no position ${position}.`);
    return lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  };
  return edits
    .map(({ file, from, to, text }) => ({ from: offsetOf(file, from), to: offsetOf(file, to), text }))
    .sort((a, b) => b.from - a.from)
    .reduce((edited, { from, to, text }) => edited.slice(0, from) + text + edited.slice(to), text);
}
