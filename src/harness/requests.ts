import type { RequestLog, ServedRequest } from '../environment/requests/log.ts';
import { RequestTally } from '../environment/requests/tally.ts';
import { Connection } from '../kafka/connection.ts';
import type { RunContext } from './context.ts';

/** No handle can have this name, as it is no `Name`. */
const MARKER = '(end)';
/** How long a broker may take to log the marker. On a healthy machine it takes a few milliseconds. */
const MARKER_BOUND = 15_000;

/** Gathers the requests of one run's handles, from the cluster's log of all requests. */
export class RequestWatch {
  private readonly context: RunContext;
  private readonly log: RequestLog;
  private readonly tally = new RequestTally();
  private readonly markedBrokers = new Set<number>();
  private readonly unwatch: () => void;

  constructor(context: RunContext, log: RequestLog) {
    this.context = context;
    this.log = log;
    this.unwatch = log.watch(context.program.prefix, (request) => this.take(request));
  }

  /**
   * Sends each broker a request of our own, and waits to read it in the log. That shows that the log works, and that all the
   * earlier requests have been read. Rejects if one of the markers doesn't come.
   */
  async awaitEnd(signal: AbortSignal): Promise<void> {
    const { cluster, program } = this.context;
    const { brokers } = await cluster.kafka.metadata([], { signal });
    const live = brokers.filter(({ nodeId }) => !cluster.kafka.excludedBrokers.has(nodeId));
    for (const { host, port } of live) {
      const connection = new Connection(`${host}:${port}`, program.prefix + MARKER);
      await connection.handshake({ signal, timeout: MARKER_BOUND }).finally(() => connection.close());
    }
    const findUnmarked = (): number[] => {
      this.log.catchUp();
      return live.flatMap(({ nodeId }) => (this.markedBrokers.has(nodeId) ? [] : nodeId));
    };
    if (!(await this.context.poll(async () => findUnmarked().length === 0, MARKER_BOUND, signal)))
      throw new Error(`the request log of broker ${findUnmarked().join(', ')} is silent, or can't be read`);
  }

  /** Ends the watch, and puts what it has seen in the evidence. */
  record(): void {
    this.unwatch();
    this.context.recorder.requests(this.tally.lines());
  }

  private take(request: ServedRequest): void {
    const { recorder, program } = this.context;
    const client = request.client.slice(program.prefix.length);
    if (client !== MARKER)
      this.tally.add({ ...request, client, at: recorder.timeOf(request.at), until: recorder.timeOf(request.until) });
    else if (request.unparsed === undefined) this.markedBrokers.add(request.broker);
  }
}
