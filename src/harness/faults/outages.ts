import type { NodeControl } from '../../environment/drivers/driver.ts';
import { listPartitions } from '../../environment/faults/moves.ts';
import { askBroker, awaitSettled, findOwner } from '../../environment/faults/roles.ts';
import { liveBrokers } from '../../environment/witness/state.ts';
import type { OutageFact, Target } from '../../formats/faults/failover.ts';
import type { Query } from '../../formats/state.ts';
import { MIN_IN_SYNC } from '../../program/topics.ts';
import type { RunContext } from '../context.ts';

/** Kafka's elections take up to 8 s. One that takes longer than this is a stall, and the client is not blamed for it. */
const SLOW_ELECTION = 15_000;
/** How long a broker gets to start and catch up, which allows for a busy machine. */
export const RETURN_BOUND = 120_000;

/** The brokers that one step stopped together. */
interface Outage {
  step: string;
  /** The name that the step gave it, if any. */
  name?: string;
  nodes: number[];
  isPause: boolean;
  /** How far it has got: a run may end at any point of it. */
  phase: OutageFact['phase'] | 'stopping' | 'elected';
  began: number;
}

export type Stop = Partial<Target> & { as?: string; nodes?: number[]; how: 'clean' | 'kill' | 'pause'; within: number };

/** Changes brokers while they are down. The function that it gives is called once they are back. */
export type Refit = (nodes: number[]) => Promise<() => Promise<void>>;

/** Stops brokers and brings them back, with what the cluster showed at each point. */
export class Outages {
  /** The brokers that belong to the cluster, whether they are up or not. */
  readonly members: Set<number>;
  private readonly context: RunContext;
  private readonly current = new Set<Outage>();

  constructor(context: RunContext) {
    this.context = context;
    this.members = new Set(Array.from({ length: context.cluster.environment.brokers }, (_, index) => index + 1));
  }

  /** The members that have not been stopped. */
  get running(): number[] {
    const stopped = [...this.current].flatMap(({ nodes }) => nodes);
    return [...this.members].filter((node) => !stopped.includes(node));
  }

  async stop(step: string, { as: name, nodes: listed, how, within, ...target }: Stop): Promise<Outage> {
    const { context } = this;
    const { signal, cluster } = context;
    const observe = (): Promise<number | null> =>
      context.operate('broker_role_observe', step, () => findOwner(cluster.kafka, target as Target, signal, within));
    const nodes = listed ?? [target.node ?? (await observe())].filter((node) => node !== null);
    if (nodes.length === 0) throw new Error(`step ${step} found no broker in the role ${target.role}`);
    const stopped = nodes.find((node) => !this.running.includes(node));
    if (stopped !== undefined) throw new Error(`step ${step} stops broker ${stopped}, which is not running`);
    await this.readLogsAtRisk(step);

    const outage: Outage = { step, name, nodes, isPause: how === 'pause', phase: 'stopping', began: performance.now() };
    if (target.role) this.note(outage, 'owner');
    this.current.add(outage);
    for (const node of nodes) cluster.kafka.excludedBrokers.add(node);
    await this.control('broker_stop', step, signal, async (control) => {
      const stopping = nodes.map((node) =>
        how === 'pause' ? control.setPaused(node, true, signal) : control.stop(node, how, signal),
      );
      return (await Promise.all(stopping)).join('');
    });
    this.note(outage, 'stopped');
    if (this.running.length > 0) {
      await context.operate('broker_elect', step, () => awaitSettled(cluster.kafka, this.running, signal, within));
      await this.observeReplicas(step);
    }
    if (target.role) {
      const successor = this.running.length > 0 ? await observe() : null;
      this.note(outage, 'successor', () => successor);
    }
    outage.phase = 'elected';
    return outage;
  }

  /** Brings back the brokers of the outage that has this name. */
  async start(step: string, name: string, refit?: Refit): Promise<void> {
    for (const outage of this.current)
      if (outage.name === name) await this.restore(outage, step, this.context.signal, refit);
  }

  async restart(step: string, stop: Stop, refit?: Refit): Promise<void> {
    await this.restore(await this.stop(step, stop), step, this.context.signal, refit);
  }

  async roll(step: string, stop: Stop, refit?: Refit): Promise<void> {
    for (const node of this.running) await this.restart(step, { ...stop, node }, refit);
  }

  /** The last to be stopped has the most records, so it is the first to return. */
  async clear(signal: AbortSignal): Promise<void> {
    for (const outage of [...this.current].reverse()) await this.restore(outage, null, signal);
  }

