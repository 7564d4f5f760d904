import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/system/paths.ts';
import { commitAll, copyCheckout } from '../support/checkout.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../support/tools.ts';

const MAX_INSTALLED_BYTES = 25_000_000;

describeWith(['npm', 'git', 'du'], 'Testlab, installed into another project', () => {
  /** Installs with every compiler replaced by a program that fails, then runs a scenario and verifies its evidence. */
  async function expectUsable(source) {
    const cwd = scratch({ 'package.json': '{ "private": true }' });
    const env = { CC: 'false', CXX: 'false', MAKE: 'false' };
    await execa('npm', ['install', '--save-dev', '--prefer-offline', '--no-audit', '--no-fund', source], { cwd, env });
    expect(globSync(['**/binding.gyp', '**/*.node'], { cwd })).toEqual([]);
    // This counts whole blocks of the disk, as a user's `du` does.
    const kibibytes = Number.parseInt((await execa('du', ['-sk', 'node_modules'], { cwd })).stdout, 10);
    expect(kibibytes * 1024).toBeLessThan(MAX_INSTALLED_BYTES);
    await execa('node', ['--input-type=module', '-e', "import 'testlab'; import 'testlab/adapter';"], { cwd });

    // These are started by their paths, and the run below needs none of them.
    const byPath = ['faults/proxy/main.js', 'faults/adversary/main.js', 'witness/librdkafka/reader.js'];
    expect(byPath.filter((file) => !existsSync(join(cwd, 'node_modules/testlab/dist/environment', file)))).toEqual([]);

    const testlab = async (...args) =>
      JSON.parse((await execa('npx', ['--no', 'testlab', ...args, '--json'], { cwd })).stdout);
    const result = await testlab('run', 'producer/round-trip', '--driver', 'model');
    expect(result).toMatchObject({ gate: 'pass', runs: [{ scenario: 'producer/round-trip', status: 'passed' }] });
    expect(await testlab('verify', result.evidence)).toMatchObject({ status: 'passed' });
    await execa('npx', ['--no', 'testlab', 'report', result.evidence, '--out', 'report.html'], { cwd });

    // What is read at run time must all have been packed, lock files and dotfiles too.
    const data = (root) =>
      globSync('{adapters,kits,manifests,scenarios,schemas}/**', {
        cwd: root,
        dot: true,
        ignore: '**/node_modules/**',
      });
    const { stdout } = await execa('git', ['ls-files', '--', ...data(packageRoot)], { cwd: packageRoot });
    expect(data(join(cwd, 'node_modules/testlab'))).toEqual(expect.arrayContaining(stdout.split('\n')));
    return cwd;
  }

  /** The project's own compiler and test runner are this checkout's, which saves installing them. */
  async function expectLibrary(cwd) {
    mkdirSync(join(cwd, 'node_modules/@types'), { recursive: true });
    for (const name of ['vitest', '@types/node'].filter((each) => !existsSync(join(cwd, 'node_modules', each))))
      symlinkSync(join(packageRoot, 'node_modules', name), join(cwd, 'node_modules', name));
    cpSync('test/fixtures/library/client.example.ts', join(cwd, 'client.test.mts'));
    const tool = (name, ...args) => execa(join(packageRoot, 'node_modules/.bin', name), args, { cwd });
    await tool(
      'tsc',
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      '--types',
      'node',
      'client.test.mts',
    );
    const { stdout } = await tool('vitest', 'run', '--reporter=json');
    expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 2, success: true });
  }

  test("runs from the file that npm pack makes, and from the project's own tests", async () => {
    const directory = scratch();
    // Packing builds, so it is done in a copy: other tests are running from this checkout's build.
    await copyCheckout(directory);
    symlinkSync(join(packageRoot, 'node_modules'), join(directory, 'node_modules'));
    await execa('npm', ['pack'], { cwd: directory });
    await expectLibrary(await expectUsable(globSync('*.tgz', { cwd: directory, absolute: true })[0]));
  });

  test.runIf(RUNS_SLOW_TESTS)('runs from a git URL', async () => {
    const repository = scratch();
    await copyCheckout(repository);
    await commitAll(repository);
    await expectUsable(`git+file://${repository}`);
  });

  // An install from git builds Testlab under the user's settings, and with `legacy-peer-deps` npm leaves peers out.
  test('needs no package that is there only as a peer of another', () => {
    const { packages } = JSON.parse(readFileSync(join(packageRoot, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].peer)).toEqual([]);
  });

  test('has no dependency with an install script, but for the check that esbuild makes of its prebuilt binary', () => {
    const { packages } = JSON.parse(readFileSync(join(packageRoot, 'package-lock.json'), 'utf8'));
    // fsevents, for macOS only, is marked as having one, and ships prebuilt.
    const scripted = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
    expect(scripted.filter((path) => !/\/(esbuild|fsevents)$/.test(path))).toEqual([]);
  });
});
