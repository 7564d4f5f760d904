import { setMaxListeners } from 'node:events';
import type { Api, Draft, Requests, Responses } from './codec/messages.ts';
import { Connection, type Credentials, type Limits } from './connection.ts';
import { checked, ErrorCode, KafkaError, TransientError } from './errors.ts';

export interface ClientOptions extends Credentials {
  /** Listeners, as `host:port`. */
  bootstrap: string[];
  clientId?: string;
}

export interface SendOptions extends Partial<Limits> {
  /** The broker to ask. Without it, any that answers. */
  node?: number;
  /** The newest version to use. */
  maxVersion?: number;
}

export type Metadata = Responses['Metadata'];

const REQUEST_TIMEOUT = 15_000;
const IDLE_PER_BROKER = 8;
const COORDINATOR_TYPES = { group: 0, transaction: 1, share: 2 };

/**
 * Later versions name topics by ID, are for brokers only, or opt in to KIP-890's transactions. Staying below them lets
 * one request mean the same to every broker.
 */
const MAX_VERSIONS: Partial<Record<Api, number>> = {
  ApiVersions: 4,
  Produce: 11,
  Fetch: 12,
  OffsetCommit: 9,
  OffsetFetch: 9,
  InitProducerId: 5,
  AddPartitionsToTxn: 3,
  TxnOffsetCommit: 4,
  EndTxn: 4,
};

/** Under ZooKeeper, only the broker that is the controller serves these. Under KRaft, any broker passes them on. */
const FOR_THE_CONTROLLER: Api[] = [
  'CreateTopics',
  'DeleteTopics',
  'CreatePartitions',
  'AlterPartitionReassignments',
  'ElectLeaders',
  'AlterUserScramCredentials',
];

/**
 * A small client that any number of callers can share. A broker serves a connection's requests in turn, so each request
 * in flight has a connection to itself. Every method makes one attempt: `retry` repeats a lookup and its request together.
 */
export class KafkaClient {
  /**
   * Brokers that are known to be down. Nothing is sent to them, as a paused broker would accept a request and never
   * answer.
   */
  readonly excludedBrokers = new Set<number>();
  readonly bootstrap: string[];
  readonly #clientId: string;
  readonly #credentials: Credentials;
  readonly #addresses = new Map<number, string>();
  readonly #connections = new Set<Connection>();
  readonly #idle = new Set<Connection>();
  /** When each address last failed, so that requests for any broker try the others first. */
  readonly #failures = new Map<string, number>();
  #closed = false;

  constructor({ bootstrap, clientId = 'testlab', ...credentials }: ClientOptions) {
    this.#credentials = credentials;
    this.bootstrap = bootstrap;
    this.#clientId = clientId;
  }

  /** Sends in the newest version that both sides have. Error codes in the response are the caller's: see `checked`. */
  async send<A extends Api>(api: A, request: Draft<Requests[A]>, options: SendOptions = {}): Promise<Responses[A]> {
    const { signal, timeout = REQUEST_TIMEOUT, maxVersion = MAX_VERSIONS[api] } = options;
    // A caller uses one signal for all of its requests, and Node would warn of a leak once eleven are in flight.
    if (signal) setMaxListeners(Number.POSITIVE_INFINITY, signal);
    const node =
      options.node ??
      (FOR_THE_CONTROLLER.includes(api) ? await this.zooKeeperController({ signal, timeout }) : undefined);
    const connection = await this.#acquire(node, { signal, timeout });
    try {
      const version = connection.versionOf(api, maxVersion);
      if (version === undefined)
        throw new KafkaError(ErrorCode.UNSUPPORTED_VERSION, `${connection.address} lacks ${api}`);
      return await connection.exchange(api, version, request, { signal, timeout });
    } catch (error) {
      if (error instanceof TransientError) this.#failures.set(connection.address, performance.now());
      throw error;
    } finally {
      this.#release(connection);
    }
  }

  /** Whether a broker has an API at all. */
  async offers(api: Api, { node, signal, timeout = REQUEST_TIMEOUT }: SendOptions = {}): Promise<boolean> {
    const connection = await this.#acquire(node, { signal, timeout });
    this.#release(connection);
    return connection.versionOf(api) !== undefined;
  }

