import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles } from '../scripts/generated/index.ts';

const files = generatedFiles();

test.each(Object.keys(files))('%s is up to date: `npm run generate` rewrites it', (file) => {
  expect(readFileSync(file, 'utf8')).toBe(files[file]);
});

test('schemas/ holds nothing else', () => {
  expect(readdirSync('schemas').filter((name) => !(`schemas/${name}` in files))).toEqual([]);
});
