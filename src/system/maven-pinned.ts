// Fetches jars whose checksums are pinned, and asks the repository for nothing else.
//
// Maven would first download a plugin, and then the POM of every jar with all of its parents: hundreds of requests, which Maven
// Central throttles. But it resolves a build extension with no plugin, and takes a POM from its local repository if that has
// one. So it is given an empty local repository, with an empty POM for each jar and an empty extension that depends on them.
import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { InvalidError } from '../formats/errors.ts';
import { digestFile } from './digest.ts';
import { type Jar, jarFile, resolveArtifacts } from './maven.ts';
import {
  type Artifact,
  element,
  identityOf,
  type MavenOptions,
  PROJECT,
  parseCoordinates,
  runMaven,
  writePom,
} from './maven-run.ts';
import { cacheRoot } from './paths.ts';
import { makeScratch } from './scratch.ts';
import { ToolError } from './tool.ts';

const EXTENSION = parseCoordinates('testlab:pinned-jars:1');
/** Up to 3.8, Maven adds this to every extension. */
const ADDED_BY_MAVEN = parseCoordinates('org.codehaus.plexus:plexus-utils:1.1');
/** A ZIP file with no entries. */
const EMPTY_JAR = Buffer.from('PK\x05\x06'.padEnd(22, '\0'));

/** Puts exactly the jars that `checksums` names into `directory`, and refuses any whose SHA-256 differs. */
export async function fetchPinnedArtifacts(
  checksums: Record<string, string>,
  directory: string,
  options: MavenOptions,
): Promise<Jar[]> {
  const jars = Object.entries(checksums)
    .map(([coordinates, sha256]) => ({ coordinates, file: jarFile(coordinates), sha256 }))
    .sort((a, b) => (a.coordinates < b.coordinates ? -1 : 1));
  await mkdir(directory, { recursive: true });
  const missing = await copyFromThisMachine(jars, directory);
  if (missing.length === 0) return jars;

  const names = missing.map(({ coordinates }) => coordinates);
  await download(names, directory, options).catch((error) => {
    if (!(error instanceof ToolError)) throw error;
    // An extension comes only from plugin repositories. The jar may be in one of the user's others, or in their local one.
    return resolveArtifacts(names, directory, { ...options, transitive: false });
  });
  for (const { coordinates, file, sha256 } of missing) {
    const found = await digestIfPresent(join(directory, file));
    if (found === sha256) continue;
    throw new InvalidError(
      `Testlab could not ${options.purpose}: the checksum of ${coordinates} is pinned as ${sha256}, and Maven gave ` +
        `${found ?? 'no such jar'}. Check your mirror, and try again.`,
    );
  }
  return jars;
}

/** Copies the jars that another Kafka version or Maven's usual local repository has intact. Returns the others. */
async function copyFromThisMachine(jars: Jar[], directory: string): Promise<Jar[]> {
  const cached = await glob('kafka-*/*.jar', { cwd: cacheRoot(), ignore: '*.partial/**', absolute: true });
  const copy = async ({ coordinates, file, sha256 }: Jar): Promise<boolean> => {
    const local = pathIn(join(homedir(), '.m2', 'repository'), parseCoordinates(coordinates), 'jar');
    for (const source of [...cached.filter((path) => basename(path) === file), local]) {
      if ((await digestIfPresent(source)) !== sha256) continue;
      await copyFile(source, join(directory, file));
      return true;
    }
    return false;
  };
  const missing: Jar[] = [];
  for (const jar of jars) if (!(await copy(jar))) missing.push(jar);
  return missing;
}

async function download(names: string[], directory: string, options: MavenOptions): Promise<void> {
  const artifacts = names.map(parseCoordinates);
  const project = await makeScratch('maven');
  const repository = join(project.path, 'repository');
  const install = async (artifact: Artifact, type: 'pom' | 'jar', content: string | Buffer): Promise<void> => {
    const file = pathIn(repository, artifact, type);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  };
  try {
    for (const artifact of [...artifacts, ADDED_BY_MAVEN]) await install(artifact, 'pom', writePom(artifact));
    for (const artifact of [EXTENSION, ADDED_BY_MAVEN]) await install(artifact, 'jar', EMPTY_JAR);
    const dependencies = artifacts.map((artifact) => element('dependency', identityOf(artifact))).join('\n');
    await install(EXTENSION, 'pom', writePom(EXTENSION, element('dependencies', dependencies)));
    const build = element('build', element('extensions', element('extension', identityOf(EXTENSION))));
    await writeFile(join(project.path, 'pom.xml'), writePom(PROJECT, element('packaging', 'pom') + build));

    await runMaven([`-Dmaven.repo.local=${repository}`, 'validate'], project.path, options);
    for (const name of names)
      await copyFile(pathIn(repository, parseCoordinates(name), 'jar'), join(directory, jarFile(name)));
  } finally {
    await project.remove();
  }
}

/** Where a Maven repository keeps a file. The classifiers of an artifact share one POM. */
function pathIn(repository: string, { group, name, version, classifier }: Artifact, type: 'pom' | 'jar'): string {
  const stem = [name, version, ...(classifier && type === 'jar' ? [classifier] : [])].join('-');
  return join(repository, ...group.split('.'), name, version, `${stem}.${type}`);
}

async function digestIfPresent(file: string): Promise<string | undefined> {
  return existsSync(file) ? digestFile(file) : undefined;
}
