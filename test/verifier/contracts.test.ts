import { describe, expect, test } from 'vitest';
import { CONTRACTS, VALIDITY } from '../../src/verifier/contracts.ts';

// Each file in twins/ maps a contract to one or more stories. Given `true` a story goes wrong, in one way only.
const twins = Object.values(import.meta.glob('./twins/*.ts', { eager: true, import: 'default' })).flatMap(
  Object.entries,
);

test('every contract has a bad history and a good twin', () => {
  expect([...new Set(twins.map(([contract]) => contract))].sort()).toEqual(Object.keys(CONTRACTS).sort());
});

describe.each(
  twins.flatMap(([contract, stories]) => [stories].flat().map((tell, index) => [contract, index + 1, tell])),
)('%s, story %i', (contract, _number, tell) => {
  test('the bad history breaks this contract and no other', () => {
    const { status, violations } = tell(true).verdict();
    expect([...new Set(violations.map((violation) => violation.contract))], JSON.stringify(violations)).toEqual([
      contract,
    ]);
    expect(status).toBe(contract in VALIDITY ? 'invalid' : 'failed');
    for (const { location } of violations.flatMap(({ citations }) => citations)) {
      expect(location).toMatch(/^(history|broker-observation|broker-state-observation):\d+$|^scenario:step:/);
    }
  });

  test('its twin passes, and exercises the contract', () => {
    const verdict = tell(false).verdict();
    expect(verdict.violations).toEqual([]);
    expect(verdict.exercised).toContain(contract);
  });
});
