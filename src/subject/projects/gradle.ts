// A Gradle build is a program, and Testlab runs nothing to detect a package. So this reads only the values that the
// build writes out as literals, in Groovy or in Kotlin.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Project } from './project.ts';

export const BUILD_SCRIPTS = ['build.gradle', 'build.gradle.kts'];
export const SETTINGS_SCRIPTS = ['settings.gradle', 'settings.gradle.kts'];

const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;
/** A subproject's settings in the root's script, as Kafka has them: `project(':clients') { … }`. */
const PROJECT_BLOCK = /^project\(\s*["']:?([^"']+)["']\s*\)\s*\{[\s\S]*?^\}/gm;
/** A task has a `group` too, such as "verification". A package's group is told from that by its dots. */
const GROUP = String.raw`[\w-]+(?:\.[\w-]+)+`;
const VERSION = String.raw`\d[\w.+-]*`;
const NAME = String.raw`[\w.-]+`;

/** The root project and the subprojects of the Gradle build in the current directory. Each needs a group, and sources. */
export function readGradleBuild(): Project[] {
  const [settings, root] = [readScript('.', SETTINGS_SCRIPTS), readScript('.', BUILD_SCRIPTS)];
  const blocks = new Map([...root.code.matchAll(PROJECT_BLOCK)].map(([block, path]) => [path, block]));
  const shared = root.code.replace(PROJECT_BLOCK, '');
  const subprojects = listSubprojects(settings.code);
  const rootName = findAssigned(settings.code, String.raw`rootProject\.name`, NAME) ?? basename(resolve());

  return [{ path: '', name: rootName, folder: '.' }, ...subprojects].flatMap(({ path, name, folder }) => {
    const own = readScript(folder, BUILD_SCRIPTS);
    const file = own.file ?? root.file;
    if (file === undefined || (subprojects.length > 0 && !existsSync(join(folder, 'src/main')))) return [];
    const code = path === '' ? shared : `${own.code}\n${blocks.get(path) ?? ''}`;
    const find = (key: string, value: string): string | undefined =>
      findProperty(folder, key, value) ??
      findAssigned(code, key, value) ??
      findProperty('.', key, value) ??
      findAssigned(shared, key, value);
    const group = find('group', GROUP);
    const artifact = findAssigned(code, 'artifactId|(?:base\\.)?archives(?:Base)?Name', NAME) ?? name;
    if (group === undefined) return [];
    return [{ ecosystem: 'maven', name: `${group}:${artifact}`, version: find('version', VERSION), file, folder }];
  });
}

function listSubprojects(settings: string): { path: string; name: string; folder: string }[] {
  const moves = settings.matchAll(/\bproject\(\s*["']:?([^"']+)["']\s*\)\.projectDir\s*=.*?["']([^"'$]+)["']/g);
  const folders = new Map([...moves].map(([, path, folder]) => [path, folder]));
  return [...settings.matchAll(/\binclude[\s(]+((?:["'][^"'\n]+["'][\s,]*)+)/g)]
    .flatMap(([, paths = '']) => [...paths.matchAll(/["']:?([^"']+)["']/g)])
    .map(([, path = '']) => ({
      path,
      name: path.replace(/.*:/, ''),
      folder: folders.get(path) ?? path.replaceAll(':', '/'),
    }));
}

/** The first of these scripts that the folder has, without its comments. */
function readScript(folder: string, names: string[]): { file?: string; code: string } {
  const file = names.map((name) => join(folder, name)).find(existsSync);
  return { file, code: file === undefined ? '' : readFileSync(file, 'utf8').replace(STRING_OR_COMMENT, '$1') };
}

/** Reads `key = "value"`, `key "value"` or `key.set("value")`. Both `key` and `value` are patterns. */
function findAssigned(code: string, key: string, value: string): string | undefined {
  return new RegExp(`(?:^|[{;])\\s*(?:${key})(?:\\s*=|\\.set\\()?\\s*["'](${value})["']`, 'm').exec(code)?.[1];
}

function findProperty(folder: string, key: string, value: string): string | undefined {
  const file = join(folder, 'gradle.properties');
  if (!existsSync(file)) return undefined;
  return new RegExp(`^\\s*${key}\\s*[=:]\\s*(${value})\\s*$`, 'mi').exec(readFileSync(file, 'utf8'))?.[1];
}
