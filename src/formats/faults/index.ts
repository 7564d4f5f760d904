import { control } from '../protocol/define.ts';
import { Name } from '../values.ts';
import { adversaryControls } from './adversary.ts';
import { clusterControls } from './cluster.ts';
import { failoverControls } from './failover.ts';
import { networkControls } from './network.ts';
import { policyControls } from './policy.ts';

export const faultControls = {
  ...failoverControls,
  ...clusterControls,
  ...policyControls,
  ...networkControls,
  ...adversaryControls,
  'fault.await': control({
    summary:
      'Waits until a network fault has affected its first byte or connection, or until an adversary fault has hit `times` requests.',
    args: {
      fault: Name,
      evicts: Name.optional().describe(
        "Then waits until this consumer's session has run out, and its group no longer lists it.",
      ),
    },
  }),
};
export type FaultAction = keyof typeof faultControls;

/** For each step that begins a lasting fault, the step that ends it. */
export const ENDED_BY = {
  'broker.stop': 'broker.start',
  'broker.lag': 'broker.catch_up',
  'policy.deny': 'policy.remove',
  'policy.quota': 'policy.remove',
  'network.blackhole': 'network.heal',
  'network.delay': 'network.heal',
  'network.throttle': 'network.heal',
  'network.slice': 'network.heal',
  'network.close_idle': 'network.heal',
  'adversary.arm': 'adversary.release',
} as const satisfies Partial<Record<FaultAction, FaultAction>>;
export type Lasting = keyof typeof ENDED_BY;

const FAMILIES = {
  failover: { ...failoverControls, ...clusterControls },
  policy: policyControls,
  network: networkControls,
  adversary: adversaryControls,
};
export type FaultFamily = keyof typeof FAMILIES;

export function familyOf(action: string): FaultFamily | undefined {
  return (Object.keys(FAMILIES) as FaultFamily[]).find((family) => Object.hasOwn(FAMILIES[family], action));
}
