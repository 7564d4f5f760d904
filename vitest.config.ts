import { defineConfig } from 'vitest/config';

/** What `npm test` runs end to end: each bundled client, a sample of every family, and the witness on real Kafka. */
const SAMPLE = ['test/e2e/**/families.test.ts', 'test/e2e/{subjects,wire}.test.ts', 'test/e2e/subjects/*.test.ts'];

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
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**'],
          testTimeout: 60_000,
          maxWorkers: 2,
        },
      },
      { test: { name: 'sample', include: SAMPLE, ...END_TO_END } },
      { test: { name: 'long', include: ['test/e2e/**/*.test.ts'], exclude: SAMPLE, ...END_TO_END } },
    ],
  },
});
