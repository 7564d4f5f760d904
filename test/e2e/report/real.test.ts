import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadFindings, readPage } from '../../../src/qualification/findings.ts';
import { writeHtml } from '../../../src/report/html.ts';
import { launchChromium, openReport } from '../../support/browser.ts';
import { testlab, testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith } from '../../support/tools.ts';

const LOST = 'producer/overlapping-sends.idempotent';
const HEADERS = 'consumer/headers.classic.repeated';
const FAULTY = 'adversary/produce-lost.disconnect_after_request';
const SCENARIOS = [LOST, HEADERS, FAULTY, 'producer/headers.null', 'producer/headers.repeated', 'producer/round-trip'];
const FORMATS = ['html', 'markdown', 'junit', 'packet'];

describeWith(['java', 'mvn', 'chromium'], 'the evidence of two versions of kafkajs', () => {
  let cwd;
  let old;
  let recent;
  let browser;
  const open = (options) => openReport(browser, join(cwd, 'both.html'), options);
  const linkTo = (scenario, source = 1) => `#run=${source}/native-4.3.1-1b-plaintext/${scenario}/1`;

  beforeAll(async () => {
    cwd = mkdtempSync(join(tmpdir(), 'testlab-test-'));
    const run = async (version) =>
      (await testlabJson(['run', ...SCENARIOS, '--subject', `kafkajs@${version}`, '--evidence', version], { cwd }))
        .json;
    [old, recent] = [await run('1.16.0'), await run('2.2.4')];
    await testlab(['report', '1.16.0', '2.2.4', '--out', 'both.html'], { cwd, reject: true });
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(cwd, { recursive: true });
  });

  test('compare names what was fixed, and the other way round what broke and what was lost', async () => {
    const names = (changes) => changes.map(({ scenario }) => scenario);
    const forwards = await testlabJson(['compare', old.evidence, recent.evidence]);
    expect([forwards.exitCode, names(forwards.json.fixed), names(forwards.json.still_failing)]).toEqual([
      0,
      [HEADERS, LOST],
      ['producer/headers.null'],
    ]);
    const backwards = await testlab(['compare', recent.evidence, old.evidence]);
    expect(backwards.exitCode).toBe(1);
    expect(backwards.stdout).toMatch(
      /Newly failing \(2\)\n {2}consumer\/headers.classic.repeated +passed → CONS-012\n/,
    );
    expect(backwards.stdout).toMatch(/No longer supported \(1\)\n {2}producer\/headers.repeated +passed → needs /);
  });

  test.each(FORMATS)('a copy of the evidence gives the same %s, byte for byte, and damage none', async (format) => {
    const elsewhere = scratch();
    cpSync(old.evidence, join(elsewhere, 'copy é'), { recursive: true });
    const first = await testlab(['report', old.evidence, '--format', format]);
    const env = { TZ: 'Asia/Tokyo', LANG: 'tr_TR.UTF-8' };
    const second = await testlab(['report', 'copy é', '--format', format], { cwd: elsewhere, env });
    expect([first.exitCode, first.stdout]).toEqual([0, expect.stringContaining('PROD-003')]);
    expect(second.stdout === first.stdout).toBe(true);

    appendFileSync(join(elsewhere, 'copy é/summary.md'), ' ');
    const refused = await testlab(['report', 'copy é', '--format', format], { cwd: elsewhere });
    expect([refused.exitCode, refused.stdout, refused.stderr]).toEqual([
      3,
      '',
      expect.stringMatching(/summary.md was altered/),
    ]);
  });

  test('JUnit counts as the verdict does, and the packet has the lines that are cited', async () => {
    const xml = (await testlab(['report', old.evidence, '--format', 'junit'])).stdout;
    const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml);
    expect(testsuites).toMatchObject({ tests: '6', failures: '3', errors: '0', skipped: '1' });

    const packet = JSON.parse((await testlab(['report', old.evidence, '--format', 'packet'])).stdout);
    expect(packet).toMatchObject({
      status: 'failed',
      evidence: [{ digest: old.digest, metrics: { 'runs.failed': 3 } }],
    });
    const { path, violations } = packet.evidence[0].failures.find(({ scenario }) => scenario === LOST);
    const [{ location, excerpt }] = violations[0].citations;
    const history = readFileSync(join(old.evidence, path, 'history.jsonl'), 'utf8').split('\n');
    expect(JSON.parse(excerpt)).toEqual(JSON.parse(history[location.split(':')[1]]));
  });

  test('a report is never written into its evidence', async () => {
    const { exitCode, stderr } = await testlab(['report', old.evidence, '--out', join(old.evidence, 'r.html')]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('would break its seal')]);
  });

  describe('in Chromium', () => {
    test('the grid has a column for each client, and its filters are in the address', async () => {
      const { page, troubles } = await open();
      expect(await page.locator('thead th').allInnerTexts()).toEqual(['Scenario', 'kafkajs 1.16.0', 'kafkajs 2.2.4']);
      expect(await page.locator('tr', { hasText: LOST }).locator('td').allInnerTexts()).toEqual([
        '✗ new failure: PROD-003',
        '✓ passed',
      ]);
      await page.getByLabel('Outcome').selectOption('trouble');
      await page.getByRole('searchbox').fill('cons-012');
      await page.getByText('1 of 6 scenarios').waitFor();

      const linked = await open({ hash: new URL(page.url()).hash });
      expect(await linked.page.locator('tbody th').allInnerTexts()).toEqual([expect.stringContaining(HEADERS)]);
      expect([troubles, linked.troubles]).toEqual([[], []]);
    });

    test('the keyboard alone gets from the grid to a violation, and on to its line of evidence', async () => {
      const { page } = await open({ hash: '#family=producer' });
      const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
      const tabTo = async (pattern) => {
        for (let presses = 0; !pattern.test(await focused()); presses++) {
          expect(presses).toBeLessThan(30);
          await page.keyboard.press('Tab');
        }
      };
      await tabTo(/^new failure: CLIENT-001$/);
      for (const key of ['ArrowRight', 'ArrowDown', 'ArrowLeft']) await page.keyboard.press(key);
      expect(await focused()).toMatch(/^new failure: PROD-003/);
      await page.keyboard.press('Enter');
      await page.locator('h1:focus', { hasText: LOST }).waitFor();
      await tabTo(/^history:\d+$/);
      await page.keyboard.press('Enter');
      await page.locator('[aria-current=true] a:focus').waitFor();
      expect(await page.locator('[aria-current=true] pre').innerText()).toContain('"terminal":"acknowledged"');
    });

    test("a violation has the client's claim beside the broker's fact, and the bytes that differ", async () => {
      const { page } = await open({ hash: linkTo(HEADERS) });
      const sides = page.locator('.violation .sides').first().locator('> div');
      expect(await sides.locator('h3').allInnerTexts()).toEqual(['The client said', 'The broker holds']);
      const [client, broker] = [await sides.nth(0).boundingBox(), await sides.nth(1).boundingBox()];
      expect([client.y, client.x < broker.x]).toEqual([broker.y, true]);
      expect(await page.locator('.difference').first().locator('mark').allInnerTexts()).toEqual(['62', 'b', '61', 'a']);
    });

    test("a fault's window, the request that it hit and the stored record stand on one axis", async () => {
      const { page, troubles } = await open({ hash: linkTo(FAULTY, 2) });
      const box = (lane, label) => page.locator(`.lane.${lane} [aria-label*='${label}'] i`).boundingBox();
      const fault = await box('faults', 'disconnect_after_request');
      for (const { x } of [await box('wire', 'hit by f'), await box('commands', ': hit'), await box('broker', '"hit"')])
        expect(x >= fault.x && x <= fault.x + fault.width).toBe(true);
      expect((await box('commands', ': before')).x).toBeLessThan(fault.x);
      expect(troubles).toEqual([]);
    });

    test.each(['', linkTo(LOST)])('%j follows the dark theme, and fits a phone', async (hash) => {
      const { page } = await open({ hash, colorScheme: 'dark', viewport: { width: 360, height: 700 } });
      const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
      expect(await brightness()).toBeLessThan(50);
      await page.getByRole('button', { name: 'Light theme' }).click();
      expect(await brightness()).toBeGreaterThan(200);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    });

    test("the report of one run's directory opens on that run", async () => {
      const file = join(scratch(), 'run.html');
      await testlab(['report', old.runs.find(({ scenario }) => scenario === LOST).evidence, '--out', file]);
      const { page } = await openReport(browser, file);
      expect(await page.locator('h1').innerText()).toBe(`✗ failed ${LOST}`);
    });

    test('20 cells of 250 runs stay under 10 MB, and the failures keep their pages', async () => {
      const source = await loadFindings(old.evidence);
      const [cell] = source.verdict.cells;
      const pages = new Map(
        await Promise.all(cell.runs.map(async (run) => [run.evidence, await readPage(source, cell, run)])),
      );
      const [passed, failed] = ['passed', 'failed'].map((status) => cell.runs.find((run) => run.status === status));
      const cells = Array.from({ length: 20 }, (_, column) => ({
        ...cell,
        id: `cell-${column}`,
        runs: Array.from({ length: 250 }, (_, row) => ({ ...(row === 249 ? failed : passed), scenario: `f/s${row}` })),
      }));
      // Copies of one page would pack into next to nothing, so each gets what a real one of its size has of its own.
      const noise = () => Buffer.from(crypto.getRandomValues(new Uint8Array(2000))).toString('base64');
      const [script, style] = ['main.txt', 'style.css'].map((name) =>
        readFileSync(`dist/report/assets/${name}`, 'utf8'),
      );
      const large = { ...source, verdict: { ...source.verdict, cells } };
      const file = join(scratch(), 'release.html');
      writeFileSync(
        file,
        await writeHtml([large], { script, style }, async (_, __, run) => ({
          ...pages.get(run.evidence),
          log: [noise()],
        })),
      );
      expect(statSync(file).size).toBeGreaterThan(7e6);
      expect(statSync(file).size).toBeLessThan(10e6);

      const { page, troubles } = await openReport(browser, file);
      expect(await page.locator('tbody a').count()).toBe(5000);
      await page.getByLabel('Outcome').selectOption('failed');
      await page.getByText('1 of 251 scenarios').waitFor();
      await page.locator('tbody a').last().click();
      await page.locator('.violation').first().waitFor();
      await page.evaluate(() => Object.assign(location, { hash: 'run=1/cell-19/f/s248/1' }) && undefined);
      await page.getByText('had no room for its timeline').waitFor();
      expect(troubles).toEqual([]);
    });
  });
});
