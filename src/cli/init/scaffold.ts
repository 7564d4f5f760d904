import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../formats/errors.ts';
import type { Project } from '../../subject/projects/project.ts';
import { discoversTopLevelFolders } from '../../subject/projects/python.ts';
import { packageRoot } from '../../system/paths.ts';

/** An adapter that speaks the protocol, and has a TODO for each call of the client. */
export interface Scaffold {
  /** The content of each file, by its path. The first has the TODOs. */
  files: [path: string, content: string][];
  /** Its fields of the subject's manifest. */
  fields: { command: string[]; sources?: string[] };
}

const read = (file: string): string => readFileSync(join(packageRoot, 'scaffolds', file), 'utf8');

function interpreted(program: string, file: string, folder = 'testlab'): Scaffold {
  return { files: [[`${folder}/${file}`, read(file)]], fields: { command: [program, `${folder}/${file}`] } };
}

/** The adapter is a module of its own, so that it is no part of the client's. */
function compiled(client: string): Scaffold {
  const module = [
    'module testlab/own\n',
    'go 1.22\n',
    '// Testlab replaces both of these as it builds the adapter: with the client under test, and with its kit.',
    `require (\n\t${client} ${/\/(v\d+)$/.exec(client)?.[1] ?? 'v0'}.0.0\n\ttestlab/adapter v0.0.0\n)\n`,
    `replace ${client} => ../\n`,
  ];
  return {
    files: [
      ['testlab/adapter.go', read('adapter.go').replace('CLIENT_MODULE', client)],
      ['testlab/go.mod', module.join('\n')],
    ],
    fields: { command: ['testlab/adapter'], sources: ['testlab/*.go', 'testlab/go.*'] },
  };
}

export function scaffoldFor({ project, example }: { project?: Project; example?: { id: string } }): Scaffold {
  if (project?.ecosystem === 'npm') return interpreted('node', 'adapter.mjs');
  // setuptools never takes `tools` for a package.
  if (project?.ecosystem === 'pypi')
    return interpreted('python3', 'adapter.py', discoversTopLevelFolders() ? 'tools/testlab' : 'testlab');
  if (project?.ecosystem === 'go') return compiled(project.name);
  const found = project ? `${project.file} is of a ${project.ecosystem} package` : 'no package is named here';
  const start = example ? `adapters/${example.id} and ` : '';
  throw new UsageError(
    `--adapter has scaffolds for npm, Python and Go packages, and ${found}. Leave it out, and start from Testlab's ${start}docs/writing-an-adapter.md.`,
  );
}
