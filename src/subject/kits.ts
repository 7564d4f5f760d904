// The adapter kits for Python and Go, which are shipped as source. The one for JavaScript is part of `dist`.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { digestFiles } from '../system/digest.ts';
import { packageRoot } from '../system/paths.ts';

const FILES = { python: ['testlab_adapter/{*.py,py.typed}'], go: ['*.go', 'go.mod'] };
type Language = keyof typeof FILES;

export function kitFolder(language: Language): string {
  return join(packageRoot, 'kits', language);
}

async function listKit(language: Language): Promise<string[]> {
  return (await glob(FILES[language], { cwd: kitFolder(language) })).sort();
}

export async function copyKit(language: Language, directory: string): Promise<void> {
  for (const file of await listKit(language)) await cp(join(kitFolder(language), file), join(directory, file));
}

export async function digestKit(language: Language): Promise<Record<string, string>> {
  return digestFiles(kitFolder(language), await listKit(language));
}
