import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { execaSync } from 'execa';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { bundledNames } from '../../src/catalog/bundled.ts';
import { loadSubject } from '../../src/catalog/subjects.ts';
import { init } from '../../src/cli/commands/init.ts';
import { Ecosystem } from '../../src/formats/subject.ts';
import { packageRoot } from '../../src/system/paths.ts';
import { commitAll } from '../support/checkout.ts';
import { scratch } from '../support/scratch.ts';
import { writeProgram } from '../support/stand-ins.ts';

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

let told;
beforeEach(() => {
  told = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return () => told.mockRestore();
});

function initIn(files, prepare, flags = {}) {
  process.chdir(typeof files === 'string' ? files : scratch(files));
  prepare?.();
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    init({ json: true, ...flags });
    return JSON.parse(write.mock.calls[0][0]);
  } finally {
    write.mockRestore();
  }
}

const read = (file) => readFileSync(file, 'utf8');
const jobOf = (name, job = 'testlab') => parse(read(`.github/workflows/testlab-${name}.yml`)).jobs[job];
const reusableCalls = () => [jobOf('release'), jobOf('nightly'), jobOf('nightly', 'explore')];
const PUBLISHED = { action: 'acme/testlab@v2' };

test.each(bundledNames('subject'))('a checkout of %s gets a manifest that extends it', (name) => {
  const client = loadSubject(name).manifest.package;
  const { written } = initIn(CHECKOUTS[client.ecosystem](client.name));
  expect(loadSubject()).toMatchObject({ adapter: name, manifest: { candidate: process.cwd() } });
  expect(written).toHaveLength(4);
  if (name === 'confluent-python') return;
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
  initIn(
    { ...CHECKOUTS.npm('kafkajs'), 'testlab.yaml': '{ schema: 1, extends: kafkajs, candidate: . }' },
    undefined,
    PUBLISHED,
  );
  expect(told).not.toHaveBeenCalled();
  initIn({ ...CHECKOUTS.npm('kafkajs'), 'testlab.yaml': '{ schema: 1, extends: kafkajs }' });
  expect(told.mock.calls.join()).toMatch(
    /tests the published kafkajs 2.2.4, and not this checkout. Add `candidate: \.`/,
  );
});

test('the workflows set up and build a client that needs it', () => {
  const manifest = { name: 'mine', scripts: { build: 'tsc' }, engines: { node: '>=22' } };
  initIn({ 'package.json': JSON.stringify(manifest), 'package-lock.json': '{}' });
  const build = 'npm ci && npm run build --if-present';
  expect(jobOf('pr').steps.slice(1)).toMatchObject([
    { with: { 'node-version': '>=22' } },
    { run: build },
    { uses: 'testlab/qualify@v1' },
  ]);
  for (const job of reusableCalls()) expect(job.with).toMatchObject({ build, 'node-version': '>=22' });
});

test('a native addon gets its submodules and its tags, and is not compiled before it is packed', () => {
  const scripts = { build: 'node-gyp build', install: 'node-gyp rebuild', prepack: 'node check.js' };
  const files = { 'package-lock.json': '{}', 'binding.gyp': '', '.gitmodules': '' };
  initIn({ ...files, 'package.json': JSON.stringify({ name: 'node-rdkafka', scripts }) });
  const build = 'npm ci --ignore-scripts';
  expect(jobOf('pr').steps).toMatchObject([
    { with: { submodules: 'recursive', 'fetch-depth': 0 } },
    { run: build },
    {},
  ]);
  for (const job of reusableCalls()) expect(job.with).toMatchObject({ build, submodules: 'recursive' });
});

