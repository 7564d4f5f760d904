import { describe, expect, test } from 'vitest';
import { CONTRACTS, isContract, VALIDITY } from '../../src/verifier/contracts.ts';
import { once } from '../support/once.ts';
import { contractsOf, outline } from './outline.ts';
import { judge } from './story.ts';
import { TWINS } from './twins/index.ts';

const storiesOf = (twins) =>
  Object.entries(twins).flatMap(([contract, stories]) =>
    [stories].flat().map((tell, index) => [contract, index + 1, tell]),
  );

test('every contract has a bad history and a good twin', () => {
  expect([...new Set(Object.values(TWINS).flatMap(Object.keys))].sort()).toEqual(Object.keys(CONTRACTS).sort());
});

test("only a contract's ID is taken for one", () => {
  expect(['PROD-003', 'PROD-03', 'toString'].map(isContract)).toEqual([true, false, false]);
});

// The snapshots hold the lines that each verdict cites, and its words. Other lines or contracts call for a new REVISION.
describe.each(Object.entries(TWINS))('%s', (_family, twins) => {
  describe.each(storiesOf(twins))('%s, story %i', (contract, _number, tell) => {
    const [bad, good] = [true, false].map((isBad) => once(() => tell(isBad).evidence()));

    test('the bad history breaks this contract and no other', () => {
      const verdict = judge(bad());
      const { status, violations } = verdict;
      expect(contractsOf(verdict), JSON.stringify(violations)).toEqual([contract]);
      expect(status).toBe(contract in VALIDITY ? 'invalid' : 'failed');
      for (const { location } of violations.flatMap(({ citations }) => citations)) {
        expect(location).toMatch(
          /^(history|broker-observation|broker-state-observation|client-request):\d+$|^scenario:step:/,
        );
      }
      expect(outline(verdict)).toMatchSnapshot();
    });

    test('its twin passes, and exercises the contract', () => {
      const verdict = judge(good());
      expect(verdict.violations).toEqual([]);
      expect(verdict.exercised).toContain(contract);
      expect(outline(verdict)).toMatchSnapshot();
    });
  });
});
