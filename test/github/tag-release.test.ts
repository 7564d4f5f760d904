import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/system/paths.ts';
import { commitAll } from '../support/checkout.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith } from '../support/tools.ts';

describeWith(['git', 'bash'], 'tagging a release', () => {
  test("a release moves the major tag, and never a version's own", async () => {
    const [checkout, remote] = [scratch({ 'source.ts': '' }), scratch()];
    await commitAll(checkout);
    await execa('git', ['init', '--bare', remote]);
    const release = (tag, content) => {
      const tree = scratch({ '.gitignore': 'node_modules', 'node_modules/a/index.mjs': content });
      return execa('bash', [join(packageRoot, 'scripts/tag-release.sh'), tree, tag, remote], {
        cwd: checkout,
        reject: false,
      });
    };
    const at = async (tag) => (await execa('git', ['show', `${tag}:node_modules/a/index.mjs`], { cwd: remote })).stdout;

    const exitCodes = [];
    for (const [tag, content] of [
      ['v1.0.0', 'first'],
      ['v1.1.0', 'second'],
      ['v1.0.0', 'again'],
      ['v1', 'vague'],
    ])
      exitCodes.push((await release(tag, content)).exitCode);
    expect(exitCodes).toEqual([0, 0, 1, 2]);
    expect([await at('v1.0.0'), await at('v1.1.0'), await at('v1')]).toEqual(['first', 'second', 'second']);
  });

  test('the reusable workflow uses the action by a commit that differs from the tag in that line alone', async () => {
    const [checkout, remote] = [scratch({ 'source.ts': '' }), scratch()];
    await commitAll(checkout);
    const git = async (...args) => (await execa('git', args, { cwd: remote })).stdout;
    await git('init', '--bare');
    const file = '.github/workflows/qualify.yml';
    const tree = scratch({ 'action.yml': '', [file]: '- uses: acme/testlab@v1.2.0\n- uses: other/one@v1.2.01\n' });
    await execa('bash', [join(packageRoot, 'scripts/tag-release.sh'), tree, 'v1.2.0', remote], { cwd: checkout });
    const pinned = await git('rev-parse', 'v1.2.0^');
    expect(await git('show', `v1:${file}`)).toBe(`- uses: acme/testlab@${pinned} # v1.2.0\n- uses: other/one@v1.2.01`);
    expect(await git('diff', '--name-only', pinned, 'v1.2.0')).toBe(file);
  });
});