test('confluent-kafka gets the librdkafka that its repository names, in every job that runs it', () => {
  const settings = 'env_vars:\n  - name: LIBRDKAFKA_VERSION\n    value: v2.15.0-RC1\n  - name: OTHER\n    value: v1\n';
  initIn({ ...CHECKOUTS.pypi('confluent-kafka'), '.semaphore/semaphore.yml': settings });
  const setup = jobOf('pr').steps[1].run;
  for (const job of reusableCalls()) expect(job.with.setup).toBe(setup);
  writeProgram('tools/wheels/install-librdkafka.sh', 'echo "$@"');
  const { stdout } = execaSync('bash', ['-ec', setup], { env: { RUNNER_TEMP: '/temp', GITHUB_ENV: 'exported' } });
  expect(stdout).toBe('2.15.0-RC1 /temp/librdkafka');
  expect(read('exported')).toMatch(/^LD_LIBRARY_PATH=\/temp\/librdkafka\//m);
});

test('the required workflow runs in a merge queue too', () => {
  initIn({});
  expect(parse(read('.github/workflows/testlab-pr.yml')).on).toEqual(['pull_request', 'merge_group']);
});

test('workflows that use the unpublished name get a warning, even when they are kept', () => {
  initIn({});
  expect(told.mock.calls.join()).toMatch(/testlab\/qualify is not published.*Do not commit testlab-pr.yml.*--action/s);
  told.mockClear();
  initIn('.', undefined, PUBLISHED);
  expect(told.mock.calls.join()).toContain('testlab/qualify is not published');
});

test.each(['v2', 'release/1.x', 'a'.repeat(40)])('--action names the action at %s in every workflow', (ref) => {
  initIn({}, undefined, { action: `acme/test.lab@${ref}` });
  expect(told).not.toHaveBeenCalled();
  expect(jobOf('pr').steps.map(({ uses }) => uses)).toEqual([
    expect.stringMatching(/^actions\/checkout@/),
    `acme/test.lab@${ref}`,
  ]);
  for (const job of reusableCalls()) expect(job.uses).toBe(`acme/test.lab/.github/workflows/qualify.yml@${ref}`);
});

test.each(['', 'acme/testlab', 'testlab@v1', 'a/b/c@v1', 'a/b@v1\nrun: x', 'a/b@$&'])(
  '--action %j is refused, and nothing is written',
  (action) => {
    expect(() => initIn({}, undefined, { action })).toThrow('--action takes OWNER/REPO@REF');
    expect(readdirSync('.')).toEqual([]);
  },
);

test.each([
  [{ ...CHECKOUTS.pypi('my-client'), 'src/my_client/__init__.py': '__version__ = "1.2.dev0"' }, '1.2.dev0'],
  [
    {
      'pyproject.toml': '[project]\nname = "mine"\n[tool.setuptools.dynamic]\nversion = { attr = "kafka.__version__" }',
      'kafka/__init__.py': 'from kafka.version import __version__',
      'kafka/version.py': "__version__ = '3.1.0'",
    },
    '3.1.0',
  ],
  [{ 'setup.cfg': '[metadata]\nname = mine\nversion = 2.0' }, '2.0'],
  [{ 'setup.py': 'setup(name="mine", version="2.1")' }, '2.1'],
  [
    {
      'Cargo.toml': '[workspace]\nmembers = ["a"]\npackage.version = "0.3.0"',
      'a/Cargo.toml': CHECKOUTS.cargo('mine')['Cargo.toml'],
    },
    '0.3.0',
  ],
  [CHECKOUTS.pypi('mine'), 'TODO'],
  [CHECKOUTS.go('mine'), 'TODO'],
])('the version of %j is %s', (files, version) => {
  initIn(files);
  expect(loadSubject().manifest.package.version).toBe(version);
});

test.each([
  ['go', 'v1.4.0', 'v1.4.0'],
  ['go', 'v1.4', 'TODO'],
  ['pypi', 'v1.4', '1.4'],
])('a %s package whose files give no version, at the tag %s, has the version %s', async (ecosystem, tag, version) => {
  const cwd = scratch(CHECKOUTS[ecosystem]('mine'));
  await commitAll(cwd);
  execaSync('git', ['tag', tag], { cwd });
  initIn(cwd);
  expect(loadSubject().manifest.package.version).toBe(version);
});

test('the manifest names its schema only where that file is', () => {
  initIn(CHECKOUTS.pypi('mine'));
  expect(read('testlab.yaml')).not.toContain('node_modules');
  initIn({ ...CHECKOUTS.npm('mine'), 'node_modules/testlab/schemas/subject.json': '{}' });
  expect(read('testlab.yaml')).toContain('$schema=node_modules/testlab/schemas/subject.json');
});

test.each([
  ['mine/__init__.py', 'tools/testlab/adapter.py'],
  ['src/mine/__init__.py', 'testlab/adapter.py'],
])('beside %s, a Python adapter goes in %s, where setuptools does not look for a package', (file, adapter) => {
  expect(initIn({ ...CHECKOUTS.pypi('mine'), [file]: '' }, undefined, { adapter: true }).written).toContain(adapter);
  expect(loadSubject().manifest.command).toEqual(['python3', adapter]);
});

test("a bundled client is found among the subprojects that a Gradle build's root configures", () => {
  const { project } = initIn({
    'settings.gradle': "// include 'old'\ninclude 'api',\n    'clients'\nrootProject.name = 'kafka'",
    'gradle.properties': 'group=org.apache.kafka\nversion=4.5.0-SNAPSHOT\n',
    'build.gradle': [
      "task check {\n  group = 'Verification'\n  include '**/a/*'\n}",
      "project(':api') {\n  base {\n    archivesName = 'kafka-api'\n  }\n}",
      "project(':clients') {\n  base {\n    archivesName = 'kafka-clients'\n  }\n  exclude '**/b'\n}",
    ].join('\n'),
    'api/src/main/A.java': '',
    'clients/src/main/B.java': '',
  });
  expect(project).toMatchObject({ version: '4.5.0-SNAPSHOT', file: 'build.gradle' });
  expect(parse(read('testlab.yaml'))).toMatchObject({ extends: 'java', candidate: 'clients' });
});

test.each([
  [
    {
      'settings.gradle.kts': 'rootProject.name = "mine"',
      'build.gradle.kts':
        'plugins { id("x") version "9.9" }\n/* group = "no.no" */\ngroup = "org.example"\nversion = "1.2"',
    },
    '.',
  ],
  [
    {
      'settings.gradle.kts': 'include(":libs:core")\nproject(":libs:core").projectDir = file("core")',
      'build.gradle.kts': 'allprojects { group = "org.example"; version = "1.2" }',
      'core/build.gradle.kts': 'base { archivesName.set("mine") }',
      'core/src/main/A.kt': '',
    },
    'core',
  ],
])('the Gradle build %j is read', (files, candidate) => {
  initIn(files);
  const client = { ecosystem: 'maven', name: 'org.example:mine', version: '1.2' };
  expect(parse(read('testlab.yaml'))).toMatchObject({ package: client, candidate });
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
