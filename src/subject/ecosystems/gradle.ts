import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { UsageError } from '../../formats/errors.ts';
import type { Task } from '../../system/cache.ts';
import { runTool } from '../../system/tool.ts';
import { BUILD_SCRIPTS, SETTINGS_SCRIPTS } from '../projects/gradle.ts';

/** The root of the Gradle build that a folder belongs to. A subproject need not have a script of its own. */
export function findGradleRoot(project: string): string | undefined {
  const has = (folder: string, names: string[]): boolean => names.some((name) => existsSync(join(folder, name)));
  for (let folder = resolve(project); folder !== dirname(folder); folder = dirname(folder))
    if (has(folder, SETTINGS_SCRIPTS)) return folder;
  return has(project, BUILD_SCRIPTS) ? resolve(project) : undefined;
}

/** Builds the jar of the project in a folder, with the build's own wrapper if it has one, and gives its path. */
export async function buildWithGradle(project: string, root: string, { signal }: Task): Promise<string> {
  const wrapper = join(root, 'gradlew');
  // A daemon would outlive the command, and keep its environment.
  const args = ['--no-daemon', '--quiet', 'jar'];
  const options = { purpose: `pack the candidate in ${project}`, signal, cwd: project };
  await runTool(existsSync(wrapper) ? wrapper : 'gradle', args, options);

  const cwd = join(project, 'build', 'libs');
  const ignore = ['*-{sources,javadoc,test,tests,test-fixtures,all}.jar'];
  const [jar, ...others] = await glob('*.jar', { cwd, ignore });
  if (jar !== undefined && others.length === 0) return join(cwd, jar);
  throw new UsageError(
    jar === undefined
      ? `Gradle left no jar in ${cwd}. Name the client's subproject, or its jar, as the candidate.`
      : `There are several jars in ${cwd}. Remove those of earlier builds, or name the client's jar as the candidate.`,
  );
}
