import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../formats/errors.ts';
import { unknownName } from '../formats/issues.ts';
import { isInProtocol1 } from '../formats/protocol/version-1.ts';
import { ExtendingManifest, SubjectManifest } from '../formats/subject.ts';
import { EDITION } from '../formats/versions.ts';
import { bundledNames, findManifest, isPath } from './bundled.ts';
import { checkRange } from './client-versions.ts';
import { Source } from './document.ts';
import { type BundledFailures, resolveKnownFailures } from './known-failures.ts';

export const DEFAULT_FILES = ['testlab.yaml', 'testlab.yml'];
const DEFAULT_SUBJECT = 'kafkajs';

/** A subject as its manifest describes it, before its package has been fetched. */
export interface SubjectSpec {
  /** Its `candidate` is absolute. Its known failures are those of the user's own, and name scenarios by exact ID. */
  manifest: SubjectManifest;
  /** Where the adapter's files are. */
  directory: string;
  /** The bundled subject whose adapter it uses. */
  adapter: string | null;
  /** That subject's known failures, unless the manifest turns them off. */
  bundledFailures?: BundledFailures;
}

/**
 * Reads `NAME`, `NAME@VERSION` or a file. With none, it reads `./testlab.yaml` if there is one, and else kafkajs. A
 * candidate or a version takes the place of whichever of the two the manifest has.
 */
export function loadSubject(
  reference = DEFAULT_FILES.find(existsSync) ?? DEFAULT_SUBJECT,
  candidate?: string,
  version?: string,
): SubjectSpec {
  const [name = '', attached] = isPath(reference) ? [reference] : reference.split(/@(.*)/);
  if (attached !== undefined && version !== undefined && attached !== version)
    throw new UsageError(`give one version, not both ${reference} and ${version}`);
  const published = attached ?? version;
  if (published !== undefined && candidate !== undefined)
    throw new UsageError(
      `give either a version (${attached === undefined ? version : reference}) or a candidate, not both`,
    );
  const spec = findSubject(name);
  if (candidate === undefined && published === undefined) return spec;
  if (!spec.manifest.package) {
    const given = candidate === undefined ? 'version' : 'candidate';
    throw new UsageError(`the subject ${spec.manifest.id} has no \`package\`, so it takes no ${given}`);
  }
  const manifest = { ...spec.manifest, candidate: candidate === undefined ? undefined : resolve(candidate) };
  return withVersion({ ...spec, manifest }, published);
}

/** A name is that of a bundled subject, or else the ID in `./testlab.yaml`. */
function findSubject(name: string): SubjectSpec {
  if (isPath(name)) return readSubject(resolve(name));
  const bundled = bundledNames('subject');
  if (bundled.includes(name)) return readBundled(name);
  const file = DEFAULT_FILES.find(existsSync);
  const own = file === undefined ? undefined : readSubject(resolve(file));
  if (own?.manifest.id === name) return own;
  throw new UsageError(unknownName('subject', name, own ? [...bundled, own.manifest.id] : bundled));
}

/** Only bundled subjects are cached, because a program that uses the library may change its own manifest between runs. */
const bundledSpecs = new Map<string, SubjectSpec>();

/** A bundled subject is kept up with the catalogue, so it has the newest edition. */
function readBundled(name: string): SubjectSpec {
  const spec = bundledSpecs.get(name) ?? readSubject(findManifest('subject', name));
  bundledSpecs.set(name, spec);
  const { manifest, directory } = spec;
  return {
    manifest: { ...manifest, edition: EDITION, known_failures: [] },
    directory,
    adapter: name,
    bundledFailures: { entries: manifest.known_failures, release: manifest.package?.version, isExtended: false },
  };
}

function readSubject(file: string): SubjectSpec {
  const source = new Source(file);
  const isExtending = source.value !== null && typeof source.value === 'object' && 'extends' in source.value;
  const { manifest, ...spec } = isExtending ? readExtending(source) : readStandalone(source);
  const candidate = manifest.candidate === undefined ? undefined : resolve(dirname(file), manifest.candidate);
  const known_failures = resolveKnownFailures(manifest.known_failures, source);
  return { ...spec, manifest: { ...manifest, candidate, known_failures } };
}

function readStandalone(source: Source): SubjectSpec {
  const manifest = source.parseManifest('subject', SubjectManifest);
  checkRange(manifest.package?.supports, ['package', 'supports'], source);
  for (const [index, entry] of manifest.capabilities.entries()) {
    if (typeof entry !== 'string') checkRange(entry.versions, ['capabilities', index, 'versions'], source);
    const newer = (typeof entry === 'string' ? [entry] : entry.name).find((name) => !isInProtocol1(name));
    if (newer !== undefined && manifest.protocol === 1) {
      const message = `${newer} is new in version 2 of the adapter protocol: add \`protocol: 2\`, with \`schema: 2\``;
      throw source.error([{ path: ['capabilities', index], message }]);
    }
  }
  if (manifest.styles && manifest.protocol === 1)
    throw source.error([
      { path: ['styles'], message: 'is new in version 2 of the adapter protocol: add `protocol: 2`' },
    ]);
  if (typeof manifest.node === 'string') checkRange(manifest.node, ['node'], source);
  else
    for (const [index, entry] of manifest.node?.entries() ?? [])
      for (const field of ['needs', 'versions'] as const) checkRange(entry[field], ['node', index, field], source);
  if (manifest.candidate !== undefined && !manifest.package)
    throw source.error([{ path: ['candidate'], message: 'needs a `package` that says what it is' }]);
  return { manifest, directory: dirname(source.file), adapter: null };
}

function readExtending(source: Source): SubjectSpec {
  const written = source.parseManifest('subject', ExtendingManifest);
  const { bundledFailures, ...base } = withVersion(
    source.at(['extends'], () => readBundled(written.extends)),
    written.version,
  );
  const manifest: SubjectManifest = {
    ...base.manifest,
    schema: written.schema,
    id: written.id ?? base.manifest.id,
    edition: written.edition,
    candidate: written.candidate,
    env: { ...base.manifest.env, ...written.env },
    pass_env: [...base.manifest.pass_env, ...written.pass_env],
    debug_env: { ...base.manifest.debug_env, ...written.debug_env },
    options: { ...base.manifest.options, ...written.options },
    // Edition 1 drove each client in one way, which is what an adapter does when it is given no style.
    styles: written.edition === 1 ? undefined : base.manifest.styles,
    known_failures: written.known_failures,
  };
  if (!bundledFailures || !written.inherit_known_failures) return { ...base, manifest };
  return { ...base, manifest, bundledFailures: { ...bundledFailures, isExtended: true } };
}

export function withVersion(spec: SubjectSpec, version: string | undefined): SubjectSpec {
  const { package: client } = spec.manifest;
  if (!client || version === undefined || version === client.version) return spec;
  return { ...spec, manifest: { ...spec.manifest, package: { ...client, version, sha256: undefined } } };
}

/** The subject with its client's own log turned on. */
export function withDebugLog(spec: SubjectSpec): SubjectSpec {
  const { id, env, debug_env } = spec.manifest;
  if (Object.keys(debug_env).length === 0)
    throw new UsageError(`The subject ${id} has no \`debug_env\`: the variables that turn on its client's log.`);
  return { ...spec, manifest: { ...spec.manifest, env: { ...env, ...debug_env } } };
}
