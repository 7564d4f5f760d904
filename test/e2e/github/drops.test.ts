import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLIENT_FILES, fakeRun, mergeGroup, moodyCheckout, pullRequest, shown } from '../../support/action.ts';
import { commitAll } from '../../support/checkout.ts';

const read = (file) => readFileSync(join(CLIENT_FILES, 'testlab', file), 'utf8');
const subjectWith = (capabilities) => read('moody.yaml').replace('[producer]', `[${capabilities}]`);
const packOf = (scenarios) => `{ schema: 1, scenarios: [${scenarios}] }`;
const NEEDS_TIMESTAMPS = read('fatal.yaml').replace('value: fatal', 'value: a, timestamp: 1700000000000');

/** The base has a capability, and a folder of scenarios in a pack that another includes. */
const BASE = {
  'testlab.yaml': subjectWith('producer, producer.timestamps'),
  'q.yaml': '{ schema: 1, cells: [{ id: only, driver: model, pack: packs/outer.yaml }] }',
  'packs/outer.yaml': '{ schema: 1, include: ./inner.yaml, scenarios: producer/round-trip }',
  'packs/inner.yaml': packOf('../own/**/*.yaml'),
  'own/stamped.yaml': NEEDS_TIMESTAMPS,
  'own/more/@removed.yaml': `id: removed\n${read('fatal.yaml')}`,
};
const DROPS = [
  '**No longer run (3)**',
  '',
  '- The capability producer.timestamps was dropped',
  '- removed left the plan',
  '- stamped is now unsupported: it needs producer.timestamps',
].join('\n');

/** The pull request's change to a checkout of the base. */
function drop(workspace) {
  writeFileSync(join(workspace, 'testlab.yaml'), subjectWith('producer'));
  rmSync(join(workspace, 'own/more'), { recursive: true });
}

test("a first push shows its drops against the base, whether that is read from Git or from GitHub's API", async () => {
  const workspace = moodyCheckout(BASE);
  const fetched = await commitAll(workspace);
  drop(workspace);
  await commitAll(workspace);
  const unfetched = 'b'.repeat(40);
  const run = await fakeRun(workspace, { qualification: 'q.yaml' }, { trees: { [unfetched]: BASE } });
  const gate = await run.step('cell');
  expect(gate.outputs.gate, gate.log).toBe('pass');

  for (const base of [fetched, unfetched]) {
    Object.assign(run.state, { comments: [], calls: [] });
    const { summary, log } = await run.report(gate, {}, pullRequest({ base }));
    expect(shown(summary), log).toContain(DROPS);
    expect(shown(run.state.comments[0].body)).toContain(DROPS);
    expect(run.state.calls.some((call) => call.includes('/contents/'))).toBe(base === unfetched);
  }

  // A merge queue has no pull request to comment on.
  run.state.comments = [];
  const queued = await run.report(gate, {}, mergeGroup(fetched));
  expect([queued.exitCode, shown(queued.summary), run.state.comments]).toEqual([0, expect.stringContaining(DROPS), []]);

  // A fork's token can't write a comment, and its summary has the list all the same.
  run.state.refuse = (method) => (method === 'GET' ? undefined : [403, { message: 'Resource not accessible' }]);
  run.state.comments = [];
  expect(shown((await run.report(gate, {}, pullRequest({ base: unfetched }))).summary)).toContain(DROPS);
});

test('a base that lacks the manifests has dropped nothing, and one that is unreadable or broken gives a warning', async () => {
  const trees = { empty: { 'README.md': '' }, broken: { 'testlab/one-cell.yaml': 'schema: 1\ncels: []' } };
  const run = await fakeRun(moodyCheckout(), { qualification: 'testlab/one-cell.yaml' }, { trees });
  const gate = await run.step('cell');
  for (const [base, cause] of [
    ['hidden', 'GitHub answered 404'],
    ['broken', 'testlab/one-cell.yaml:2:'],
  ]) {
    const { exitCode, summary } = await run.report(gate, {}, pullRequest({ base }));
    const warning = expect.stringContaining(`could not compare what is run with the base branch: ${cause}`);
    expect([exitCode, shown(summary), shown(run.state.comments[0].body)]).toEqual([0, warning, warning]);
  }
  expect(await run.report(gate, {}, pullRequest({ base: 'empty' }))).toMatchObject({ log: '', summary: '' });
});

test('what an earlier push ran stays listed on later pushes, past one that has no result, and is never fixed', async () => {
  const workspace = moodyCheckout({ 'pack.yaml': packOf('producer/round-trip, ./testlab/fatal.yaml') });
  const run = await fakeRun(workspace, { qualification: 'q.yaml' });
  let pushes = 0;
  async function push(cells, env = {}) {
    writeFileSync(join(workspace, 'q.yaml'), `{ schema: 1, defaults: { driver: model }, cells: [${cells}] }`);
    const { summary } = await run.report(await run.step('cell', {}, env), {}, { GITHUB_RUN_ID: String(++pushes) });
    return { summary: shown(summary), comment: shown(run.state.comments[0].body) };
  }
  const both = '{ id: a, pack: ./pack.yaml }';
  expect((await push(both, { FLAW: 'false-acknowledgement' })).comment).toContain('New failures (2)');

  const demoted = '{ id: a, pack: ./testlab/pack.yaml }, { id: b, pack: ./testlab/fatal-pack.yaml, gating: false }';
  const second = await push(demoted);
  expect((await push('not a cell')).comment).toContain('invalid, gate fail');
  for (const { summary, comment } of [second, await push(demoted)]) {
    const listed = '**No longer run (1)**\n\n- fatal now runs only in a cell that is not gating';
    expect([summary, comment]).toEqual([expect.stringContaining(listed), expect.stringContaining(listed)]);
    expect(comment).toContain('**Fixed (1)**\n\n- producer/round-trip passes');
  }
});
