import { placeSteps, type Scenario, type Step } from '../scenario.ts';
import { type FaultFamily, familyOf } from './index.ts';

/** The kinds of fault that a scenario has. */
export function faultFamiliesOf({ steps }: Scenario): Set<FaultFamily> {
  return new Set(placeSteps(steps).flatMap(({ step }) => familyOf(step.action) ?? []));
}

/** The clients that these kinds of fault are aimed at. Each reaches the brokers by a route of its own. */
export function routedClients({ steps }: Scenario, families: FaultFamily[] = ['network', 'adversary']): string[] {
  const aimed = placeSteps(steps).filter(({ step }) => families.some((family) => family === familyOf(step.action)));
  return [...new Set(aimed.flatMap(({ step: { args } }) => ('client' in args ? args.client : [])))];
}

/** The most routes that one scenario can use. */
export const ROUTES = 6;

/** Whether a scenario needs three brokers to itself. */
export function runsAlone(scenario: Scenario): boolean {
  return faultFamiliesOf(scenario).has('failover') || changesCluster(scenario);
}

/** Whether a scenario does more to its cluster than stop one broker at a time and move roles. */
export function changesCluster(scenario: Scenario): boolean {
  return needsSeparateController(scenario) || changesAddresses(scenario);
}

export function changesAddresses({ steps }: Scenario): boolean {
  return placeSteps(steps).some(({ step }) => usesOtherAddresses(step));
}

/** Whether a scenario's cluster has its controller apart from its brokers, so that it can spare any number of them. */
export function needsSeparateController(scenario: Scenario): boolean {
  let stopped = 0;
  const stopsAnother = ({ action, args }: Step): boolean => {
    if (action === 'broker.start') stopped--;
    if (action === 'broker.stop') return stopped++ > 0 || args.nodes !== undefined;
    return (action === 'broker.restart' || action === 'broker.roll') && stopped > 0;
  };
  return (
    scenario.cluster !== undefined ||
    placeSteps(scenario.steps).some(({ step }) => stopsAnother(step) || CHANGES.includes(step.action))
  );
}

const CHANGES: Step['action'][] = [
  'broker.join',
  'broker.leave',
  'broker.elect',
  'broker.lag',
  'admin.alter_broker_settings',
];

/** Whether a step brings in an address that the cluster didn't have at its start. No route leads to those. */
export function usesOtherAddresses({ action, args }: Step): boolean {
  if (action === 'client.open') return args.bootstrap?.includes('new_address') ?? false;
  return action === 'broker.join' || ('address' in args && args.address === 'new');
}
