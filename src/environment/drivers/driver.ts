import type { ClusterSetup } from '../../formats/environment.ts';
import type { RequestLog } from '../requests/log.ts';
import type { ClusterDescription, NodeDescription } from './description.ts';

/**
 * The part in which `native` and `compose` differ. A driver writes a cluster's files into `directory`, and starts
 * nothing yet. It passes the lines that the brokers log about requests to `requests`.
 */
export type Driver = (cluster: ClusterDescription, directory: string, requests: RequestLog) => Promise<Nodes>;

/** Stops and starts single nodes, which keep their data and ports. Each call returns what the driver printed. */
export interface NodeControl {
  /** Returns once the processes run, which is before they answer. */
  start(ids: number[], signal: AbortSignal): Promise<string>;
  /** Returns once the node has ended. */
  stop(id: number, how: 'clean' | 'kill', signal: AbortSignal): Promise<string>;
  /** Freezes a node's process, or thaws it. */
  setPaused(id: number, isPaused: boolean, signal: AbortSignal): Promise<string>;
}

export interface Nodes extends NodeControl {
  /** The jars or the image that the nodes run. */
  kafka: ClusterSetup['kafka'];
  /** The nodes that aren't running, each with its state in words, such as `exited with code 1`. */
  down(signal: AbortSignal): Promise<Map<number, string>>;
  /** Marks the end of a node's log. The returned function reads the last lines that the node has written since. */
  markLog(id: number): () => Promise<string>;
  /** Has a node that is down run the cluster's own version from its next start. Only `native` has this and the next. */
  upgrade?(id: number): void;
  /** Gives a node that is down the settings that follow from its description now. */
  rewriteSettings?(node: NodeDescription): Promise<void>;
  /** Ends every node, and undoes all that was made outside the directory. */
  remove(): Promise<void>;
}

/** How much of one node's log is kept, in bytes: a few thousand lines. */
export const LOG_LIMIT = 512 * 1024;

/** The last `LOG_LIMIT` bytes of a log. It is cut between lines, so that no half of a secret escapes redaction. */
export function endOfLog(log: Buffer): string {
  if (log.length <= LOG_LIMIT) return log.toString();
  const lineEnd = log.indexOf('\n', log.length - LOG_LIMIT - 1);
  return `[earlier lines left out]\n${lineEnd < 0 ? '' : log.subarray(lineEnd + 1)}`;
}
