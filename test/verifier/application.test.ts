import { expect, test } from 'vitest';
import { contractsOf, outline } from './outline.ts';
import { DEFECTS, simulateApplication } from './simulation/application.ts';
import { judge } from './story.ts';

const seeds = (length) => Array.from({ length }, (_, index) => index + 1);

test('a correct client passes, and exercises every contract that a defect breaks', () => {
  const exercised = new Set();
  for (const seed of seeds(40)) {
    const verdict = judge(simulateApplication(seed).evidence(seed <= 4));
    expect(verdict.violations, `seed ${seed}`).toEqual([]);
    for (const contract of verdict.exercised) exercised.add(contract);
  }
  expect([...exercised]).toEqual(expect.arrayContaining(Object.values(DEFECTS)));
});

test.each(Object.entries(DEFECTS))('a client that %s breaks %s, and nothing else', (defect, contract) => {
  for (const seed of seeds(5)) {
    const verdict = judge(simulateApplication(seed, defect).evidence(false));
    expect(contractsOf(verdict), `seed ${seed}: ${outline(verdict)}`).toEqual([contract]);
  }
});
