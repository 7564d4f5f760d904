import type { Cluster } from '../environment/cluster.ts';
import { queryState } from '../environment/witness/state.ts';
import { freezeRanges, type Range, readRange } from '../environment/witness/wire.ts';
import type { Recorder } from '../evidence/recorder.ts';
import { mapContent } from '../formats/bytes.ts';
import type { RecordObservation } from '../formats/observation.ts';
import type { AnyFact, FactOf, Query, StateObservation } from '../formats/state.ts';
import { partitionKey, type TopicPartition } from '../formats/values.ts';
import { observeRange, SecondWitness, type WireReading } from './second-witness.ts';

type Answer<Q extends Query> = FactOf<Q['kind']>;

/** The run's use of the witnesses. `peek` and `query` only look, and the other calls put what they see in the evidence. */
export class Observer {
  private readonly cluster: Cluster;
  private readonly recorder: Recorder;
  private readonly prefix: string;
  /** How often each topic has been deleted, by its name, and each partition truncated, by its key. */
  private readonly breaks = new Map<string, number>();
  /** How far each partition of a topic's present generation is in the evidence, and after how many reads. */
  private readonly recorded = new Map<string, { high: bigint; read: number }>();
  private readonly second?: SecondWitness;

  constructor(cluster: Cluster, recorder: Recorder, prefix: string) {
    this.cluster = cluster;
    this.recorder = recorder;
    this.prefix = prefix;
    this.second = cluster.librdkafka && new SecondWitness(cluster.librdkafka, cluster.kafka, recorder);
  }

  query<Q extends Query>(query: Q, signal: AbortSignal, node?: number): Promise<Answer<Q>> {
    return queryState(this.cluster.kafka, query, signal, node) as Promise<Answer<Q>>;
  }

  note(about: string, facts: AnyFact[], phase: StateObservation['phase'] = 'after'): void {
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

  /** Reads these topics into the evidence, from where an earlier read ended. One that is aborted leaves a gap. */
  async read(topics: string[], signal: AbortSignal): Promise<void> {
    const readings: WireReading[] = [];
    for (const range of await freezeRanges(this.cluster.kafka, topics, signal))
      readings.push(await this.readPartition(range, signal));
    await this.second?.readLog(readings, signal);
  }

  /** If the run has two witnesses, both read its metadata and committed offsets into the evidence. */
  async compareState(signal: AbortSignal): Promise<void> {
    await this.second?.readState(this.prefix, signal);
  }

  /** Says that these topics are gone, so that one made under the same name is another log. */
  noteDeleted(topics: string[]): void {
    for (const topic of topics) this.addBreak(topic);
    this.recorder.history({ source: 'environment', kind: 'deleted', topics });
  }

  /** The end of a partition's log, as far as the evidence has it. */
  recordedEndOf(place: TopicPartition): bigint {
    return this.recorded.get(partitionKey(place) + this.generationOf(place))?.high ?? 0n;
  }

  /** Says that a partition has lost its records from an offset on, so that what it holds from there is another log. */
  noteTruncated(place: TopicPartition, offset: bigint): void {
    this.addBreak(partitionKey(place));
    this.recorded.set(partitionKey(place) + this.generationOf(place), { high: offset, read: 0 });
    this.recorder.history({ source: 'environment', kind: 'truncated', ...place, offset: String(offset) });
  }

  private addBreak(key: string): void {
    this.breaks.set(key, (this.breaks.get(key) ?? 0) + 1);
  }

  private generationOf(place: TopicPartition): number {
    return (this.breaks.get(place.topic) ?? 0) + (this.breaks.get(partitionKey(place)) ?? 0);
  }

  private async readPartition(range: Range, signal: AbortSignal): Promise<WireReading> {
    const { topic, partition, low, high } = range;
    const generation = this.generationOf(range);
    const place = { witness: 'wire', topic, generation, partition } as const;
    const key = partitionKey(range) + generation;
    const earlier = this.recorded.get(key) ?? { high: low, read: 0 };
    const from = earlier.high < low ? low : earlier.high;
    const reading: WireReading = { range, generation, read: earlier.read + 1, from, records: new Map() };
    this.recorded.set(key, { high, read: reading.read });
    this.recorder.observation(observeRange('wire', range, generation));
    for await (const entry of readRange(this.cluster.kafka, { ...range, low: from }, signal)) {
      if (this.second && entry.kind === 'record') reading.records.set(entry.offset, entry.visibility);
      this.recorder.observation({
        ...place,
        ...(entry.kind === 'record' ? mapContent(entry, (bytes: Buffer | null) => this.recorder.keep(bytes)) : entry),
      });
    }
    return reading;
  }
}
