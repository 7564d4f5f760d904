import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { loadFindings } from '../../../src/qualification/findings.ts';
import { writeHtml } from '../../../src/report/html.ts';
import { knownFailure, STORIES, SUBJECT, sending } from '../../evidence/forge.ts';
import { cell, qualificationOf, qualify } from '../../qualification/bench.ts';
import { launchChromium, openReport } from '../../support/browser.ts';
import { BIN, flawedSubject, testlab, testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith } from '../../support/tools.ts';
import { ERROR, story } from '../../verifier/story.ts';
import { qualifyWithKnownFailures, recorded, sealAlone, writePage, writePageOf } from './evidence.ts';

const SEVENTH = '#run=1/main/y/seventh/1';
const SMALL = { viewport: { width: 800, height: 400 } };

describeWith(['chromium'], 'the HTML report in Chromium', () => {
  let browser;
  let kept;
  let withKnown;

  beforeAll(async () => {
    kept = mkdtempSync(join(tmpdir(), 'testlab-test-'));
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(kept, { recursive: true });
  });

  /** Opens a report once it has given something the focus. The test fails if the page has any trouble. */
  async function open(file, options) {
    const { page, troubles } = await openReport(browser, file, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(troubles).toEqual([]);
    });
    await page.locator('main :focus').waitFor();
    return page;
  }
  async function openKnown(options) {
    if (!withKnown) {
      withKnown = join(kept, 'report.html');
      cpSync((await qualifyWithKnownFailures()).directory, join(kept, 'evidence'), { recursive: true });
      cpSync(await writePage(join(kept, 'evidence')), withKnown);
    }
    return open(withKnown, options);
  }
  const openAlone = async (told, options) => open(await writePage(await sealAlone(told)), options);
  const texts = (page, selector) => page.locator(selector).allInnerTexts();
  const mark = (page, lane, label) => page.locator(`.lane.${lane} [aria-label*='${label}']`);
  const boxOf = (page, lane, label) => mark(page, lane, label).first().locator('i').boundingBox();
  const scrolled = (page) => page.evaluate(() => [scrollY, document.querySelector('.scrolls').scrollLeft]);
  const fitsWindow = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

  describe('new failures', () => {
    test('come first in the summary and the grid, and one that does not gate says so', async () => {
      const page = await openKnown();
      expect(await texts(page, '.card .failures li')).toEqual([
        '✗ new failure y/seventh PROD-003',
        '✗ new failure z/second-contract PROD-003 (known: PROD-002)',
        '? invalid c/invalid HARNESS-001',
        '(✗) new failure, not gating b/optional PROD-003',
        '! known failure a/known PROD-003',
      ]);
      expect((await texts(page, '.grid td')).slice(0, 6)).toEqual([
        '✗ new failure: PROD-003',
        '✗ new failure: PROD-003',
        '? invalid: HARNESS-001',
        '(✗) new failure, not gating: PROD-003',
        '! known failure: PROD-003',
        '✓ passed',
      ]);
      await page.getByRole('link', { name: 'b/optional' }).click();
      await page.locator('h1:focus', { hasText: 'not gating' }).waitFor();
      expect(await page.locator('main').innerText()).toContain('leaves the gate open, because its cell is not gating');
    });

    test('are shown before six known violations of their contract, and stand apart from them everywhere', async () => {
      const page = await openKnown({ hash: SEVENTH });
      expect(await texts(page, '.violation')).toEqual([
        expect.stringMatching(/^✗ new PROD-003.*send "g".*At step 8/s),
        expect.stringMatching(/^! known PROD-003.*send "a".*4 more like this.*leaves out 1 more/s),
      ]);
      expect(await texts(page, '.steps strong')).toEqual([...Array(6).fill(' ◄ known: PROD-003'), ' ◄ PROD-003']);
      expect(await texts(page, '.mark.cited:not(.excused)')).toEqual(['► "g" acknowledged']);
    });

    test('are not all that closes a gate, and a known failure that is gone is named before those that remain', async () => {
      const known_failures = [knownFailure(), knownFailure({ contract: ['PROD-002'] })];
      const subject = { ...SUBJECT, known_failures };
      const { directory } = await qualify(qualificationOf(cell('a'), cell('b')), { ends: 'failed', subject });
      expect(await (await open(await writePage(directory))).locator('.card').innerText()).toMatch(
        /gate fail.*closes the gate: PROD-002 in one no longer fails.*known failure one PROD-003/s,
      );
    });

    test('get their pages before known failures can use up the room', async () => {
      await openKnown();
      const source = await loadFindings(join(kept, 'evidence'));
      const read = [];
      await writeHtml([source], { script: '', style: '' }, async (_, __, { scenario }) => read.push(scenario));
      expect(read.slice(0, 5)).toEqual(['y/seventh', 'z/second-contract', 'c/invalid', 'b/optional', 'a/known']);
    });
  });

  test("an exploration lists its new finding first, and its map leads to each square's worst case, on a phone too", async () => {
    await openKnown();
    const source = await loadFindings(join(kept, 'evidence'));
    const main = source.verdict.cells.find(({ id }) => id === 'main');
    const cases = {
      'a/known': 'explore/produce.Produce.loss.drop_reply.once',
      'y/seventh': 'explore/produce.Produce.loss.drop_request.once',
      'm/passes-10': 'explore/produce.Metadata.cut.partial_frame.once',
    };
    const runs = main.runs.flatMap((run) => (cases[run.scenario] ? { ...run, scenario: cases[run.scenario] } : []));
    const findings = ['a/known', 'y/seventh'].map((id) => ({
      bug: id,
      title: id,
      contract: 'PROD-003',
      cause: [],
      other_causes: [],
      file: 'f.yaml',
      failed: 1,
      of: 1,
      cases: [cases[id]],
      known: id === 'a/known',
    }));
    const map = [
      { request: 'Metadata', fault: 'cut', tried: 1, failed: 0, left: 3 },
      { request: 'Produce', fault: 'loss', tried: 2, failed: 2, left: 0 },
      ...['delay', 'refusal', 'retriable'].map((fault) => ({
        request: 'InitProducerId',
        fault,
        tried: 0,
        failed: 0,
        left: 640,
      })),
    ];
    const explored = { tried: 3, unfired: 0, invalid: 0, remaining: 3, map, findings };
    const file = await writePageOf([
      { ...source, verdict: { ...source.verdict, cells: [{ ...main, runs, explored }] } },
    ]);
    const page = await open(file, { viewport: { width: 360, height: 700 } });
    expect(await texts(page, '.findings :is(.badge, a)')).toEqual([
      '✗ new failure',
      'y/seventh',
      '! known failure',
      'a/known',
    ]);
    expect(await texts(page, '.explored a')).toEqual(['1 of 4', '2 of 2\n✗ 2 failed']);
    expect((await page.locator('.explored').boundingBox()).width).toBeLessThan(360);
    await page.locator('.explored .failed a').click();
    await page.locator('h1:focus', { hasText: cases['y/seventh'] }).waitFor();
  });

  describe('the keyboard', () => {
    test('reaches the grid after a search has taken away the square that it was on', async () => {
      const page = await openKnown();
      await page.locator('.grid a').first().focus();
      await page.keyboard.press('ArrowDown');
      for (const [search, rows] of [
        ['seventh', 1],
        ['passes', 12],
        ['', 17],
      ]) {
        await page.getByRole('searchbox').fill(search);
        await page.getByText(`${rows} of 17 scenarios`).waitFor();
        await page.getByLabel('Columns').focus();
        await page.keyboard.press('Tab');
        expect(await page.locator('.grid a:focus, .grid a[tabindex="0"]').count()).toBe(1);
        expect(await page.locator('.grid a:focus').count()).toBe(1);
      }
    });

    test('copies a command that reproduces the run, wherever in the project the evidence has been put', async () => {
      const cwd = scratch({ 'testlab.yaml': flawedSubject('echoes') });
      const { json } = await testlabJson(['run', 'producer/round-trip', '--driver', 'model'], { cwd });
      await testlab(['report', '--out', 'r.html'], { cwd, reject: true });
      cpSync(json.evidence, join(cwd, 'down loads/it'), { recursive: true });
      // What is left in its old place is a run of the same name from another time, whose script must not be taken.
      const [{ evidence }] = json.runs;
      cpSync(await sealAlone(STORIES.passed()), evidence, { recursive: true });

      const page = await open(join(cwd, 'r.html'), { permissions: ['clipboard-read', 'clipboard-write'] });
      for (let presses = 0; (await page.locator('.reproduce button:focus').count()) === 0; presses++) {
        expect(presses).toBeLessThan(20);
        await page.keyboard.press('Tab');
      }
      await page.keyboard.press('Enter');
      await page.getByText('Copied.').waitFor();
      const command = await page.evaluate(() => navigator.clipboard.readText());
      const again = await execa('sh', ['-c', `${command} --json`], { cwd, env: { TESTLAB: BIN }, reject: false });
      expect(JSON.parse(again.stdout).runs).toMatchObject([{ scenario: 'producer/round-trip', status: json.status }]);
    });
  });

  describe('a report of one run', () => {
    test('has the gate and the warning about the model broker', async () => {
      const { directory } = await qualify(qualificationOf(cell('a')), { ends: 'failed' });
      for (const [path, heading] of [
        [directory, '✗ new failure one'],
        [join(directory, 'cells/a/0001-one'), '✗ failed one'],
      ]) {
        const page = await open(await writePage(path));
        expect(await texts(page, 'h1, .warning, .gate .badge')).toEqual([
          heading,
          expect.stringContaining('supports no claim about Kafka'),
          '✗ gate fail',
        ]);
      }
    });

    test('leads with an error that came before the violation, and with the stack trace of a hang', async () => {
      const told = story({ capabilities: ['producer'] })
        .producer()
        .call('producer.flush', { on: 'p' }, { error: { ...ERROR, code: 6 }, expect: { may_fail: 'any' } })
        .call('close', { on: 'p' }, { silent: true })
        .hang()
        .end({ early: true })
        .evidence();
      const stderr = `Error: the lock is gone\n    at close (client.js:1:1)\n${'noise\n'.repeat(50)}`;
      const page = await open(await writePage(await sealAlone(told, { 'adapter.stderr.txt': stderr })));
      expect(await page.locator('.clues').innerText()).toMatch(/code 6 \(NOT_LEADER_OR_FOLLOWER\).*the lock is gone/s);
      expect(await mark(page, 'client', 'failed').innerText()).toContain('6 (NOT_LEADER_OR_FOLLOWER)');
    });
  });

  describe('a link to a line', () => {
    test('works again, and unfolds its file', async () => {
      const page = await openKnown({ hash: SEVENTH, ...SMALL });
      const link = page
        .locator('.violation')
        .first()
        .getByRole('link', { name: /^history/ });
      const line = page.locator('[aria-current=true]');
      for (const leave of [() => {}, () => page.getByText('history.jsonl').click(), () => {}]) {
        await leave();
        await link.click();
        await line.locator('a:focus').waitFor();
        const { y } = await line.boundingBox();
        expect([y > 0 && y < 400, await line.innerText()]).toEqual([true, expect.stringContaining('"operation":"g"')]);
      }
    });

    test('says where a line is that was left out, and the counts say how many are', async () => {
      const tale = sending();
      for (let count = 0; count < 2000; count++) tale.add('harness', 'usage', { memory: 1, threads: 1, files: 1 });
      for (let count = 0; count < 1500; count++) tale.event('accepted', { operation: 'a' });
      const directory = await sealAlone(tale.evidence());
      const all = readFileSync(join(directory, 'history.jsonl'), 'utf8').trim().split('\n').length;
      const file = await writePage(directory);
      const page = await open(file, { hash: '#line=history:1500' });
      expect(await page.locator('main :focus').innerText()).toBe(
        'history:1500 is left out of this report. It is line 1501 of history.jsonl.',
      );
      const shown = await page.locator('.lines a', { hasText: /^history/ }).count();
      expect(await page.locator('summary', { hasText: 'history.jsonl' }).innerText()).toBe(
        `history.jsonl (${shown} of ${all} lines, ${all - shown} left out)`,
      );
      const past = await open(file, { hash: `#line=history:${all}` });
      expect(await past.locator('main :focus').innerText()).toBe(`This run has no line history:${all}.`);
    });
  });

  describe('the place', () => {
    test.each([
      ['Back', (page) => page.goBack()],
      ['the link to all scenarios', (page) => page.getByText('All scenarios').click()],
    ])('in the grid is kept by %s', async (_name, goBack) => {
      const page = await openKnown(SMALL);
      const square = page.locator('.grid a').last();
      await square.focus();
      const before = await scrolled(page);
      await page.keyboard.press('Enter');
      await page.locator('h1:focus', { hasText: 'm/passes-21' }).waitFor();
      await goBack(page);
      await page.locator('tr:last-child a:focus').waitFor();
      expect([await scrolled(page), before[0] > 0]).toEqual([before, true]);
    });

    test('on the timeline is kept by zooming, and by Back from a line', async () => {
      const page = await openKnown({ hash: SEVENTH, ...SMALL });
      const target = mark(page, 'client', '"f" acknowledged');
      await target.focus();
      const { x } = await target.boundingBox();
      for (const [button, zoom] of [
        ['Zoom in', 2],
        ['Zoom in', 4],
        ['Zoom in', 8],
        ['Zoom out', 4],
      ]) {
        await page.getByRole('button', { name: button }).click();
        await page.waitForURL(new RegExp(`zoom=${zoom}`));
        expect(Math.abs((await target.boundingBox()).x - x)).toBeLessThan(3);
      }
      await target.focus();
      const before = await scrolled(page);
      await page.keyboard.press('Enter');
      await page.locator('[aria-current=true] a:focus').waitFor();
      await page.goBack();
      await target.and(page.locator(':focus')).waitFor();
      expect([await scrolled(page), Math.min(...before) > 0]).toEqual([before, true]);
    });
  });

  describe('the timeline', () => {
    test('puts each of two adjacent markers at the end of its own transaction', async () => {
      const page = await openAlone(recorded('kafkajs/consumer/interleaved-transactions.classic.reversed.both-abort'));
      for (const [marker, step] of [
        ['@5 abort marker', 'step 4'],
        ['@6 abort marker', 'step 5'],
      ]) {
        const [{ x }, end] = [await boxOf(page, 'broker', marker), await boxOf(page, 'commands', step)];
        expect(x >= end.x && x <= end.x + end.width, marker).toBe(true);
      }
    });

    test('gives a marker that no call asked for the span between its neighbours in the log', async () => {
      const page = await openAlone(recorded('java/transaction/fencing.commits'));
      const [marker, takeover] = [
        await boxOf(page, 'broker', 'abort marker'),
        await boxOf(page, 'commands', 'open new'),
      ];
      const next = await boxOf(page, 'broker', '"rightful"');
      expect(marker.x).toBeLessThan(takeover.x);
      expect(marker.x + marker.width).toBeCloseTo(next.x + next.width, 0);
    });

    test("marks the requests that a fault hit, with the error's code", async () => {
      const page = await openAlone(recorded('java/adversary/produce-error-after-append.timed-out'));
      expect(await texts(page, '.faults .mark')).toEqual(['error 7 (REQUEST_TIMED_OUT) for Produce']);
      expect(await texts(page, '.mark.hit')).toEqual([
        '↯ Produce v13, hit by f: error 7 (REQUEST_TIMED_OUT)',
        expect.stringMatching(/^↯/),
      ]);
    });

    test('keeps the label of an error that a broker gave, in a crowded lane', async () => {
      const tale = sending().store('a');
      for (let count = 0; count < 100; count++) tale.served('p', 'Metadata', count === 50 ? { errors: [5] } : {});
      const page = await openAlone(tale.evidence());
      expect((await texts(page, '.requests .mark')).filter(Boolean)).toEqual([
        'error 5 (LEADER_NOT_AVAILABLE) for p Metadata to broker 1',
      ]);
    });

    test("has the election, and the broker's return", async () => {
      const told = recorded('java/failover/producer-leader.kill');
      const page = await openAlone(told);
      expect(await texts(page, '.faults .mark, .cluster .mark')).toEqual([
        'broker 2 is killed',
        'broker 2 is the leader',
        'election',
        'broker 3 is elected leader',
        'broker 2 starts again',
        'broker 2 is in sync again',
      ]);
      const steps = told.scenario.steps.map((step) =>
        step.action === 'broker.stop' ? { ...step, args: { ...step.args, how: 'pause' } } : step,
      );
      const paused = await openAlone({ ...told, scenario: { ...told.scenario, steps } });
      expect(await texts(paused, '.cluster .mark')).toContain('broker 2 resumes');
    });

    test("comes after the scenario's steps, which are open and say what each does", async () => {
      const page = await openAlone(recorded('java/failover/producer-leader.kill'));
      expect(await texts(page, 'main h2')).toEqual(['Steps', 'Timeline', 'Evidence']);
      expect((await texts(page, '.steps li'))[2]).toMatch(/broker\.stop .*role: leader.*how: kill/);
    });

    test('comes after steps that say so if the run ended before them', async () => {
      const told = recorded('java/failover/producer-leader.kill');
      const { steps } = told.scenario;
      const rest = { action: 'rest', args: { for: 1000 }, expect: {} };
      const page = await openAlone({ ...told, scenario: { ...told.scenario, steps: [...steps, rest] } });
      const isLeftOut = (await texts(page, '.steps li')).map((text) => text.includes('not done: the run had ended'));
      expect(isLeftOut).toEqual([...steps.map(() => false), true]);
    });
  });

  test('two runs of one version have different titles, side by side and on their own pages', async () => {
    const run = async (ends) => (await qualify(qualificationOf(cell('a')), { ends })).directory;
    const page = await open(await writePage(await run('passed'), await run('failed')));
    const names = await texts(page, '.card h2');
    expect(names).toEqual([1, 2].map((number) => expect.stringMatching(`^mine #${number}, evidence [\\da-f]{8}$`)));
    expect(await texts(page, 'thead th')).toEqual(['Scenario', ...names]);
    await page.locator('.grid a').last().click();
    await page.locator('h1:focus', { hasText: 'new failure' }).waitFor();
    expect(await page.title()).toBe(`one: new failure, ${names[1]}`);
  });

  test.each(['', '#columns=cells', SEVENTH, `${SEVENTH}&line=history:8`])('%j fits a phone', async (hash) => {
    expect(await fitsWindow(await openKnown({ hash, viewport: { width: 360, height: 700 } }))).toBe(true);
  });
});
