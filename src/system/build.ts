import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HarnessBuild } from '../formats/qualification.ts';
import { packageRoot } from './paths.ts';

export const BUILD_FILE = join(packageRoot, 'dist', 'build.json');

/** This Testlab's version, and the digest of the source that it was built from. */
export function harnessBuild(): HarnessBuild {
  return JSON.parse(readFileSync(BUILD_FILE, 'utf8'));
}
