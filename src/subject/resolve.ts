import { statSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import { glob } from 'tinyglobby';
import { coversVersion } from '../catalog/client-versions.ts';
import { knownFailuresFor } from '../catalog/known-failures.ts';
import type { SubjectSpec } from '../catalog/subjects.ts';
import { UsageError } from '../formats/errors.ts';
import type { Subject } from '../formats/subject.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import type { Task } from '../system/cache.ts';
import { digestFiles } from '../system/digest.ts';
import { isEvidencePath } from '../system/evidence-folder.ts';
import { interpreterOf } from './ecosystems/pypi.ts';
import { obtainPackage } from './package.ts';

/** A subject whose identity is known, and where its parts are on this machine. */
export interface ResolvedSubject {
  subject: Subject;
  spec: SubjectSpec;
  packageFile?: string;
}

/** Fetches or packs the client, and digests it and the adapter. Nothing is installed yet. `earlier` has that client already. */
export async function resolveSubject(
  spec: SubjectSpec,
  task: Task,
  earlier?: ResolvedSubject,
): Promise<ResolvedSubject> {
  const { manifest, directory, adapter } = spec;
  const { id, edition, protocol, command, env, pass_env, options, styles } = manifest;
  const obtained = earlier?.subject.package && { identity: earlier.subject.package, file: earlier.packageFile };
  const client = obtained ?? (manifest.package && (await obtainPackage(manifest.package, spec, task)));
  const capabilities = manifest.capabilities.flatMap((entry) =>
    typeof entry === 'string' ? [entry] : coversVersion(entry.versions, client?.identity.version) ? entry.name : [],
  );
  const subject: Subject = {
    schema: EVIDENCE_VERSION,
    id,
    edition,
    protocol,
    adapter,
    package: client?.identity ?? null,
    sources: await digestFiles(directory, await findSources(spec)),
    capabilities: [...new Set(capabilities)].sort(),
    command,
    env,
    pass_env,
    options,
    ...(styles && { styles }),
    known_failures: knownFailuresFor(client?.identity ?? null, manifest.known_failures, spec.bundledFailures),
  };
  return { subject, spec, packageFile: client?.file };
}

async function findSources({ manifest, directory }: SubjectSpec): Promise<string[]> {
  const isInside = (path: string): boolean => !isAbsolute(path) && !normalize(path).startsWith('..');
  const isFile = (path: string): boolean =>
    path.length < 250 && statSync(join(directory, path), { throwIfNoEntry: false })?.isFile() === true;
  // An interpreter in a virtual environment is no file of the adapter.
  const words = manifest.command.slice(interpreterOf(manifest.command, directory) === undefined ? 0 : 1);
  const files = words.filter((word) => isInside(word) && isFile(word)).map(normalize);
  for (const pattern of manifest.sources) {
    const found = await glob(pattern, { cwd: directory, ignore: '**/node_modules/**' });
    const matches = found.filter((path) => !isEvidencePath(path));
    if (matches.length === 0 || !matches.every(isInside)) {
      throw new UsageError(
        `The subject ${manifest.id} has the source "${pattern}", which must match files in or below ${directory}.`,
      );
    }
    files.push(...matches);
  }
  return [...new Set(files)].sort();
}