  /** The broker that is the controller, if the cluster has no quorum of its own. Under KRaft, Metadata names a random one. */
  async zooKeeperController(options: SendOptions): Promise<number | undefined> {
    if (await this.offers('DescribeQuorum', options)) return undefined;
    const { controllerId } = await this.metadata([], options);
    if (controllerId < 0) throw new KafkaError(ErrorCode.NOT_CONTROLLER);
    return controllerId;
  }

  /** The live brokers and the given topics, or every topic for null. It never creates one. */
  async metadata(topics: string[] | null, options: SendOptions = {}): Promise<Metadata> {
    const request = { topics: topics?.map((name) => ({ name })) ?? null, allowAutoTopicCreation: false };
    const metadata = checked(await this.send('Metadata', request, options));
    for (const broker of metadata.brokers) this.#rememberAddress(broker);
    return metadata;
  }

  async leaderOf(topic: string, partition: number, signal?: AbortSignal): Promise<number> {
    const { partitions } = checked((await this.metadata([topic], { signal })).topics[0]);
    const found = partitions.find(({ partitionIndex }) => partitionIndex === partition);
    if (!found) throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
    if (found.leaderId < 0) throw new KafkaError(ErrorCode.LEADER_NOT_AVAILABLE);
    return found.leaderId;
  }

  async coordinatorOf(type: keyof typeof COORDINATOR_TYPES, key: string, signal?: AbortSignal): Promise<number> {
    const request = { keyType: COORDINATOR_TYPES[type], key, coordinatorKeys: [key] };
    const response = await this.send('FindCoordinator', request, { signal });
    const coordinator = checked(response.coordinators[0] ?? response);
    this.#rememberAddress(coordinator);
    return coordinator.nodeId;
  }

  /** Where a broker was when it was last heard of. */
  addressOf(node: number): string | undefined {
    return this.#addresses.get(node);
  }

  /** Rejects the requests in flight, and all later ones. */
  close(): void {
    this.#closed = true;
    for (const connection of this.#connections) this.#discard(connection);
  }

  #rememberAddress({ nodeId, host, port }: { nodeId: number; host: string; port: number }): void {
    this.#addresses.set(nodeId, `${host}:${port}`);
  }

  async #acquire(node: number | undefined, limits: Limits): Promise<Connection> {
    let failure: unknown = new TransientError(node === undefined ? 'No broker is known' : `Broker ${node} is not live`);
    for (const address of await this.#candidates(node, limits)) {
      try {
        return await this.#connect(address, limits);
      } catch (error) {
        if (!(error instanceof TransientError)) throw error;
        this.#failures.set(address, performance.now());
        failure = error;
      }
    }
    throw failure;
  }

  async #candidates(node: number | undefined, limits: Limits): Promise<string[]> {
    if (node === undefined) {
      const failedAt = (address: string): number => this.#failures.get(address) ?? 0;
      const addresses = new Set([...this.bootstrap, ...this.#addresses.values()]);
      for (const down of this.excludedBrokers) addresses.delete(this.#addresses.get(down) ?? '');
      return [...addresses].sort((a, b) => failedAt(a) - failedAt(b));
    }
    if (this.excludedBrokers.has(node)) return [];
    if (!this.#addresses.has(node)) await this.metadata([], limits);
    const address = this.#addresses.get(node);
    return address === undefined ? [] : [address];
  }

  async #connect(address: string, limits: Limits): Promise<Connection> {
    if (this.#closed) throw closedError();
    for (const connection of this.#idle) {
      if (connection.closed) this.#discard(connection);
      else if (connection.address === address && this.#idle.delete(connection)) return connection;
    }
    const connection = new Connection(address, this.#clientId, this.#credentials);
    this.#connections.add(connection);
    try {
      await connection.handshake(limits);
      return connection;
    } catch (error) {
      this.#discard(connection);
      throw error;
    }
  }

  #release(connection: Connection): void {
    const spare = [...this.#idle].filter(({ address }) => address === connection.address).length;
    if (connection.closed || spare >= IDLE_PER_BROKER) this.#discard(connection);
    else this.#idle.add(connection);
  }

  #discard(connection: Connection): void {
    connection.close(closedError());
    this.#idle.delete(connection);
    this.#connections.delete(connection);
  }
}

function closedError(): Error {
  return new Error('The Kafka client is closed');
}
