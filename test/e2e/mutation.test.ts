// CI never runs `npm run mutate`, so only this notices a test that uses more of vitest than the runner's stand-in has.
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/system/paths.ts';

const RUN_ALL = `
  import { bundleTests } from './scripts/mutation/bundle.js';
  import { attempt } from './scripts/mutation/suite.js';

  const outcomes = [];
  for (const test of (await bundleTests())()) outcomes.push({ name: test.name, failure: await attempt(test) });
  process.send(outcomes);
`;

test('the runner of mutation tests can load and pass every test of the judge', async () => {
  const { ipcOutput } = await execa(process.execPath, ['--input-type=module', '--eval', RUN_ALL], {
    cwd: packageRoot,
    ipc: true,
  });
  const outcomes = ipcOutput[0];
  expect(outcomes.length).toBeGreaterThan(1000);
  expect(outcomes.filter(({ failure }) => failure)).toEqual([]);
});
