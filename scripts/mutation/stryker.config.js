export default {
  mutate: ['src/{program,verifier,evidence,qualification}/**/*.ts'],
  plugins: ['./scripts/mutation/runner.js'],
  testRunner: 'resident',
  coverageAnalysis: 'perTest',
  incremental: true,
  // Stryker counts a timeout as a kill, so a busy machine must not cause one. Its hit limit ends an endless loop instead.
  timeoutMS: 120_000,
  dryRunTimeoutMinutes: 30,
  thresholds: { high: 90, low: 90, break: 90 },
  reporters: ['progress', 'clear-text', 'html'],
  clearTextReporter: { reportMutants: false, reportTests: false },
  tempDirName: '.mutation/work',
  incrementalFile: '.mutation/results.json',
  htmlReporter: { fileName: '.mutation/report.html' },
  ignorePatterns: ['.mutation', 'testlab-evidence', 'release', 'target'],
  cleanTempDir: 'always',
  // Nothing here checks types, and Stryker would read a tsconfig.json through an API that TypeScript 7 lacks.
  disableTypeChecks: false,
  tsconfigFile: '',
};
