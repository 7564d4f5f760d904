import { describe, expect, test } from 'vitest';
import { offsetKey } from '../../src/formats/values.ts';
import { once } from '../support/once.ts';
import { EDGES } from './edges/index.ts';
import { contractsOf, outline } from './outline.ts';
import { judge } from './story.ts';

/** With its timestamp, a delivery is the same as the log's record, and the verifier keeps only that one to save memory. */
function withTimestamps(evidence) {
  const stamp = (record) => {
    const stored = evidence.observations.find((each) => offsetKey(each) === offsetKey(record));
    return { ...record, timestamp: record.timestamp ?? stored?.timestamp };
  };
  const history = evidence.history.map((entry) =>
    entry.event?.event === 'records'
      ? { ...entry, event: { ...entry.event, records: entry.event.records.map(stamp) } }
      : entry,
  );
  return { ...evidence, history };
}

describe.each(Object.entries(EDGES))('%s', (_family, edges) => {
  const rows = Object.entries(edges).map(([name, [contracts, tell]]) => [
    name,
    contracts,
    once(() => tell().evidence()),
  ]);

  test.each(rows)('%s', (_name, contracts, evidence) => {
    const verdict = judge(evidence());
    expect(contractsOf(verdict).join(' ') || 'passes', outline(verdict)).toBe(contracts);
    expect(outline(verdict)).toMatchSnapshot();
  });

  test("gives the same verdicts when deliveries share the log's records", () => {
    const changed = rows.filter(
      ([, contracts, evidence]) =>
        evidence().history.some(({ event }) => event?.event === 'records') &&
        (contractsOf(judge(withTimestamps(evidence()))).join(' ') || 'passes') !== contracts,
    );
    expect(changed.map(([name]) => name)).toEqual([]);
  });
});
