import { describe, expect, test } from 'vitest';
import { groupBy } from '../../src/formats/lists.ts';
import { VALIDITY } from '../../src/verifier/contracts.ts';
import { once } from '../support/once.ts';
import { EDGES } from './edges/index.ts';
import { contractsOf } from './outline.ts';
import { judge } from './story.ts';
import { TWINS } from './twins/index.ts';

const withPulses = (evidence, change) => ({
  ...evidence,
  history: evidence.history.map((line) => (line.kind === 'pulse' ? change(line) : line)),
});
const stalled = (pulse) => ({ ...pulse, lag: 5000 });
const unmeasured = ({ seq, at }) => ({ seq, at, source: 'harness', kind: 'usage', memory: 1, threads: 1, files: 1 });

const failing = groupBy(
  [
    ...Object.values(TWINS)
      .flatMap(Object.entries)
      .flatMap(([contract, stories]) => [stories].flat().map((tell) => [contract, () => tell(true)])),
    ...Object.values(EDGES).flatMap(Object.values),
  ].filter(([contract]) => contract !== 'passes' && !(contract in VALIDITY)),
  ([contract]) => contract,
);

// The snapshot says which accusations rest on timing: those are withdrawn, and the others stand.
describe.each([...failing])('%s', (_contract, stories) => {
  const told = once(() => stories.map(([, tell]) => tell().evidence()));

  test('on a machine that stalled, or was not measured, is as it was or else invalid', () => {
    const fates = told().map((evidence) =>
      [stalled, unmeasured].map((change) => {
        const verdict = judge(withPulses(evidence, change));
        expect(verdict.status).not.toBe('passed');
        if (verdict.status === 'invalid') expect(contractsOf(verdict)).toEqual(['HARNESS-001']);
        return verdict.status === 'invalid' ? 'withdrawn' : 'stands';
      }),
    );
    expect(fates.join('; ')).toMatchSnapshot();
  });
});
