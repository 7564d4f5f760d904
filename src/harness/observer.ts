import type { Cluster } from '../environment/cluster.ts';
import { queryState } from '../environment/witness/state.ts';
import { freezeRanges, type Range, readRange } from '../environment/witness/wire.ts';
import type { Recorder } from '../evidence/recorder.ts';
import { mapContent } from '../formats/bytes.ts';
import type { RecordObservation } from '../formats/observation.ts';
import type { Fact, FactOf, Query, StateObservation } from '../formats/state.ts';
import { partitionKey } from '../formats/values.ts';

type Answer<Q extends Query> = FactOf<Q['kind']>;

/** The run's use of the witness. `peek` and `query` only look, and the other calls put what they see in the evidence. */
export class Observer {
  private readonly cluster: Cluster;
  private readonly recorder: Recorder;
  private readonly prefix: string;
  private readonly generations = new Map<string, number>();
  /** How far each partition of a topic's present generation is in the evidence. */
  private readonly recorded = new Map<string, bigint>();

  constructor(cluster: Cluster, recorder: Recorder, prefix: string) {
    this.cluster = cluster;
    this.recorder = recorder;
    this.prefix = prefix;
  }

  query<Q extends Query>(query: Q, signal: AbortSignal, node?: number): Promise<Answer<Q>> {
    return queryState(this.cluster.kafka, query, signal, node) as Promise<Answer<Q>>;
  }

  note(about: string, facts: Fact[], phase: StateObservation['phase'] = 'after'): void {
    for (const fact of facts) this.recorder.state({ witness: 'wire', about, phase, fact });
  }

  async observe<Q extends Query>(
    about: string,
    queries: Q[],
    signal: AbortSignal,
    phase?: StateObservation['phase'],
  ): Promise<Answer<Q>[]> {
    const facts = await Promise.all(queries.map((query) => this.query(query, signal)));
    this.note(about, facts, phase);
    return facts;
  }

  async topics(signal: AbortSignal): Promise<string[]> {
    return (await this.query({ kind: 'topics', prefix: this.prefix }, signal)).topics;
  }

  /** The records that these topics hold now. */
  async peek(
    topics: string[],
    signal: AbortSignal,
  ): Promise<Pick<RecordObservation, 'topic' | 'partition' | 'offset' | 'key' | 'value' | 'headers'>[]> {
    const records = [];
    for (const range of await freezeRanges(this.cluster.kafka, topics, signal)) {
      for await (const entry of readRange(this.cluster.kafka, range, signal)) {
        if (entry.kind === 'record')
          records.push(mapContent(entry, (bytes: Buffer | null) => this.recorder.keep(bytes)));
      }
    }
    return records;
  }

  /** Reads these topics into the evidence, from where an earlier read stopped. */
  async read(topics: string[], signal: AbortSignal): Promise<void> {
    for (const range of await freezeRanges(this.cluster.kafka, topics, signal)) await this.readPartition(range, signal);
  }

  /** Says that these topics are gone, so that one made under the same name is another log. */
  noteDeleted(topics: string[]): void {
    for (const topic of topics) this.generations.set(topic, (this.generations.get(topic) ?? 0) + 1);
    this.recorder.history({ source: 'environment', kind: 'deleted', topics });
  }

  private async readPartition(range: Range, signal: AbortSignal): Promise<void> {
    const { topic, partition, low, high, lastStable } = range;
    const place = { witness: 'wire', topic, generation: this.generations.get(topic) ?? 0, partition } as const;
    const key = partitionKey(range) + place.generation;
    const from = this.recorded.get(key) ?? low;
    this.recorded.set(key, high);
    this.recorder.observation({
      kind: 'range',
      ...place,
      low: String(low),
      high: String(high),
      last_stable: String(lastStable),
    });
    for await (const entry of readRange(this.cluster.kafka, { ...range, low: from < low ? low : from }, signal)) {
      this.recorder.observation({
        ...place,
        ...(entry.kind === 'record' ? mapContent(entry, (bytes: Buffer | null) => this.recorder.keep(bytes)) : entry),
      });
    }
  }
}
