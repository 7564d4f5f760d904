import { existsSync, readFileSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { escapePath, globSync } from 'tinyglobby';
import { z } from 'zod';
import { named, type ProjectFile, table, text } from './project.ts';

const Pyproject = table({
  'build-system': table({ 'build-backend': text }),
  project: named,
  tool: table({
    poetry: named,
    setuptools: table({
      packages: z.unknown().optional(),
      'py-modules': z.unknown().optional(),
      dynamic: table({ version: table({ attr: text }) }),
    }),
  }),
});

export function readPyproject(content: string): ProjectFile {
  const { project, tool } = Pyproject.parse(parseToml(content)) ?? {};
  const { name, version } = project ?? tool?.poetry ?? {};
  return { name, version: version ?? findVersionInSource(name, tool?.setuptools?.dynamic?.version?.attr) };
}

export function readSetupCfg(content: string): ProjectFile {
  const field = (key: string): string | undefined =>
    new RegExp(`^\\[metadata\\][^[]*?^${key}\\s*[=:]\\s*(.*\\S)`, 'm').exec(content)?.[1];
  const [name, version = ''] = [field('name'), field('version')];
  return {
    name,
    version: /^\d/.test(version) ? version : findVersionInSource(name, /^attr:\s*(.+)/.exec(version)?.[1]),
  };
}

export function readSetupPy(content: string): ProjectFile {
  const argument = (key: string): string | undefined =>
    new RegExp(`\\bsetup\\([\\s\\S]*?\\b${key}\\s*=\\s*["']([\\w.!+-]+)["']`).exec(content)?.[1];
  const name = argument('name');
  return { name, version: argument('version') ?? findVersionInSource(name) };
}

/**
 * Whether setuptools finds this project's code by looking at its top-level folders. It would take a new folder for a
 * package, and then refuse to build or pack the wrong one.
 */
export function discoversTopLevelFolders(): boolean {
  if (!existsSync('pyproject.toml') || ['src', 'setup.py', 'setup.cfg'].some(existsSync)) return false;
  const found = Pyproject.parse(parseToml(readFileSync('pyproject.toml', 'utf8').replace(/^\ufeff/, '')));
  const backend = found?.['build-system']?.['build-backend'] ?? 'setuptools';
  const settings = found?.tool?.setuptools;
  const guesses = backend.startsWith('setuptools') && !settings?.packages && !settings?.['py-modules'];
  return guesses && globSync(['*.py', '*/*.py'], { ignore: 'testlab/**' }).length > 0;
}

/** Looks for `__version__` in its usual places. `attribute` is where the project says that it is, as in `kafka.__version__`. */
function findVersionInSource(name: string | undefined, attribute?: string): string | undefined {
  const folder = attribute?.split('.')[0] ?? name?.replace(/[-.]/g, '_').toLowerCase();
  if (!folder) return undefined;
  return globSync(`{,src/}${escapePath(folder)}/{__init__,__about__,__version__,_version,version}.py`)
    .sort()
    .map((file) => /^__version__\b[^=\n]*=\s*["'](\d[\w.!+-]*)["']/m.exec(readFileSync(file, 'utf8'))?.[1])
    .find(Boolean);
}
