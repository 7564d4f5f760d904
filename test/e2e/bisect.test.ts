import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../support/tools.ts';

describeWith(['git'], 'bisect', () => {
  test.runIf(RUNS_SLOW_TESTS)('finds the commit that broke a client, past one that cannot be packed', async () => {
    const [cwd, downloads] = [scratch({}), scratch({})];
    const { stdout: file } = execaSync('npm', ['pack', '--silent', 'kafkajs@2.2.4'], { cwd: downloads });
    execaSync('tar', ['-xf', join(downloads, file), '--strip-components=1'], { cwd });
    const git = (...args) =>
      execaSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd }).stdout;
    const commit = (path, text, flag = 'w') => {
      writeFileSync(join(cwd, path), text, { flag });
      git('add', '.');
      git('commit', '-m', `Change ${path}`);
      return git('rev-parse', 'HEAD');
    };
    const manifest = JSON.stringify({ name: 'kafkajs', version: '2.2.4', main: 'index.js' });
    const weakAcks = `
const Broker = require('./src/broker');
const { produce } = Broker.prototype;
Broker.prototype.produce = function (request) { return produce.call(this, { ...request, acks: 1 }); };`;
    git('init');
    const commits = [
      commit('package.json', manifest),
      commit('notes.txt', 'one'),
      commit('index.js', weakAcks, 'a'),
      commit('package.json', '{'),
      commit('package.json', manifest),
      commit('notes.txt', 'two'),
    ];
    const flags = ['--candidate', cwd, '--good', commits[0], '--bad', 'HEAD', '--driver', 'model', '--repeat', '1'];
    const { json } = await testlabJson(['bisect', 'producer/round-trip', '--subject', 'kafkajs', ...flags], {
      cwd: downloads,
    });
    expect(json).toMatchObject({
      last_good: commits[1],
      first_bad: commits[2],
      skipped: [commits[3]],
      contracts: ['WIRE-101'],
    });
    expect([git('rev-parse', 'HEAD'), git('status', '--short')]).toEqual([commits[5], '']);
  });
});
