import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadSubject } from '../../../src/catalog/subjects.ts';
import { installSubject } from '../../../src/subject/install.ts';
import { resolveSubject } from '../../../src/subject/resolve.ts';
import { task } from '../../support/clusters.ts';
import { testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

const crate = (name, version, more = '') =>
  `[package]\nname = "${name}"\nversion = "${version}"\nedition = "2021"\n${more}`;

/** A workspace like kafkars's, whose behaviour is all in a second crate. The registry has one of that name and version. */
const checkout = (engine, version = '1.0.0') =>
  scratch({
    'Cargo.toml': '[workspace]\nmembers = ["client", "engine", "tool"]\nresolver = "2"',
    // A toolchain that the checkout asks for is not used, as it may be too old to pack a workspace.
    'rust-toolchain.toml': '[toolchain]\npath = "/no/such/toolchain"',
    'client/Cargo.toml': crate(
      'stand-in',
      version,
      '[dependencies]\nitoa = { path = "../engine", version = "=1.0.1" }',
    ),
    'client/src/lib.rs': 'pub use itoa::NAME;',
    'engine/Cargo.toml': crate('itoa', '1.0.1'),
    'engine/src/lib.rs': `pub const NAME: &str = ${engine};`,
    'tool/Cargo.toml': crate('tool', '1.0.0'),
    'tool/src/main.rs': 'not even Rust',
  });

/** Installs a program that prints an expression, as the adapter of a client, and runs it. */
async function install({ name = 'stand-in', version = '1.0.0', candidate, prints = 'stand_in::NAME' }) {
  const manifest = { schema: 1, id: 'rusty', package: { ecosystem: 'cargo', name, version }, candidate };
  const directory = scratch({
    'testlab.yaml': JSON.stringify({
      ...manifest,
      command: ['bin/adapter'],
      sources: ['Cargo.toml', 'src/*.rs'],
      capabilities: ['producer'],
    }),
    'Cargo.toml': crate('adapter', '0.0.0', `[dependencies]\n${name} = "=1.0.0"`),
    'src/main.rs': `fn main() { print!("{}", ${prints}); }`,
  });
  const installed = await installSubject(
    await resolveSubject(loadSubject(join(directory, 'testlab.yaml')), task),
    task,
  );
  const { stdout } = await execa(installed.launch.program);
  return { ...installed.subject.package, file: installed.packageFile, printed: stdout };
}

describeWith(['cargo', 'cc', 'tar'], 'a Cargo subject', () => {
  beforeEach(() => void vi.stubEnv('TESTLAB_CACHE', scratch()));
  afterEach(() => vi.unstubAllEnvs());

  test('two checkouts with one version number each show their own behaviour, and so does a packed file', async () => {
    const one = await install({ candidate: checkout('"one"') });
    const two = await install({ candidate: checkout('"two"') });
    expect([one, two]).toMatchObject([
      { version: '1.0.0', source: 'candidate', printed: 'one' },
      { version: '1.0.0', source: 'candidate', printed: 'two' },
    ]);
    const candidate = join(scratch({ 'a copy.crate': readFileSync(two.file) }), 'a copy.crate');
    expect(await install({ candidate })).toMatchObject({ sha256: two.sha256, printed: 'two' });
  });

  test("a candidate may be named by its crate's folder, and have a version that the adapter doesn't", async () => {
    const candidate = join(checkout('"next"', '2.0.0-rc.1'), 'client');
    expect(await install({ candidate })).toMatchObject({ version: '2.0.0-rc.1', printed: 'next' });
  });

  test('a registry version is installed exactly, and needs no network the second time', async () => {
    const subject = { name: 'itoa', version: '0.4.8', prints: 'itoa::write(Vec::new(), 123).unwrap()' };
    expect(await install(subject)).toMatchObject({ version: '0.4.8', source: 'registry', printed: '3' });
    vi.stubEnv('CARGO_NET_OFFLINE', 'true');
    vi.stubEnv('CARGO_HOME', scratch());
    expect(await install(subject)).toMatchObject({ printed: '3' });
  });

  test.each([
    ['a range', () => ({ version: '1.0' }), /"1.0" is not an exact version of stand-in/],
    ['no such version', () => ({ name: 'itoa', version: '0.0.99' }), /failed to fetch itoa 0.0.99.*failed to select/s],
    ['a folder of something else', () => ({ candidate: scratch() }), /has no Cargo.toml/],
    ['another workspace', () => ({ name: 'x', candidate: checkout('""') }), /has no crate x, only .*stand-in/],
    ['code that does not build', () => ({ candidate: checkout('7') }), /failed to compile.*mismatched types/s],
    ['a file of text', () => ({ candidate: join(scratch({ a: 'text' }), 'a') }), /`tar` failed to read the crate/],
  ])('%s is named', (_, subject, message) => expect(install(subject())).rejects.toThrow(message));

  test("another package's file is named", async () => {
    const { file } = await install({ candidate: checkout('""') });
    await expect(install({ name: 'x', candidate: file })).rejects.toThrow(
      'is the package stand-in, and the subject is x',
    );
  });

  test('a Cargo that is too old, or missing, is named', async () => {
    const old = scratch({ cargo: '#!/bin/sh\necho "cargo 1.65.0"' });
    chmodSync(join(old, 'cargo'), 0o755);
    vi.stubEnv('PATH', [old, process.env.PATH].join(delimiter));
    await expect(install({})).rejects.toThrow('needs Cargo 1.90.0 or later, and the one on PATH is 1.65.0');
    const bare = scratch();
    symlinkSync(process.execPath, join(bare, 'node'));
    vi.stubEnv('PATH', bare);
    await expect(install({})).rejects.toThrow('needs `cargo` to build a Rust adapter');
  });
});

describeWith(['cargo', 'cc', 'tar', 'java', 'mvn'], 'kafkars', () => {
  // Compiling the client takes minutes.
  test.runIf(RUNS_SLOW_TESTS)('passes the smoke gate, cancels and counts on real Kafka', async () => {
    const run = (...ids) => testlabJson(['run', ...ids, '--subject', 'kafkars'], { cwd: scratch() });
    const smoke = await run();
    expect([smoke.json?.gate, smoke.json?.unsupported], smoke.stderr).toEqual(['pass', []]);
    const own = await run('producer/cancellation.*', 'metrics/*');
    expect([own.json?.status, own.json?.unsupported], own.stderr).toEqual(['passed', []]);
  });
});
