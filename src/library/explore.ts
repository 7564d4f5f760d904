import type { z } from 'zod';
import { chooseEnvironment } from '../catalog/environments.ts';
import type { CellSpec } from '../catalog/qualifications.ts';
import { environmentId, withWire } from '../formats/environment.ts';
import type { Bundle } from '../qualification/bundle.ts';
import type { ResolvedSubject } from '../subject/resolve.ts';
import { planAndExecute } from './execute.ts';
import type { ExploreOptions } from './options.ts';

/** Explores as a plain run of one cell. */
export function executeExploration(
  options: z.output<typeof ExploreOptions>,
  subject: ResolvedSubject,
): Promise<Bundle> {
  const { driver, kafka, brokers, security, witness, seed, budget, workload: workloads } = options;
  const [part = 1, parts = 1] = options.part;
  const environment = chooseEnvironment({ driver, kafka, brokers, security });
  const cell: CellSpec = {
    id: environmentId(environment),
    environment,
    witnesses: withWire(witness ? [witness] : []),
    attempts: 1,
    gating: true,
    edition: 1,
    budget: null,
    explore: { seed, budget, part, parts, ...(workloads && { workloads }) },
    scenarios: [],
  };
  return planAndExecute({ id: null, isBundled: false, release: true, requires: [], cells: [cell] }, subject, options);
}
