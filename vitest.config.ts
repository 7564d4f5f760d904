import { defineConfig } from 'vitest/config';

/** What `npm test` runs end to end: each bundled client, a sample of every family, and the witness on real Kafka. */
const SAMPLE = ['test/e2e/**/families.test.ts', 'test/e2e/{subjects,wire}.test.ts', 'test/e2e/subjects/*.test.ts'];

/** These change nothing that outlives a test. They share their modules, which takes a second off each file. */
const PURE = ['test/{explore,formats,kafka,program,report,soak,verifier}/**/*.test.ts'];

const UNIT = { testTimeout: 60_000, maxWorkers: 2 };

const END_TO_END = {
  globalSetup: 'test/support/build.ts',
  // A first run fills the cache. The limit is a backstop: no test measures time.
  testTimeout: 900_000,
  hookTimeout: 900_000,
  maxWorkers: 2,
  sequence: { groupOrder: 1 },
};

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: PURE, isolate: false, ...UNIT } },
      { test: { name: 'isolated', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**', ...PURE], ...UNIT } },
      { test: { name: 'sample', include: SAMPLE, ...END_TO_END } },
      { test: { name: 'long', include: ['test/e2e/**/*.test.ts'], exclude: SAMPLE, ...END_TO_END } },
    ],
  },
});
