import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../src/system/paths.ts';

/** Copies the project as a fresh clone would have it, uncommitted changes included: no build, and no dependencies. */
export async function copyCheckout(target) {
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: packageRoot,
  });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(packageRoot, name))))
    cpSync(join(packageRoot, file), join(target, file));
}

/** Commits all that is in a directory, as a new repository, and gives the commit. */
export async function commitAll(cwd) {
  const git = (...args) =>
    execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd });
  await git('init', '--quiet', '--initial-branch=main');
  await git('add', '--all');
  await git('commit', '--quiet', '--no-gpg-sign', '--message=Start');
  return (await git('rev-parse', 'HEAD')).stdout;
}
