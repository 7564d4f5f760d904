import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, flawedSubject, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith } from '../support/tools.ts';

const SAID = /Leaks and busy loops were not checked, as that needs Linux's \/proc: CLIENT-104, LIFE-103 are unproven/g;

/** Runs the command where `/proc` is empty, as it is absent on macOS. */
function withoutProc(args, cwd) {
  const hide = ['--map-root-user', '--mount', 'sh', '-c', 'mount -t tmpfs none /proc && exec "$@"', 'sh'];
  return execa('unshare', [...hide, process.execPath, BIN, ...args], { cwd, reject: false });
}

describeWith(['mount namespaces'], 'on a machine without /proc', () => {
  test('each form of the result says once that leaks were not checked, and a known leak is not called fixed', async () => {
    const leak = { scenario: 'producer/round-trip', contract: 'LIFE-103', reason: 'It keeps a connection.' };
    const cwd = scratch({
      'testlab.yaml': flawedSubject('none', { known_failures: [leak] }),
      'pack.yaml': '{ schema: 1, scenarios: producer/round-trip }',
      'q.yaml': '{ schema: 1, cells: [{ driver: model, pack: ./pack.yaml, attempts: 2 }] }',
    });
    const qualify = ['qualify', '--qualification', 'q.yaml'];
    const { stdout, stderr, exitCode } = await withoutProc(qualify, cwd);
    expect([exitCode, stdout.match(SAID)?.length], stdout + stderr).toEqual([0, 1]);

    const evidence = join(cwd, /^Evidence: (.*)/m.exec(stdout)[1]);
    expect(readFileSync(join(evidence, 'summary.md'), 'utf8')).toContain('Leaks and busy loops were not checked');
    const { json } = await testlabJson(['verify', evidence]);
    expect(json.runs.map(({ unproven }) => unproven)).toEqual(Array(2).fill(['CLIENT-104', 'LIFE-103']));

    const measured = await testlab(qualify, { cwd });
    expect([measured.stdout.match(SAID), measured.stdout]).toEqual([null, expect.stringContaining('no longer fails')]);
  });

  test('a soak that leaks leaves SOAK-101 unproven', async () => {
    const cwd = scratch({ 'testlab.yaml': flawedSubject('leaks') });
    const { stdout } = await withoutProc(
      ['soak', '--seed', '1', '--driver', 'model', '--operations', '50', '--json'],
      cwd,
    );
    expect(JSON.parse(stdout).runs).toMatchObject([
      { status: 'passed', unproven: ['CLIENT-104', 'LIFE-103', 'SOAK-101'] },
    ]);
  });
});
