import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { bundledNames } from '../../src/catalog/bundled.ts';
import { loadSubject } from '../../src/catalog/subjects.ts';
import { init } from '../../src/cli/commands/init.ts';
import { Ecosystem } from '../../src/formats/subject.ts';
import { packageRoot } from '../../src/system/paths.ts';
import { scratch } from '../support/scratch.ts';

const pom = (content) => `<?xml version="1.0"?><project xmlns="http://maven.apache.org/POM/4.0.0">${content}</project>`;
/** The least that makes a checkout of a package, in each ecosystem. */
const CHECKOUTS = {
  npm: (name) => ({ 'package.json': JSON.stringify({ name, version: '1.0.0' }) }),
  maven(name) {
    const [group, artifact = 'client'] = name.split(':');
    return {
      'pom.xml': pom(
        `<parent><groupId>${group}</groupId><artifactId>parent</artifactId></parent><artifactId>${artifact}</artifactId>`,
      ),
    };
  },
  pypi: (name) => ({ 'pyproject.toml': `[project]\nname = "${name.replaceAll('-', '_')}"\ndynamic = ["version"]` }),
  go: (name) => ({ 'go.mod': `// A client.\nmodule ${name}\n\ngo 1.24\n` }),
  cargo: (name) => ({ 'Cargo.toml': `[package]\nname = "${name}"\nversion.workspace = true` }),
};

afterEach(() => process.chdir(packageRoot));

function initIn(files, prepare) {
  process.chdir(scratch(files));
  prepare?.();
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    init({ json: true });
    return JSON.parse(write.mock.calls[0][0]);
  } finally {
    write.mockRestore();
  }
}

const read = (file) => readFileSync(file, 'utf8');

test.each(bundledNames('subject'))('a checkout of %s gets a manifest that extends it', (name) => {
  const client = loadSubject(name).manifest.package;
  const { written } = initIn(CHECKOUTS[client.ecosystem](client.name));
  expect(loadSubject()).toMatchObject({ adapter: name, manifest: { candidate: process.cwd() } });
  expect(written).toHaveLength(4);
  for (const file of readdirSync('.github/workflows'))
    expect(read(`.github/workflows/${file}`)).toBe(read(`${packageRoot}/workflows/${file}`));
});

test.each(Ecosystem.options)('another %s client gets a manifest that says what is left to do', (ecosystem) => {
  expect(initIn(CHECKOUTS[ecosystem]('mine'))).toMatchObject({ project: { ecosystem }, extends: null });
  expect(loadSubject().manifest).toMatchObject({
    package: { ecosystem, name: expect.stringMatching(/^mine/) },
    command: ['TODO'],
  });
  expect(read('testlab.yaml')).toContain('TODO: Write the adapter');
});

test.each([
  [{ 'setup.py': 'from setuptools import setup\nsetup(\n  name="mine",\n)' }, 'pypi', 'setup.py'],
  [{ 'package.json': '{ "name": "tools", "main": "index.js" }', 'go.mod': 'module mine' }, 'go', 'go.mod'],
  [{ 'package.json': '{ "name": "mine" }', 'index.js': '', 'go.mod': 'module tools' }, 'npm', 'package.json'],
  [{ 'setup.cfg': '[flake8]\nname = no\n[metadata]\nauthor = x\nname = mine\n' }, 'pypi', 'setup.cfg'],
  [
    { 'package.json': '{ "name": "docs", "private": true }', 'pyproject.toml': '[tool.poetry]\nname = "mine"' },
    'pypi',
    'pyproject.toml',
  ],
  [
    { 'Cargo.toml': '[workspace]\nmembers = ["crates/*"]', 'crates/a/Cargo.toml': '[package]\nname = "mine"' },
    'cargo',
    'crates/a/Cargo.toml',
  ],
  [{ 'go.mod': 'module "mine"\r\n' }, 'go', 'go.mod'],
])('the package in %j is found', (files, ecosystem, file) => {
  expect(initIn(files).project).toMatchObject({ ecosystem, name: 'mine', file });
});

test('a bundled client is found among the members of a workspace', () => {
  initIn({
    'package.json': '\ufeff{ "name": "root", "workspaces": ["packages/*"] }',
    'packages/a/package.json': '{ "name": "a" }',
    'packages/b/package.json': '{ "name": "kafkajs" }',
  });
  expect(parse(read('testlab.yaml'))).toMatchObject({ extends: 'kafkajs', candidate: 'packages/b' });
});

test.each([
  ['a later version', '2.2.5', true],
  ['no version', undefined, true],
  ['an older version', '1.16.0', false],
])(
  'a checkout of a bundled client with %s gets its own copy of the entries that it would inherit',
  (_name, version, has) => {
    initIn({ 'package.json': JSON.stringify({ name: 'kafkajs', version }) });
    const { manifest, bundledFailures } = loadSubject();
    const bundled = loadSubject('kafkajs').bundledFailures.entries.map(({ versions: _, ...entry }) => entry);
    expect([manifest.schema, manifest.edition, bundledFailures]).toEqual([2, 2, undefined]);
    expect(manifest.known_failures).toEqual(has ? bundled : []);
  },
);

test('a manifest that is kept, and that tests the published package in its own checkout, gets a warning', () => {
  const told = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => told.mockRestore());
  initIn({ ...CHECKOUTS.npm('kafkajs'), 'testlab.yaml': '{ schema: 1, extends: kafkajs, candidate: . }' });
  expect(told).not.toHaveBeenCalled();
  initIn({ ...CHECKOUTS.npm('kafkajs'), 'testlab.yaml': '{ schema: 1, extends: kafkajs }' });
  expect(told.mock.calls.join()).toMatch(
    /tests the published kafkajs 2.2.4, and not this checkout. Add `candidate: \.`/,
  );
});

test('the workflows set up and build a client that needs it', () => {
  const manifest = { name: 'mine', scripts: { build: 'tsc' }, engines: { node: '>=22' } };
  initIn({ 'package.json': JSON.stringify(manifest), 'package-lock.json': '{}' });
  const jobOf = (name, job = 'testlab') => parse(read(`.github/workflows/testlab-${name}.yml`)).jobs[job];
  const build = 'npm ci && npm run build --if-present';
  expect(jobOf('pr').steps.slice(1)).toMatchObject([
    { with: { 'node-version': '>=22' } },
    { run: build },
    { uses: 'testlab/qualify@v1' },
  ]);
  for (const job of [jobOf('release'), jobOf('nightly'), jobOf('nightly', 'explore')])
    expect(job.with).toMatchObject({ build, 'node-version': '>=22' });
});

test('nothing is overwritten, nor written through a link', () => {
  const files = { 'testlab.yml': 'mine', '.github/workflows/testlab-pr.yml': 'mine' };
  const { written, kept } = initIn(files, () => symlinkSync('elsewhere', '.github/workflows/testlab-release.yml'));
  expect([written, kept.length]).toEqual([['.github/workflows/testlab-nightly.yml'], 3]);
  expect(Object.keys(files).map(read)).toEqual(['mine', 'mine']);
  expect(readdirSync('.github/workflows')).toHaveLength(3);
});

test('with no package, the manifest stands alone', () => {
  expect(initIn({}).project).toBeNull();
  expect(loadSubject().manifest.package).toBeUndefined();
});

test.each(['package.json', 'pom.xml', 'Cargo.toml'])('a broken %s is named, and nothing is written', (file) => {
  expect(() => initIn({ [file]: '<a><b> = {' })).toThrow(`${file} can't be read`);
  expect(readdirSync('.')).toEqual([file]);
});
