import type { Environment, EnvironmentOperation } from '../formats/environment.ts';
import { InvalidError } from '../formats/errors.ts';
import type { Connection } from '../formats/protocol/client.ts';
import type { KafkaClient } from '../kafka/client.ts';

/** An operation together with what it printed, which the evidence keeps in a file of its own. */
export type Operation = EnvironmentOperation & { output?: string };

/** A running cluster, whichever driver started it. Several runs use one at the same time. */
export interface Cluster {
  environment: Environment;
  /** How the client under test reaches it. */
  connection: Connection;
  /** Values for the variables that `connection` names. They go to the adapter, and never into evidence. */
  variables: Record<string, string>;
  /** Testlab's own client, on a listener that the client under test doesn't use. */
  kafka: KafkaClient;
  /** What starting it took. The evidence of every run carries these. */
  startup: Operation[];
  /** Rejects, saying what is wrong, unless every broker is running and answers. */
  probe(signal: AbortSignal): Promise<void>;
  /** Marks the brokers' logs. The result gives what each has written since, by file name, bounded in size. */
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
