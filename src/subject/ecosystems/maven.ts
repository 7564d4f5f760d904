import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import { coversVersion } from '../../catalog/client-versions.ts';
import { Source } from '../../catalog/document.ts';
import { UsageError } from '../../formats/errors.ts';
import type { Task } from '../../system/cache.ts';
import { findJava, type Java } from '../../system/java.ts';
import { listVersions, resolveArtifacts } from '../../system/maven.ts';
import { fetchPinnedArtifacts } from '../../system/maven-pinned.ts';
import { makeScratch } from '../../system/scratch.ts';
import { runTool } from '../../system/tool.ts';
import type { Ecosystem, PackageIdentity } from './ecosystem.ts';
import { buildWithGradle, findGradleRoot } from './gradle.ts';

/** `build.json`, beside the manifest of a Java adapter. */
const Build = z.strictObject({
  main: z.string(),
  /** A class to run once, so that what it loads is archived. Without one there is no class-data archive. */
  warm_up: z.string().optional(),
  /** A directory with `versions` is compiled only against those versions of the client. */
  sources: z.array(z.strictObject({ directory: z.string(), versions: z.string().optional() })),
  /**
   * Every jar that the client and the adapter need, with its SHA-256. A jar doesn't list its dependencies, so they are
   * pinned here.
   */
  libraries: z.record(z.string(), z.string()),
});

const CLIENT = 'client.jar';
const ADAPTER = 'adapter.jar';
const ARCHIVE = 'classes.jsa';
/** The adapter's command is `java`, any flags, and then `@launch.args`. */
const LAUNCH = 'launch.args';
/** The JVM's own warnings would go to stdout, which belongs to the protocol. */
const QUIET = ['-Xlog:disable', '-Xlog:all=warning:stderr', '-XX:+DisplayVMOutputToStderr'];
/** Kafka is built with Gradle, so its jar has this file in place of Maven's `pom.properties`. */
const KAFKA_VERSION = 'kafka/kafka-version.properties';

export const maven: Ecosystem = {
  manager: 'mvn',
  extension: '.jar',

  async fetch({ name, version }, directory, { signal, progress }) {
    if (!/^\d/.test(version) || version.endsWith('-SNAPSHOT'))
      throw new UsageError(`"${version}" is not a released version of ${name}, such as 4.1.0`);
    const options = { purpose: `fetch ${name} ${version}`, signal, progress, transitive: false };
    const [jar] = await resolveArtifacts([`${name}:${version}`], directory, options);
    if (!jar) throw new UsageError(`${name} ${version} is not a jar.`);
    return join(directory, jar.file);
  },

  versions: listVersions,

  async pack(checkout, directory, task, name) {
    if (!existsSync(join(checkout, 'pom.xml'))) return packWithGradle(checkout, directory, task, name);
    const { signal } = task;
    const purpose = `pack the candidate in ${checkout}`;
    await runTool('mvn', ['--batch-mode', '--quiet', '-DskipTests', 'package'], { purpose, signal, cwd: checkout });
    const ignore = ['**/*-{sources,javadoc,tests}.jar', '**/original-*'];
    const [jar, ...others] = await glob('target/*.jar', { cwd: checkout, ignore });
    if (jar !== undefined && others.length === 0) return join(checkout, jar);
    throw new UsageError(
      `Maven left ${jar ? 'several jars' : 'no jar'} in ${join(checkout, 'target')}. Name the client's jar as the candidate.`,
    );
  },

  identify,

  async install(file, directory, task) {
    const build = new Source(join(directory, 'build.json')).parse(Build);
    const options = { purpose: "fetch the client's libraries", signal: task.signal, progress: task.progress };
    const libraries = await fetchPinnedArtifacts(build.libraries, join(directory, 'lib'), options);
    await copyFile(file, join(directory, CLIENT));
    // Relative paths keep the archive valid when the directory is moved into place.
    const classPath = ['-cp', [ADAPTER, CLIENT, ...libraries.map((jar) => join('lib', jar.file))].join(delimiter)];

    const { version } = await identify(file, task);
    const sources = build.sources.filter(({ versions }) => coversVersion(versions, version));
    const files = await glob(
      sources.map((source) => `${source.directory}/**/*.java`),
      { cwd: directory },
    );
    // Concatenation that is compiled inline needs no bootstrapping at run time.
    const flags = ['-encoding', 'UTF-8', '-proc:none', '-XDstringConcat=inline', '-d', 'classes'];
    await runJdk('javac', [...flags, ...classPath, ...files], directory, 'compile the adapter', task);
    await runJdk('jar', ['cf', ADAPTER, '-C', 'classes', '.'], directory, 'pack the adapter', task);
    await rm(join(directory, 'classes'), { recursive: true });

    const isArchived = build.warm_up !== undefined && (await archiveClasses(build.warm_up, classPath, directory, task));
    const sharing = isArchived ? [`-XX:SharedArchiveFile=${ARCHIVE}`, '-Xshare:auto'] : [];
    await writeFile(join(directory, LAUNCH), [...QUIET, ...sharing, ...classPath, build.main].join('\n'));
  },

  async toolchain() {
    const { home, version } = await findJdk();
    return { home, version };
  },

  program: async (name) => (name === 'java' ? (await findJdk()).program : undefined),
};

