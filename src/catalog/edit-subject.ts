// Changes a subject manifest that a person wrote, and leaves the rest of it as it is.

import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { isMap, isScalar, isSeq, parseDocument, stringify } from 'yaml';
import { UsageError } from '../formats/errors.ts';
import { EXPLORE_FAMILY, wordsOfCase } from '../formats/exploration.ts';
import type { KnownFailure } from '../formats/known-failure.ts';
import { SOAK_FAMILY } from '../formats/soak.ts';
import { EDITION, MANIFEST_VERSION } from '../formats/versions.ts';
import { encodingOf, readText, Source } from './document.ts';
import { findBundled, loadScenarios } from './scenarios.ts';
import { loadSubject } from './subjects.ts';
import { expandVariants } from './variants.ts';

type Step = string | number;
export type WrittenFailure = Pick<KnownFailure, 'reason' | 'versions' | 'variant' | 'message' | 'cause'> & {
  scenario: string;
  contract: string | string[];
  step?: Step | Step[];
  rule?: string;
  intermittent?: true;
};

/**
 * How a manifest in `directory` names one scenario: by its ID if it is bundled, and else by its file, if that is found, and
 * by its variant in that file.
 */
export function referTo(id: string, directory: string): Pick<WrittenFailure, 'scenario' | 'variant'> | undefined {
  if (id.startsWith(`${SOAK_FAMILY}/`)) return { scenario: SOAK_FAMILY };
  if (wordsOfCase(id)) return { scenario: EXPLORE_FAMILY };
  if (findBundled(id)) return { scenario: id };
  const has = (file: string): boolean => {
    try {
      return loadScenarios(file).some((scenario) => scenario.id === id);
    } catch (error) {
      if (error instanceof UsageError) return false;
      throw error;
    }
  };
  const stem = escapePath(id.split('/').at(-1)?.split('.')[0] ?? '');
  const files = globSync(`**/${stem}*.{yaml,yml,json}`, {
    cwd: directory,
    absolute: true,
    ignore: '**/node_modules/**',
  });
  const file = files.sort().find(has);
  if (file === undefined) return undefined;
  const index = loadScenarios(file).findIndex((scenario) => scenario.id === id);
  const variant = expandVariants(new Source(file))[index]?.suffix.slice(1);
  return { scenario: `./${relative(directory, file)}`, ...(variant && { variant }) };
}

/**
 * Adds entries to a manifest's `known_failures`, and gives it the newest `schema` and `edition`. Its other lines, its encoding
 * and its line ends stay as they are, and it is replaced only once the result has proven valid. `start` gives what a manifest
 * that doesn't exist yet begins with.
 */
export function editSubject(file: string, entries: WrittenFailure[], start: () => string): void {
  const bytes = existsSync(file) ? readFileSync(file) : undefined;
  const text = bytes ? readText(file) : start();
  const lineEnd = /\r\n|\r/.exec(text)?.[0] ?? '\n';
  const isJson = /\.json$/i.test(file);
  const raised = setNumber(setNumber(text.replace(/\r\n?/g, '\n'), 'schema', MANIFEST_VERSION), 'edition', EDITION);
  const edited = (entries.length > 0 ? append(raised, entries, isJson) : raised).replaceAll('\n', lineEnd);

  const encoding = bytes ? encodingOf(bytes) : 'utf-8';
  const mark = encoding !== 'utf-8' || bytes?.toString('hex', 0, 3) === 'efbbbf' ? '\ufeff' : '';
  const content = Buffer.from(mark + edited, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  const draft = resolve(join(dirname(file), `.testlab-${process.pid}.yaml`));
  try {
    writeFileSync(draft, encoding === 'utf-16be' ? content.swap16() : content, { mode: bytes && statSync(file).mode });
    loadSubject(draft);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A field that isn't there yet is written just after `schema`, in the same way as that. */
function setNumber(text: string, name: string, value: number): string {
  const { contents } = parseDocument(text, { merge: true });
  if (!isMap(contents)) return text;
  const find = (key: string): (typeof contents.items)[number] | undefined =>
    contents.items.find((pair) => isScalar(pair.key) && pair.key.value === key);
  const [from, to] = find(name)?.value?.range ?? [];
  if (from !== undefined) return text.slice(0, from) + value + text.slice(to);
  const schema = find('schema');
  const [start = 0, end] = schema?.key.range ?? [];
  const before = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const field = `${before.trim() === '' ? `\n${before}` : ' '}${text.slice(start, end).replace('schema', name)}: ${value}`;
  const after = schema?.value?.range[1] ?? 0;
  const at = contents.flow ? after : `${text}\n`.indexOf('\n', after);
  return text.slice(0, at) + (contents.flow ? ',' : '') + field + text.slice(at);
}

function append(text: string, entries: WrittenFailure[], isJson: boolean): string {
  const document = parseDocument(text, { merge: true });
  const list = document.get('known_failures', true);
  const lines = (indent: number): string =>
    stringify(entries, { lineWidth: 110 }).replace(/^(?=.)/gm, ' '.repeat(indent));
  const insert = (at: number, added: string): string =>
    text.slice(0, at).replace(/(?<!\n)$/, '\n') + added + text.slice(at);
  const isBlock = isMap(document.contents) && !document.contents.flow;

  if (isBlock && list === undefined)
    return insert(document.contents?.range[2] ?? text.length, `known_failures:\n${lines(2)}`);
  if (isBlock && isSeq(list) && !list.flow && list.range)
    return insert(list.range[1], lines(list.range[0] - text.lastIndexOf('\n', list.range[0]) - 1));
  // In the remaining cases the list is on one line or the file is JSON, so the document is reformatted. Comments are kept.
  if (isSeq(list)) for (const entry of entries) list.add(document.createNode(entry));
  else document.set('known_failures', document.createNode(entries));
  return isJson ? `${JSON.stringify(document.toJS(), null, 2)}\n` : document.toString({ lineWidth: 120 });
}
