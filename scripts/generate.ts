// Rewrites the files that are derived from the formats and the contracts.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { packageRoot } from '../src/system/paths.ts';
import { generatedFiles } from './generated/index.ts';

for (const [file, content] of Object.entries(generatedFiles())) {
  await mkdir(dirname(join(packageRoot, file)), { recursive: true });
  await writeFile(join(packageRoot, file), content);
}
