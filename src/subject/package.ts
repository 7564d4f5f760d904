import { copyFile, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { coversVersion } from '../catalog/client-versions.ts';
import type { SubjectSpec } from '../catalog/subjects.ts';
import { InvalidError, UsageError } from '../formats/errors.ts';
import type { Subject, SubjectManifest } from '../formats/subject.ts';
import { cached, type Task } from '../system/cache.ts';
import { digestFile } from '../system/digest.ts';
import { makeScratch } from '../system/scratch.ts';
import type { Ecosystem, PackageIdentity } from './ecosystems/ecosystem.ts';
import { ecosystemOf } from './ecosystems/index.ts';

type Declared = NonNullable<SubjectManifest['package']>;

/** The client's package file in the cache, and its identity as it is sealed. */
export interface Package {
  file: string;
  identity: NonNullable<Subject['package']>;
}

export async function obtainPackage(declared: Declared, spec: SubjectSpec, task: Task): Promise<Package> {
  const { ecosystem: kind, name, supports } = declared;
  const { id, candidate } = spec.manifest;
  const ecosystem = ecosystemOf(kind, spec);
  const directory = await (candidate === undefined
    ? fetchPackage(declared, ecosystem, task)
    : storeCandidate(candidate, name, ecosystem, task));
  const file = join(directory, `package${ecosystem.extension}`);
  const found: PackageIdentity = JSON.parse(await readFile(join(directory, 'identity.json'), 'utf8'));
  const sha256 = await digestFile(file);
  if (found.name !== name)
    throw new UsageError(`The candidate ${candidate} is the package ${found.name}, and the subject is ${name}.`);
  if (!coversVersion(supports, found.version))
    throw new UsageError(`The adapter of ${id} is written for ${name} ${supports}, so it can't test ${found.version}.`);
  if (candidate === undefined && sha256 !== (declared.sha256 ?? sha256)) {
    throw new InvalidError(
      `${name} ${declared.version} has the checksum ${sha256}, not the pinned ${declared.sha256}. Check your registry or mirror, remove ${directory}, and try again.`,
    );
  }
  return {
    file,
    identity: {
      ecosystem: kind,
      name,
      version: found.version,
      sha256,
      source: candidate === undefined ? 'registry' : 'candidate',
    },
  };
}

async function fetchPackage(
  { ecosystem: kind, name, version }: Declared,
  ecosystem: Ecosystem,
  task: Task,
): Promise<string> {
  const fill = async (directory: string, task: Task): Promise<void> => {
    await rename(
      await ecosystem.fetch({ name, version }, directory, task),
      join(directory, `package${ecosystem.extension}`),
    );
    await writeIdentity(directory, ecosystem, task);
  };
  const key = { kind, name, version, platform: await ecosystem.platform?.(task) };
  return cached({ name: `package-${name}-${version}`, key, fill }, task);
}

/** Puts a candidate into the cache. The key is its digest, as every commit may carry the same version. */
async function storeCandidate(candidate: string, name: string, ecosystem: Ecosystem, task: Task): Promise<string> {
  const found = await stat(candidate).catch(() => undefined);
  if (!found) throw new UsageError(`The candidate ${candidate} does not exist.`);
  const scratch = await makeScratch('candidate');
  try {
    const isSource = found.isDirectory() || ecosystem.sourceArchive?.test(candidate);
    if (isSource) task.progress(`Packing ${candidate}`);
    const file = isSource ? await ecosystem.pack(candidate, scratch.path, task, name) : candidate;
    const fill = async (directory: string, task: Task): Promise<void> => {
      await copyFile(file, join(directory, `package${ecosystem.extension}`));
      await writeIdentity(directory, ecosystem, task);
    };
    return await cached({ name: 'candidate', key: [ecosystem.extension, await digestFile(file)], fill }, task);
  } finally {
    await scratch.remove();
  }
}

async function writeIdentity(directory: string, ecosystem: Ecosystem, task: Task): Promise<void> {
  const identity = await ecosystem.identify(join(directory, `package${ecosystem.extension}`), task);
  await writeFile(join(directory, 'identity.json'), JSON.stringify(identity));
}
