import { constants, copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { breathe } from './chunks.ts';

export interface Tree {
  files: string[];
  /** Symbolic links, devices and the like. They are never followed. */
  others: string[];
}

/** Everything under `root`, as sorted relative paths with forward slashes. */
export async function listTree(root: string): Promise<Tree> {
  const tree: Tree = { files: [], others: [] };
  const walk = async (prefix: string): Promise<void> => {
    await breathe();
    for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
      if (entry.isDirectory()) await walk(`${prefix}${entry.name}/`);
      else (entry.isFile() ? tree.files : tree.others).push(prefix + entry.name);
    }
  };
  await walk('');
  tree.files.sort();
  return tree;
}

/** Copies the files below a directory, several times as fast as `fs.cp` does. None may be there already. */
export async function copyTree(from: string, to: string): Promise<void> {
  const { files } = await listTree(from);
  for (const folder of new Set(files.map(dirname))) mkdirSync(join(to, folder), { recursive: true });
  for (const file of files) {
    // Without this flag each new file is first truncated, which makes ext4 write it out at once.
    copyFileSync(join(from, file), join(to, file), constants.COPYFILE_EXCL);
    await breathe();
  }
}
