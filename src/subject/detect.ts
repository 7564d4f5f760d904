import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { parse as parseToml } from 'smol-toml';
import { globSync } from 'tinyglobby';
import { messageOf, UsageError } from '../formats/errors.ts';
import { modulePath } from './ecosystems/go-zip.ts';
import { BUILD_SCRIPTS, readGradleBuild } from './projects/gradle.ts';
import { readNpm } from './projects/npm.ts';
import { list, named, type Project, type ProjectFile, table, text } from './projects/project.ts';
import { readPyproject, readSetupCfg, readSetupPy } from './projects/python.ts';

type Found = ProjectFile & Pick<Project, 'ecosystem' | 'file' | 'folder'>;

const READERS: [file: string, ecosystem: string, read: (content: string) => ProjectFile][] = [
  ['package.json', 'npm', readNpm],
  ['pom.xml', 'maven', readMaven],
  ['pyproject.toml', 'pypi', readPyproject],
  ['setup.cfg', 'pypi', readSetupCfg],
  ['setup.py', 'pypi', readSetupPy],
  ['go.mod', 'go', (content) => ({ name: modulePath(content) })],
  ['Cargo.toml', 'cargo', readCargo],
];

export const PROJECT_FILES: string[] = [...READERS.map(([file]) => file), ...BUILD_SCRIPTS];

/** The packages in the current directory, and then those of its workspaces. Nothing of theirs is run. */
export function detectProjects(): Project[] {
  const roots = READERS.filter(([file]) => existsSync(file)).map(([file, ecosystem, read]) => {
    const readAt = (path: string): Found =>
      reading(path, () => ({ ...read(readFileSync(path, 'utf8').replace(/^\ufeff/, '')), file: path, ecosystem }));
    const root = readAt(file);
    const withVersion = (found: Found): Found => ({ ...found, version: found.version ?? root.membersVersion });
    const members = globSync((root.members ?? []).map((member) => `${member}/${file}`)).sort();
    return { root: withVersion(root), members: members.map(readAt).map(withVersion) };
  });
  const gradle: Found[] = reading('The Gradle build', readGradleBuild);
  return [...roots.map(({ root }) => root), ...roots.flatMap(({ members }) => members), ...gradle]
    .sort((a, b) => Number(a.isTooling ?? false) - Number(b.isTooling ?? false))
    .flatMap(({ name, members: _members, membersVersion: _membersVersion, isTooling: _isTooling, ...rest }) =>
      name ? [{ ...rest, name }] : [],
    );
}

export function folderOf({ file, folder }: Project): string {
  return folder ?? dirname(file);
}

function reading<T>(what: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UsageError(`${what} can't be read: ${messageOf(error).split('\n')[0]}`);
  }
}

function readMaven(content: string): ProjectFile {
  const parser = new XMLParser({ parseTagValue: false, isArray: (name) => name === 'module' });
  const coordinates = { groupId: text, artifactId: text, version: text };
  const project = table({
    ...coordinates,
    packaging: text,
    parent: table(coordinates),
    modules: table({ module: list }),
  }).parse(parser.parse(content, true).project);
  const group = project?.groupId ?? project?.parent?.groupId;
  const isJar = group && project?.artifactId && project.packaging !== 'pom';
  const version = project?.version ?? project?.parent?.version;
  return {
    name: isJar ? `${group}:${project.artifactId}` : undefined,
    // Only Maven can fill in a property.
    version: version?.includes('$') ? undefined : version,
    members: project?.modules?.module,
  };
}

function readCargo(content: string): ProjectFile {
  const found = table({ package: named, workspace: table({ members: list, package: named }) }).parse(
    parseToml(content),
  );
  return { ...found?.package, members: found?.workspace?.members, membersVersion: found?.workspace?.package?.version };
}
