import { cp, mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { KafkaPin } from '../../formats/pins.ts';
import { type CacheEntry, cached, isCached, type Task } from '../../system/cache.ts';
import { digestJson } from '../../system/digest.ts';
import { findJava, type Java } from '../../system/java.ts';
import { jarFile } from '../../system/maven.ts';
import { fetchPinnedArtifacts } from '../../system/maven-pinned.ts';
import { makeScratch } from '../../system/scratch.ts';
import { findProgram, requireProgram, runTool } from '../../system/tool.ts';
import { NO_FAULT_SUPPORT } from '../faults/support.ts';
import { describeCluster, usesZooKeeper } from './description.ts';
import { launchCluster } from './launch.ts';
import { type Installation, JAVA_ENVIRONMENT, javaArguments, nativeDriver, writeSettings } from './native.ts';
import { createSecurity } from './security.ts';
import { formatArguments } from './settings.ts';

const ARCHIVE = 'classes.jsa';

/** Puts all that a native broker needs into the cache. Once that is done, it takes neither Maven nor the network. */
export async function installKafka(pin: KafkaPin, task: Task, featureLevels?: string): Promise<Installation> {
  const java = await javaFor(pin);
  const directory = await fetchKafka(pin, task);
  const jars = Object.keys(pin.jars).map((coordinates) => join(directory, jarFile(coordinates)));
  const templateAt = async (levels?: string): Promise<string | null> =>
    usesZooKeeper(pin.version) ? null : join(await cached(templateEntry(pin, java, jars, levels), task), 'data');
  const template = await templateAt();
  const installation = { java: java.program, jars, jarsDigest: digestJson(pin.jars), template, flags: [] };
  const archive = join(await cached(await archiveEntry(pin, java, installation), task), ARCHIVE);
  return {
    ...installation,
    template: featureLevels === undefined ? template : await templateAt(featureLevels),
    // A JVM runs without an archive that is absent, or that it can't use.
    flags: [`-XX:SharedArchiveFile=${archive}`, '-Xshare:auto'],
  };
}

/** Puts a version's jars into the cache, and gives their directory. It starts no broker. */
export function fetchKafka(pin: KafkaPin, task: Task): Promise<string> {
  return cached(jarsEntry(pin), task);
}

/** Rejects, saying what to install, unless `installKafka` has the tools that it needs. */
export async function checkNativeTools(pin: KafkaPin): Promise<void> {
  await javaFor(pin);
  if (!findProgram('mvn') && !(await isCached(jarsEntry(pin)))) requireProgram('mvn', `fetch Kafka ${pin.version}`);
}

function javaFor(pin: KafkaPin): Promise<Java> {
  return findJava(pin.java, { purpose: `run Kafka ${pin.version}` });
}

function jarsEntry({ version, jars }: KafkaPin): CacheEntry {
  return {
    name: `kafka-${version}`,
    key: jars,
    async fill(directory, { signal, progress }) {
      await fetchPinnedArtifacts(jars, directory, { purpose: `fetch Kafka ${version}`, signal, progress });
    },
  };
}

function templateEntry(pin: KafkaPin, java: Java, jars: string[], feature_levels?: string): CacheEntry {
  const features = formatArguments({
    version: pin.version,
    faultSupport: { ...NO_FAULT_SUPPORT, older: { feature_levels } },
  });
  return {
    name: `kafka-${pin.version}-storage`,
    key: [pin.jars, features],
    async fill(directory, { signal }) {
      // Formatting checks the settings but opens no port, so any numbers will do.
      let port = 1;
      const ports = { take: () => port++, release: () => {} };
      const cluster = describeCluster(pin.version, 1, await createSecurity('plaintext'), ports);
      const format = ['format', '--config', 'server.properties', '--cluster-id', cluster.id, ...features];
      await withScratchDirectory(async (home) => {
        for (const node of cluster.nodes) await writeSettings(cluster, node, home);
        await runTool(java.program, [...javaArguments(jars), 'kafka.tools.StorageTool', ...format], {
          purpose: `format storage for Kafka ${pin.version}`,
          signal,
          cwd: home,
          env: JAVA_ENVIRONMENT,
        });
        await mkdir(join(directory, 'data'));
        await cp(join(home, 'data'), join(directory, 'data'), { recursive: true });
      });
    },
  };
}

/**
 * The cache entry for a class-data archive. It is filled by starting a broker, and recording the classes that it loads.
 */
async function archiveEntry(pin: KafkaPin, java: Java, installation: Installation): Promise<CacheEntry> {
  const { jars } = installation;
  // The JVM refuses an archive once the path or the time of a jar has changed.
  const times = await Promise.all(jars.map(async (jar) => Math.floor((await stat(jar)).mtimeMs / 1000)));
  return {
    name: `kafka-${pin.version}-classes`,
    key: [javaArguments(jars), times, java.version, process.platform, process.arch],
    fill: (directory, task) =>
      withScratchDirectory(async (scratch) => {
        const [list, archive] = [join(scratch, 'classes.txt'), join(directory, ARCHIVE)];
        const driver = nativeDriver({ ...installation, flags: [`-XX:DumpLoadedClassList=${list}`] });
        const environment = { driver: 'native', kafka: pin.version, brokers: 1, security: 'plaintext' } as const;
        const cluster = await launchCluster(environment, driver, [], task.signal);
        await cluster.stop();
        const dump = ['-Xshare:dump', `-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${archive}`];
        try {
          await runTool(java.program, [...dump, ...javaArguments(jars)], {
            purpose: `archive the classes of Kafka ${pin.version}`,
            signal: task.signal,
            cwd: scratch,
            env: JAVA_ENVIRONMENT,
          });
        } catch (error) {
          if (task.signal.aborted) throw error;
          await rm(archive, { force: true });
          task.progress(`Java ${java.version} made no class-data archive, so brokers will start more slowly`);
        }
      }),
  };
}

async function withScratchDirectory(work: (directory: string) => Promise<void>): Promise<void> {
  const scratch = await makeScratch('kafka');
  await work(scratch.path).finally(scratch.remove);
}
