import type { SubjectSpec } from '../../catalog/subjects.ts';
import type { Ecosystem as Name } from '../../formats/subject.ts';
import { cargo } from './cargo.ts';
import type { Ecosystem } from './ecosystem.ts';
import { go } from './go.ts';
import { maven } from './maven.ts';
import { npm } from './npm.ts';
import { interpreterOf, pypi, pypiFor } from './pypi.ts';

export const ECOSYSTEMS: Record<Name, Ecosystem> = { npm, maven, go, pypi, cargo };

/** The ecosystem of a subject that has a package. A Python one is for the interpreter that the subject's command names. */
export function ecosystemOf(name: Name, { manifest, directory }: SubjectSpec): Ecosystem {
  const interpreter = interpreterOf(manifest.command, directory);
  return name === 'pypi' && interpreter !== undefined ? pypiFor(interpreter) : ECOSYSTEMS[name];
}
