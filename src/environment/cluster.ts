import type { ClusterSetup, Environment, EnvironmentOperation } from '../formats/environment.ts';
import { InvalidError } from '../formats/errors.ts';
import type { Connection, ConnectionVariant } from '../formats/protocol/client.ts';
import type { KafkaClient } from '../kafka/client.ts';
import type { Identity } from './drivers/certificates.ts';
import type { NodeControl } from './drivers/driver.ts';
import type { Layout } from './drivers/layout.ts';
import type { Pool, Route } from './faults/support.ts';
import type { RequestLog } from './requests/log.ts';
import type { Librdkafka } from './witness/librdkafka/process.ts';

/** An operation together with what it printed, which the evidence keeps in a file of its own. */
export type Operation = EnvironmentOperation & { output?: string };

/** A running cluster, whichever driver started it. Several runs use one at the same time. */
export interface Cluster {
  environment: Environment;
  /** What the brokers run on, for the evidence. It is null for an external cluster and for the model broker. */
  setup: ClusterSetup | null;
  /** How the client under test reaches it. */
  connection: Connection;
  /** Other connections, each present if the security mode has it. */
  connections: Partial<Record<ConnectionVariant, Connection>>;
  /** Values for the variables that the connections name. They go to the adapter, and never into evidence. */
  variables: Record<string, string>;
  /** What must never appear in evidence: passwords, tokens, and the lines of private keys. */
  secrets: string[];
  /** Testlab's own client, on a listener that the client under test doesn't use. */
  kafka: KafkaClient;
  /** The requests that the brokers serve. It is absent for an external cluster, whose logs are out of reach. */
  requests?: RequestLog;
  /** The second witness, where one was asked for. */
  librdkafka?: Librdkafka;
  /** The operations that started it. The evidence of every run includes them. */
  startup: Operation[];
  /** Absent where Testlab didn't start the brokers. */
  nodes?: NodeControl;
  /** Present where the cluster was started for scenarios that need it to themselves. */
  layout?: Layout;
  /** Spare listeners, and the names of spare users, where the cluster was started with them. */
  routes?: Pool<Route>;
  principals?: Pool<string>;
  /** The password or the token of each spare user. */
  passwords?: Record<string, string>;
  /** Under TLS: what a gateway presents, and the CA by which it trusts the brokers. */
  gateway?: Identity & { ca: string };
  /**
   * Rejects, saying what is wrong, unless every broker runs and answers. Those in `kafka.excludedBrokers` are skipped.
   */
  probe(signal: AbortSignal): Promise<void>;
  /**
   * Returns a message if the brokers' disk is full. It is cheap enough to call every second, and absent if the driver
   * can't tell.
   */
  describeFullDisk?(): string | undefined;
  /**
   * Marks the end of each broker's log. The returned function reads what each has written since, by file name, up to a
   * size limit.
   */
  markLogs(): () => Promise<Record<string, string>>;
  /** Leaves no process and no file behind. */
  stop(): Promise<void>;
}

/** A cluster that didn't come up, with the operations that show why. */
export class StartupError extends InvalidError {
  readonly operations: Operation[];

  constructor(message: string, operations: Operation[]) {
    super(message);
    this.operations = operations;
  }
}
