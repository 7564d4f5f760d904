import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { digestFile } from './digest.ts';
import { element, identityOf, type MavenOptions, PROJECT, parseCoordinates, runMaven, writePom } from './maven-run.ts';
import { makeScratch } from './scratch.ts';

/** An exact version, so that Maven asks no repository which one is the newest. */
const LIST_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list';
const LISTED = /^\s*([\w.-]+):([\w.-]+):jar:(?:([\w.-]+):)?([\w.+-]+):(?:compile|runtime):(.+?\.jar)(?:\W|$)/gm;

export interface Jar {
  /** `group:artifact:version`, and `:classifier` if it has one. */
  coordinates: string;
  /** Its name in the directory that it was copied to. */
  file: string;
  sha256: string;
}

export interface ResolveOptions extends MavenOptions {
  /** False takes the named artifacts alone, without what they need at run time. */
  transitive?: boolean;
  /** Left out, as `group:artifact`, where either half may be `*`. */
  exclude?: string[];
}

/** Copies artifacts into `directory`, from any repository that the user's Maven knows. */
export async function resolveArtifacts(
  artifacts: string[],
  directory: string,
  { transitive = true, exclude = [], ...options }: ResolveOptions,
): Promise<Jar[]> {
  const project = await makeScratch('maven');
  try {
    await writeFile(join(project.path, 'pom.xml'), pom(artifacts, transitive ? exclude : ['*:*']));
    const output = ['-DoutputFile=jars.txt', '-DoutputEncoding=UTF-8', '-DoutputAbsoluteArtifactFilename=true'];
    await runMaven([LIST_GOAL, '-DincludeScope=runtime', ...output], project.path, options);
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

/** The versions of `group:artifact` that the repositories have. To find the newest, Maven stores their lists beside the jars. */
export async function listVersions(
  name: string,
  { signal, progress }: Omit<MavenOptions, 'purpose'>,
): Promise<string[]> {
  const project = await makeScratch('maven');
  const purpose = `list the versions of ${name}`;
  try {
    await writeFile(join(project.path, 'pom.xml'), pom([`${name}:RELEASE`], ['*:*']));
    const args = ['--update-snapshots', LIST_GOAL, '-DoutputFile=jars.txt', '-DoutputAbsoluteArtifactFilename=true'];
    await runMaven(args, project.path, { purpose, signal, progress });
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
  const exclusions = exclude.map((pattern) => {
    const [group, name] = pattern.split(':');
    return element('exclusion', identityOf({ group, name }));
  });
  const dependencies = artifacts.map((coordinates) =>
    element('dependency', identityOf(parseCoordinates(coordinates)) + element('exclusions', exclusions.join(''))),
  );
  return writePom(PROJECT, element('dependencies', dependencies.join('\n')));
}
