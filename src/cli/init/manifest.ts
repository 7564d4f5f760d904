import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { execaSync } from 'execa';
import semver from 'semver';
import { Scalar, stringify } from 'yaml';
import { bundledNames, findManifest } from '../../catalog/bundled.ts';
import { coversVersion } from '../../catalog/client-versions.ts';
import { Source } from '../../catalog/document.ts';
import { releaseInheritedBy } from '../../catalog/known-failures.ts';
import { loadSubject } from '../../catalog/subjects.ts';
import type { SubjectManifest } from '../../formats/subject.ts';
import { EDITION, MANIFEST_VERSION, PROTOCOL_VERSION } from '../../formats/versions.ts';
import { folderOf } from '../../subject/detect.ts';
import { normalName } from '../../subject/ecosystems/pypi.ts';
import type { Project } from '../../subject/projects/project.ts';
import type { Scaffold } from './scaffold.ts';

const INSTALLED_SCHEMA = 'node_modules/testlab/schemas/subject.json';
const UNKNOWN_VERSION = ' A published version. It is not used while there is a `candidate`.';

/** The client that a repository holds, as far as that is known. */
export interface Client {
  project?: Project;
  /** The bundled subject that is this very package. */
  bundled?: SubjectManifest;
  /** A bundled subject of the same ecosystem, whose adapter can serve as an example. */
  example?: SubjectManifest;
}

export function identifyClient(projects: Project[]): Client {
  const subjects = bundledNames('subject').map((name) => loadSubject(name).manifest);
  for (const project of projects) {
    const bundled = subjects.find(({ package: client }) => client && nameOf(client) === nameOf(project));
    if (bundled) return { project: withVersion(project), bundled };
  }
  const [project] = projects;
  const example = subjects.find((subject) => subject.package?.ecosystem === project?.ecosystem);
  return { project: project && withVersion(project), example };
}

/** Where no file gives the version, as in every Go module, the nearest tag does. */
function withVersion(project: Project): Project {
  if (project.version !== undefined || !existsSync('.git')) return project;
  const isGo = project.ecosystem === 'go';
  const patterns = isGo ? ['--match=v[0-9]*'] : ['--match=v[0-9]*', '--match=[0-9]*'];
  const { stdout: tag = '' } = execaSync('git', ['describe', '--tags', '--abbrev=0', ...patterns], { reject: false });
  return { ...project, version: (isGo ? semver.valid(tag) && tag : tag.replace(/^v/, '')) || undefined };
}

export function writeManifest({ project, bundled, example }: Client, adapter?: Scaffold['fields']): string {
  // An editor can check the manifest only where Testlab is installed in the repository.
  const schemaLines = existsSync(INSTALLED_SCHEMA) ? [`# yaml-language-server: $schema=${INSTALLED_SCHEMA}`] : [];
  if (project && bundled && !adapter) {
    return [
      ...schemaLines,
      '# Testlab packs this checkout, and drives it with its bundled adapter.',
      stringify({ schema: MANIFEST_VERSION, edition: EDITION, extends: bundled.id, candidate: folderOf(project) }),
      '# A failure that is listed here stays a failure, but lets the gate pass. The list starts as a copy of the bundled',
      "# subject's. Once a bug is fixed, the gate asks you to remove its entry, so that it can't come back unseen.",
      stringify(
        { inherit_known_failures: false, known_failures: copyKnownFailures(bundled.id, project.version) },
        { lineWidth: 110, aliasDuplicateObjects: false },
      ),
    ].join('\n');
  }
  const id = (project?.name.split(/[/:]/).findLast((part) => !/^v\d+$/.test(part)) ?? basename(resolve()))
    .replace(/[^\w.-]+/g, '-')
    .slice(0, 200);
  const version = project?.version ?? Object.assign(new Scalar('TODO'), { comment: UNKNOWN_VERSION });
  const client = project && { ecosystem: project.ecosystem, name: project.name, version };
  const identity = {
    schema: MANIFEST_VERSION,
    edition: EDITION,
    id: id || 'client',
    protocol: PROTOCOL_VERSION,
    package: client,
    candidate: project && folderOf(project),
  };
  if (adapter) {
    const capabilities = ['producer', 'producer.null_records'];
    return [...schemaLines, stringify({ ...identity, ...adapter, capabilities })].join('\n');
  }
  return [
    ...schemaLines,
    "# Testlab has no adapter for this client. What is left to do is marked TODO, and Testlab's docs/writing-an-adapter.md explains it.",
    stringify(identity),
    '# TODO: Write the adapter: a program that takes commands and gives events, as JSON Lines on stdin and stdout.',
    ...(example ? [`# Testlab's adapters/${example.id} is a complete one for ${project?.ecosystem}.`] : []),
    '# TODO: Give the command that starts it, and list its other files.',
    'command: [TODO]',
    'sources: [TODO]\n',
    '# TODO: Add each capability as the adapter gains it. `testlab check` tries it in seconds.',
    'capabilities: [producer]\n',
  ].join('\n');
}

/**
 * Returns the known failures that a candidate of this version would inherit, as the bundled manifest writes them but
 * without their `versions`.
 */
function copyKnownFailures(name: string, version: string | undefined): object[] {
  const { bundledFailures } = loadSubject(name);
  const release = bundledFailures && releaseInheritedBy(version, bundledFailures);
  const { known_failures = [] } = new Source(findManifest('subject', name)).value as {
    known_failures?: { versions?: unknown }[];
  };
  return known_failures
    .filter((_, index) => coversVersion(bundledFailures?.entries[index]?.versions, release))
    .map(({ versions: _versions, ...entry }) => entry);
}

/** A package's name in a form that is the same however its ecosystem lets it be spelled. */
export function nameOf({ ecosystem, name }: { ecosystem: string; name: string }): string {
  return `${ecosystem} ${ecosystem === 'pypi' ? normalName(name) : name}`;
}