  checkElectionTime(): void {
    for (const { phase, began } of this.current) {
      if (['stopping', 'owner', 'stopped'].includes(phase) && performance.now() - began > SLOW_ELECTION)
        throw new Error('an election is taking long');
    }
  }

  /** Does something to the cluster's processes, as one operation of the history. */
  control(
    name: string,
    step: string | null,
    signal: AbortSignal,
    work: (nodes: NodeControl) => Promise<string>,
  ): Promise<void> {
    const { nodes } = this.context.cluster;
    if (!nodes) throw new Error('Testlab did not start these brokers, and so cannot stop them');
    return this.context.operate(name, step, async (keep) => keep(await work(nodes)), signal);
  }

  /** `step` is null if the run ended before the step that would have brought the brokers back. */
  private async restore(outage: Outage, step: string | null, signal: AbortSignal, refit?: Refit): Promise<void> {
    const { context } = this;
    const { kafka } = context.cluster;
    const { nodes } = outage;
    const findUp = (): Promise<number[]> => this.findUp(nodes, signal);
    if (outage.phase === 'elected') {
      const up = await context.operate('broker_check', step, findUp, signal);
      this.note(outage, 'still_down', (node) => (up.includes(node) ? null : node));
    }
    const finishRefit = await refit?.(nodes);
    if (outage.phase !== 'restored') {
      await this.control('broker_restore', step, signal, async (control) =>
        outage.isPause
          ? (await Promise.all(nodes.map((node) => control.setPaused(node, false, signal)))).join('')
          : control.start(nodes, signal),
      );
      this.note(outage, 'restored');
    }
    const ready = async (): Promise<void> => {
      // A broker need not answer until it is listed as live. After that it must answer, and its replicas must be in sync.
      if (!(await context.poll(async () => (await findUp()).length === nodes.length, RETURN_BOUND, signal)))
        throw new Error(`broker ${nodes.join(', ')} did not come back`);
      for (const node of nodes) kafka.excludedBrokers.delete(node);
      await awaitSettled(kafka, [...this.running, ...nodes].sort(), signal, RETURN_BOUND);
    };
    await context.operate('broker_ready', step, ready, signal);
    this.note(outage, 'ready');
    this.current.delete(outage);
    await finishRefit?.();
  }

  /** Says which of these stopped brokers are up. The running ones are asked, and with none of those each is asked itself. */
  private async findUp(nodes: number[], signal: AbortSignal): Promise<number[]> {
    const { kafka } = this.context.cluster;
    const live = this.running.length > 0 ? await liveBrokers(kafka, signal) : undefined;
    const views = await Promise.all(nodes.map((node) => live ?? askBroker(kafka, node, signal)));
    return nodes.filter((node, index) => views[index]?.includes(node));
  }

  /** Reads the topics that a later unclean election may cut short, while they still have their leaders. */
  private async readLogsAtRisk(step: string): Promise<void> {
    const { program, observer, cluster, signal } = this.context;
    const topics = [...program.steps.values()].flatMap(({ step }) =>
      step.action === 'broker.elect' ? step.args.topic : [],
    );
    if (topics.length === 0) return;
    await this.context.operate('broker_read', step, async () => {
      const leaderless = (await listPartitions(cluster.kafka, topics, signal)).filter(({ leaderId }) => leaderId < 0);
      await observer.read(
        [...new Set(topics)].filter((topic) => !leaderless.some((each) => each.topic === topic)),
        signal,
      );
    });
  }

  /** Records, for each topic that is given a minimum of in-sync replicas, that minimum and the replicas. */
  private async observeReplicas(step: string): Promise<void> {
    const { program, observer, signal } = this.context;
    const queries = [...program.topics].flatMap(([topic, { given }]): Query[] =>
      given.some(([name]) => name === MIN_IN_SYNC)
        ? [
            { kind: 'topic', topic },
            { kind: 'setting', topic, name: MIN_IN_SYNC },
          ]
        : [],
    );
    await observer.observe(`step:${step}`, queries, signal);
  }

  /** Records a phase for each of the outage's brokers. `about` gives the broker that the line is about. */
  private note(outage: Outage, phase: OutageFact['phase'], about = (node: number): number | null => node): void {
    const { step, name, nodes } = outage;
    outage.phase = phase;
    for (const node of nodes) {
      const fault = name !== undefined && nodes.length === 1 ? name : `${name ?? step}/${node}`;
      this.context.recorder.history({ source: 'environment', kind: 'outage', step, fault, phase, node: about(node) });
    }
  }
}
