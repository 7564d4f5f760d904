import type { Cluster } from '../environment/cluster.ts';
import type { Connection } from '../formats/protocol/client.ts';
import { DEFAULT_CLIENT } from '../formats/protocol/define.ts';
import { placeSteps, type Scenario, type Step } from '../formats/scenario.ts';

/** The variables of the connections that a scenario uses. An adapter gets no other credential. */
export function variablesFor(scenario: Scenario, cluster: Cluster, principal?: string): Record<string, string> {
  const clients = clientsOf(scenario);
  const connections = clients.map(
    ({ connect_with: variant }) => (variant && cluster.connections[variant]) ?? cluster.connection,
  );
  // The harness opens the default client for a step that names no other.
  const needsDefault = placeSteps(scenario.steps).some(
    ({ step: { args } }) =>
      ('client' in args && args.client === DEFAULT_CLIENT) || ('on' in args && args.on === DEFAULT_CLIENT),
  );
  if (needsDefault && !clients.some(({ as }) => as === DEFAULT_CLIENT)) connections.push(cluster.connection);
  const names = connections.flatMap(variablesOf);
  const { sasl } = cluster.connection;
  const variables = { ...cluster.variables };
  if (sasl && principal) {
    variables[sasl.username_variable] = principal;
    variables[sasl.password_variable] = cluster.passwords?.[principal] ?? '';
  }
  return Object.fromEntries(Object.entries(variables).filter(([name]) => names.includes(name)));
}

function clientsOf(scenario: Scenario): Step<'client.open'>['args'][] {
  return placeSteps(scenario.steps).flatMap(({ step }) => (step.action === 'client.open' ? [step.args] : []));
}

function variablesOf({ tls, sasl }: Connection): (string | undefined)[] {
  return [
    tls?.ca_variable,
    ...Object.values(tls?.identity ?? {}),
    sasl?.username_variable,
    sasl?.password_variable,
    ...Object.values(sasl?.next ?? {}),
  ];
}
