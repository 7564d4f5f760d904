// Which of a run's violations its page shows, and in what order.
import { groupBy } from '../formats/lists.ts';
import { contractsOf } from './failures.ts';
import type { Contracts } from './page/data.ts';
import { likenessOf, type MarkedViolation, orderViolations } from './violations.ts';

/** A page shows this many new violations of each contract, and as many known ones. */
const MAX_SHOWN = 5;

/** `isRepeat` is set if an earlier violation broke the same rule with the same error. */
export type ChosenViolation = MarkedViolation & { isRepeat?: true };

/** New violations come first, and known ones never take their room. Nor does a repeat take that of a different violation. */
export function chooseViolations(violations: MarkedViolation[]): ChosenViolation[] {
  const groups = groupBy(orderViolations(violations), ({ contract, known }) => `${contract} ${known === undefined}`);
  return [...groups.values()].flatMap((group) => {
    const sorts = [...groupBy(group, likenessOf).values()];
    const repeats = sorts.flatMap((sort) => sort.slice(1)).map((repeat) => ({ ...repeat, isRepeat: true as const }));
    return [...sorts.flatMap((sort) => sort.slice(0, 1)), ...repeats].slice(0, MAX_SHOWN);
  });
}

/** The contracts that have a violation which nothing excuses, and those that have only known ones. */
export function splitContracts({ violations }: { violations: MarkedViolation[] }): Contracts {
  const contracts = contractsOf({ violations: violations.filter(({ known }) => known === undefined) });
  return { contracts, knownContracts: contractsOf({ violations }).filter((each) => !contracts.includes(each)) };
}
