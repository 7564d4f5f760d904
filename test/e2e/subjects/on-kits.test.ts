import { expect, test } from 'vitest';
import { testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';

const run = (...args) => testlabJson(['run', '--subject', ...args], { cwd: scratch() });

for (const [subject, tool, oldest] of [
  ['kafka-python', 'python3', '2.0.2'],
  ['aiokafka', 'python3', '0.12.0'],
  ['sarama', 'go for franz-go', 'v1.45.0'],
  ['kafka-go', 'go for franz-go', 'v0.4.47'],
])
  describeWith([tool, 'java', 'mvn'], subject, () => {
    test('passes the smoke pack on real Kafka, but for its known failures', async () => {
      const { json, stderr } = await run(subject);
      expect(json?.gate, stderr).toBe('pass');
      expect(json.runs.filter(({ status }) => status === 'passed').length).toBeGreaterThan(8);
    });

    test.runIf(RUNS_SLOW_TESTS)(`serves its oldest version, ${oldest}`, async () => {
      const { json, stderr } = await run(`${subject}@${oldest}`, '--kafka', '3.9');
      expect(json?.status, stderr).toBe('passed');
    });
  });

describeWith(['python3'], 'a version that the adapter does not serve', () => {
  test('is named, and gets no verdict', async () => {
    const { json, exitCode, stderr } = await run('kafka-python@1.4.7', '--driver', 'model', 'producer/round-trip');
    expect([exitCode, json?.runs]).toEqual([2, undefined]);
    expect(stderr).toMatch(/>=2\.0\.2.*1\.4\.7|1\.4\.7.*>=2\.0\.2/);
  });
});
