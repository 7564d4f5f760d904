// A test runner for Stryker that loads the tests once. Its runner for vitest loads every module again for each mutant,
// which takes far longer than the few tests that it takes to catch one.
import { fileURLToPath } from 'node:url';
import { declareClassPlugin, PluginKind } from '@stryker-mutator/api/plugin';
import { TestStatus } from '@stryker-mutator/api/test-runner';
import { bundleTests, FOLDERS, instrumentOnly } from './bundle.js';
import { Journal } from './journal.js';
import { attempt } from './suite.js';

/** The rules for admin calls are declared in `program/`, and their bad histories and twins are among the verifier's tests. */
function testFoldersOf(source) {
  return source.includes('/src/program/admin/') ? ['program', 'verifier'] : [/.*\/src\/(\w+)\//.exec(source)[1]];
}

/** Stryker runs the tests in a copy of the project, but loads this file from the original. */
const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

/** A mutant can leave a test waiting for ever. The limit on that is so far over its usual time that a busy machine doesn't reach it. */
const PATIENCE = { least: 5000, factor: 20 };

/** What the instrumented source reads and writes. */
globalThis.__stryker__ ??= {};
const switches = globalThis.__stryker__;

/**
 * A mutant is static if its code runs while the tests load, so that it needs them loaded afresh, which is slow. Only its own
 * folder's tests count for that, as it is run against no others.
 */
async function findStaticMutants() {
  switches.mutantCoverage = undefined;
  for (const folder of FOLDERS) {
    const isTested = (file) =>
      FOLDERS.some((each) => file.includes(`/src/${each}/`)) && testFoldersOf(file).includes(folder);
    (await bundleTests([folder], [instrumentOnly(isTested, PROJECT)]))();
  }
  return switches.mutantCoverage.static;
}

class ResidentRunner {
  /** By test: how long it took, and how many mutants had been tried when it last caught one. */
  times = new Map();
  catches = new Map();
  tried = 0;

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    this.journal = await Journal.open(PROJECT);
  }

  async dryRun() {
    const tests = [];
    for (const test of (await bundleTests())()) {
      switches.currentTestId = test.id;
      const failureMessage = await this.time(test);
      const status = failureMessage ? TestStatus.Failed : TestStatus.Success;
      const { id, name, file: fileName } = test;
      tests.push({ id, name, fileName, status, failureMessage, timeSpentMs: this.times.get(id) });
    }
    switches.currentTestId = undefined;
    const { perTest } = switches.mutantCoverage;
    return { status: 'complete', tests, mutantCoverage: { perTest, static: await findStaticMutants() } };
  }

  async mutantRun(options) {
    return await this.journal.recall(options.activeMutant, () => this.tryMutant(options));
  }

  /** Runs a mutant against the tests of its own folder only. Other tests also run the verifier, but slowly and incidentally. */
  async tryMutant({ activeMutant: { id, fileName }, mutantActivation, testFilter, hitLimit }) {
    if (fileName !== this.fileName) {
      this.load = await bundleTests(testFoldersOf(fileName), [instrumentOnly((file) => file === fileName, PROJECT)]);
      Object.assign(this, { fileName, tests: undefined });
    }
    const isStatic = mutantActivation === 'static';
    if (!isStatic) this.tests ??= this.load();
    Object.assign(switches, { activeMutant: id, hitCount: 0, hitLimit });
    try {
      if (isStatic) return await this.runUntilKilled(this.load(), true);
      const covering = new Set(testFilter);
      return await this.runUntilKilled(
        this.tests.filter((test) => covering.has(test.id)),
        false,
      );
    } catch (error) {
      return { status: 'error', errorMessage: String(error) };
    } finally {
      switches.activeMutant = undefined;
    }
  }

  /**
   * Runs tests until one kills the mutant. Nearby mutants tend to be killed by the same test, so the tests that killed
   * one most recently go first, and then the quickest.
   */
  async runUntilKilled(tests, isStatic) {
    this.tried++;
    const recency = ({ id }) => Math.max(this.catches.get(id) ?? -Infinity, this.tried - 20);
    const cost = ({ id }) => this.times.get(id) ?? 0;
    for (const [index, test] of tests.toSorted((a, b) => recency(b) - recency(a) || cost(a) - cost(b)).entries()) {
      const failureMessage = await this.time(test);
      if (!failureMessage) continue;
      this.catches.set(test.id, this.tried);
      switches.activeMutant = undefined;
      // What a mutant leaves in a module's variables must not be held against the next one.
      if (!isStatic && (await attempt(test))) this.tests = undefined;
      return { status: 'killed', killedBy: [test.id], failureMessage, nrOfTests: index + 1 };
    }
    return { status: 'survived', nrOfTests: tests.length };
  }

  async time(test) {
    const began = performance.now();
    const usual = this.times.get(test.id);
    const failure = await attempt(test, usual && PATIENCE.least + PATIENCE.factor * usual);
    if (!failure) this.times.set(test.id, performance.now() - began);
    return failure;
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, 'resident', ResidentRunner)];
