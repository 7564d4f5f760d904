import { existsSync } from 'node:fs';
import { cp, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { escapePath } from 'tinyglobby';
import { loadSubject, type SubjectSpec } from '../catalog/subjects.ts';
import { UsageError } from '../formats/errors.ts';
import { type Subject, SubjectManifest } from '../formats/subject.ts';
import { EDITION, MANIFEST_VERSION } from '../formats/versions.ts';
import { ECOSYSTEMS } from './ecosystems/index.ts';
import type { ResolvedSubject } from './resolve.ts';

// The evidence keeps the parts of a subject that can't be fetched again: a user's own adapter, and a candidate.

const ADAPTER = 'subject/adapter';
const candidateFile = (client: NonNullable<Subject['package']>): string =>
  `subject/candidate${ECOSYSTEMS[client.ecosystem].extension}`;

/** Copies those parts of a subject into `directory`, unless together they are larger than `limit`. */
export async function keepSubject(
  { subject, spec, packageFile }: ResolvedSubject,
  directory: string,
  limit = Infinity,
): Promise<void> {
  const copies =
    subject.adapter === null
      ? Object.keys(subject.sources).map((file) => ({ from: join(spec.directory, file), to: join(ADAPTER, file) }))
      : [];
  if (subject.package?.source === 'candidate' && packageFile !== undefined)
    copies.push({ from: packageFile, to: candidateFile(subject.package) });
  const sizes = await Promise.all(copies.map(async ({ from }) => (await stat(from)).size));
  if (sizes.reduce((sum, size) => sum + size, 0) > limit) return;
  for (const { from, to } of copies) await cp(from, join(directory, to), { dereference: true });
}

/** The subject that some evidence was sealed with, from the copies in its directory or in one above it. */
export function recallSubject(subject: Subject, evidence: string, candidate?: string): SubjectSpec {
  const { id, adapter, protocol, package: client, capabilities, command, env, pass_env, options, styles } = subject;
  const kept = (path: string, directory = resolve(evidence)): string => {
    if (existsSync(join(directory, path))) return join(directory, path);
    if (dirname(directory) !== directory) return kept(path, dirname(directory));
    throw new UsageError(
      `Neither ${evidence} nor a directory above it has ${path}. Copy the whole evidence, or name the subject with --subject and --candidate.`,
    );
  };
  const keptCandidate =
    client?.source === 'candidate' && candidate === undefined ? kept(candidateFile(client)) : undefined;
  const sealed = {
    id,
    // Whatever failed must fail again, so neither a known failure nor an edition excuses anything.
    edition: EDITION,
    pass_env,
    options,
    styles,
    package: client ? { ecosystem: client.ecosystem, name: client.name, version: client.version } : undefined,
    candidate: candidate === undefined ? keptCandidate : resolve(candidate),
  };
  if (adapter !== null) {
    // Evidence holds no copy of a bundled adapter, so today's is used, with its files, command and capabilities.
    const { manifest, directory } = loadSubject(adapter);
    return { manifest: { ...manifest, ...sealed, env: { ...manifest.env, ...env } }, adapter, directory };
  }
  const sources = Object.keys(subject.sources).map((file) => escapePath(file));
  const manifest = SubjectManifest.parse({
    ...sealed,
    schema: MANIFEST_VERSION,
    protocol,
    command,
    sources,
    capabilities,
    env,
  });
  return { manifest, adapter, directory: sources.length > 0 ? kept(ADAPTER) : resolve(evidence) };
}
