import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { InvalidError, UsageError } from '../formats/errors.ts';
import { digestFile } from './digest.ts';
import { makeScratch } from './scratch.ts';
import { runTool, type ToolOptions } from './tool.ts';

/** An exact version, so that Maven asks no repository which one is the newest. */
const LIST_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list';
const COORDINATES = /^([\w.-]+):([\w.-]+):([\w.+-]+)(?::([\w.-]+))?$/;
const LISTED = /^\s*([\w.-]+):([\w.-]+):jar:(?:([\w.-]+):)?([\w.+-]+):(?:compile|runtime):(.+?\.jar)(?:\W|$)/gm;

export interface Jar {
  /** `group:artifact:version`, and `:classifier` if it has one. */
  coordinates: string;
  /** Its name in the directory that it was copied to. */
  file: string;
  sha256: string;
}

export interface ResolveOptions extends Pick<ToolOptions, 'purpose' | 'signal'> {
  /** False takes the named artifacts alone, without what they need at run time. */
  transitive?: boolean;
  /** Left out, as `group:artifact`, where either half may be `*`. */
  exclude?: string[];
}

/** Copies artifacts into `directory`. The user's `mvn` fetches them, so their mirrors and proxies apply. */
export async function resolveArtifacts(
  artifacts: string[],
  directory: string,
  { purpose, signal, transitive = true, exclude = [] }: ResolveOptions,
): Promise<Jar[]> {
  const project = await makeScratch('maven');
  try {
    await writeFile(join(project.path, 'pom.xml'), pom(artifacts, transitive ? exclude : ['*:*']));
    const output = ['-DoutputFile=jars.txt', '-DoutputEncoding=UTF-8', '-DoutputAbsoluteArtifactFilename=true'];
    await runTool('mvn', ['--batch-mode', '--quiet', LIST_GOAL, '-DincludeScope=runtime', ...output], {
      purpose,
      signal,
      cwd: project.path,
    });
    await mkdir(directory, { recursive: true });
    const jars: Jar[] = [];
    const listing = await readFile(join(project.path, 'jars.txt'), 'utf8');
    for (const [, group, artifact, classifier, version, source = ''] of listing.matchAll(LISTED)) {
      const coordinates = [group, artifact, version, classifier].filter(Boolean).join(':');
      const file = jarFile(coordinates);
      await copyFile(source, join(directory, file));
      jars.push({ coordinates, file, sha256: await digestFile(join(directory, file)) });
    }
    return jars.sort((a, b) => (a.coordinates < b.coordinates ? -1 : 1));
  } finally {
    await project.remove();
  }
}

/** Copies exactly the artifacts that `checksums` names into `directory`, and refuses any whose SHA-256 differs. */
export async function fetchPinnedArtifacts(
  checksums: Record<string, string>,
  directory: string,
  options: Pick<ToolOptions, 'purpose' | 'signal'>,
): Promise<Jar[]> {
  const jars = await resolveArtifacts(Object.keys(checksums), directory, { ...options, transitive: false });
  for (const [coordinates, pinned] of Object.entries(checksums)) {
    const found = jars.find((jar) => jar.coordinates === coordinates)?.sha256;
    if (found === pinned) continue;
    throw new InvalidError(
      `Testlab could not ${options.purpose}: the checksum of ${coordinates} is pinned as ${pinned}, and Maven gave ` +
        `${found ?? 'no such jar'}. Delete that artifact from your local Maven repository, check your mirror, ` +
        'and try again.',
    );
  }
  return jars;
}

/** The versions of `group:artifact` that the repositories have. To find the newest, Maven stores their lists beside the jars. */
export async function listVersions(name: string, { signal }: Pick<ToolOptions, 'signal'>): Promise<string[]> {
  const project = await makeScratch('maven');
  const purpose = `list the versions of ${name}`;
  try {
    await writeFile(join(project.path, 'pom.xml'), pom([`${name}:RELEASE`], ['*:*']));
    const args = [
      '--batch-mode',
      '--quiet',
      '--update-snapshots',
      LIST_GOAL,
      '-DoutputFile=jars.txt',
      '-DoutputAbsoluteArtifactFilename=true',
    ];
    await runTool('mvn', args, { purpose, signal, cwd: project.path });
    const [[, , , , , jar = ''] = []] = (await readFile(join(project.path, 'jars.txt'), 'utf8')).matchAll(LISTED);
    const lists = await glob('maven-metadata-*.xml', { cwd: join(jar, '../..'), absolute: true });
    const texts = await Promise.all(lists.map((file) => readFile(file, 'utf8')));
    return [...new Set([...texts.join().matchAll(/<version>([^<]+)</g)].map(([, version = '']) => version))];
  } finally {
    await project.remove();
  }
}

/** The name that an artifact is copied under. It has the group, as two groups may use one artifact name. */
export function jarFile(coordinates: string): string {
  return `${coordinates.replaceAll(':', '-')}.jar`;
}

function pom(artifacts: string[], exclude: string[]): string {
  const element = (name: string, content?: string): string => (content ? `<${name}>${content}</${name}>` : '');
  const identity = (group?: string, artifact?: string): string =>
    element('groupId', group) + element('artifactId', artifact);
  const exclusions = exclude.map((pattern) => element('exclusion', identity(...pattern.split(':')))).join('');
  const dependencies = artifacts.map((coordinates) => {
    const [, group, artifact, version, classifier] = COORDINATES.exec(coordinates) ?? [];
    if (!version) throw new UsageError(`${JSON.stringify(coordinates)} is not of the form group:artifact:version.`);
    const details = element('version', version) + element('classifier', classifier) + element('exclusions', exclusions);
    return element('dependency', identity(group, artifact) + details);
  });
  const header = element('modelVersion', '4.0.0') + identity('testlab', 'fetch') + element('version', '1');
  return element('project', header + element('dependencies', dependencies.join('\n')));
}