/**
 * Gradle writes no `pom.properties`, and the jobs that are handed the jar have nothing else to know it by. So a copy of
 * the jar gets one, with the subject's name and the version from the jar's file name.
 */
async function packWithGradle(checkout: string, directory: string, task: Task, name: string): Promise<string> {
  const root = findGradleRoot(checkout);
  if (root === undefined) {
    throw new UsageError(
      `The candidate ${checkout} has no pom.xml, and is in no Gradle build. Build its jar, and name that as the candidate.`,
    );
  }
  const jar = await buildWithGradle(checkout, root, task);
  if (findIdentityEntry(await entriesOf(jar, directory, task)) !== undefined) return jar;
  const [group = '', artifact = ''] = name.split(':');
  const version = /-(\d+\.\d.*)\.jar$/.exec(basename(jar))?.[1] ?? 'devel';
  const entry = `META-INF/maven/${group}/${artifact}/pom.properties`;
  await mkdir(join(directory, dirname(entry)), { recursive: true });
  await writeFile(join(directory, entry), `groupId=${group}\nartifactId=${artifact}\nversion=${version}\n`);
  await copyFile(jar, join(directory, CLIENT));
  await runJdk('jar', ['uf', CLIENT, entry], directory, "name the client's jar", task);
  return join(directory, CLIENT);
}

/** A shaded jar also has the pom.properties of the libraries that it bundles. Its own comes first. */
function findIdentityEntry(entries: string[]): string | undefined {
  if (entries.includes(KAFKA_VERSION)) return KAFKA_VERSION;
  return entries.find((name) => /^META-INF\/maven(\/\w[\w.-]*){2}\/pom\.properties$/.test(name));
}

async function identify(file: string, task: Task): Promise<PackageIdentity> {
  const scratch = await makeScratch('jar');
  try {
    const entry = findIdentityEntry(await entriesOf(file, scratch.path, task));
    if (entry === undefined)
      throw new UsageError(`The jar doesn't say what it is: it has neither a pom.properties nor ${KAFKA_VERSION}.`);
    await runJdk('jar', ['xf', file, entry], scratch.path, "read the client's jar", task);
    const text = await readFile(join(scratch.path, entry), 'utf8');
    const property = (name: string): string => new RegExp(`^${name}=(.*)`, 'm').exec(text)?.[1]?.trim() ?? '';
    const name =
      entry === KAFKA_VERSION ? 'org.apache.kafka:kafka-clients' : `${property('groupId')}:${property('artifactId')}`;
    return { name, version: property('version') };
  } finally {
    await scratch.remove();
  }
}

/**
 * Makes a class-data archive of the classes that the warm-up loads. The warm-up reaches no broker and so misses many,
 * which is why all of the client's classes are added. Returns false if this JVM can't make an archive.
 */
async function archiveClasses(warmUp: string, classPath: string[], directory: string, task: Task): Promise<boolean> {
  const list = 'classes.txt';
  const java = (...args: string[]): Promise<string> =>
    runJdk('java', [...classPath, ...args], directory, "archive the client's classes", task);
  try {
    await java(`-XX:DumpLoadedClassList=${list}`, warmUp);
    const loaded = (await readFile(join(directory, list), 'utf8')).split('\n');
    const names = new Set(loaded.map((line) => line.split(' ')[0]));
    const others = [...(await entriesOf(ADAPTER, directory, task)), ...(await entriesOf(CLIENT, directory, task))]
      .flatMap((entry) => /^(?!META-INF|.*\/shaded\/)(.+)\.class$/.exec(entry)?.[1] ?? [])
      .filter((name) => !names.has(name));
    // The last line is empty, or was cut short by the exit.
    await writeFile(join(directory, list), `${[...loaded.slice(0, -1), ...others].join('\n')}\n`);
    await java('-Xshare:dump', `-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${ARCHIVE}`);
    return true;
  } catch (error) {
    if (task.signal.aborted) throw error;
    task.progress('Java made no class-data archive, so the adapter will start more slowly');
    return false;
  } finally {
    await rm(join(directory, list), { force: true });
  }
}

async function entriesOf(jar: string, cwd: string, task: Task): Promise<string[]> {
  return (await runJdk('jar', ['tf', jar], cwd, "read the client's jar", task)).split('\n');
}

async function runJdk(tool: string, args: string[], cwd: string, purpose: string, { signal }: Task): Promise<string> {
  const { home } = await findJdk();
  return (await runTool(join(home, 'bin', tool), args, { purpose, signal, cwd })).stdout;
}

function findJdk(): Promise<Java> {
  return findJava({ min: 17 }, { purpose: 'build and run a Java adapter', compiler: true });
}
