import type { Layout } from '../../environment/drivers/layout.ts';
import {
  COORDINATOR_TOPICS,
  electUncleanly,
  listPartitions,
  moveByElection,
  moveOff,
} from '../../environment/faults/moves.ts';
import { reach } from '../../environment/faults/reach.ts';
import { awaitSettled, findOwner } from '../../environment/faults/roles.ts';
import { raiseFeatureLevels, readFeatureLevels } from '../../environment/features.ts';
import { liveBrokers } from '../../environment/witness/state.ts';
import { type ClusterChange, SPARE_BROKER } from '../../formats/faults/cluster.ts';
import type { Step } from '../../formats/scenario.ts';
import type { KafkaClient } from '../../kafka/client.ts';
import type { RunContext } from '../context.ts';
import { type Outages, RETURN_BOUND, type Refit } from './outages.ts';

/** Changes the cluster under a run, and records what it showed before and after each change. */
export class Changes {
  /** Whether the cluster is no longer the one that was started, so that the next run needs another. */
  isSpent = false;
  private readonly context: RunContext;
  private readonly outages: Outages;
  private readonly kafka: KafkaClient;
  private lagging?: { node: number; before: number };

  constructor(context: RunContext, outages: Outages) {
    this.context = context;
    this.outages = outages;
    this.kafka = context.cluster.kafka;
  }

  move(step: string, { by, to, within, ...target }: Step<'broker.move'>['args']): Promise<void> {
    const { kafka } = this;
    return this.change('broker_move', step, 'mends', async (signal) => {
      const [before, liveBefore] = [await findOwner(kafka, target, signal, within), await liveBrokers(kafka, signal)];
      const topic = target.role === 'leader' ? (target.topic ?? '') : COORDINATOR_TOPICS[target.role];
      for (const partition of await listPartitions(kafka, [topic], signal)) {
        const isMeant =
          target.role === 'leader' ? partition.partition === target.partition : partition.leaderId === before;
        if (!isMeant) continue;
        if (by === 'election') await moveByElection(kafka, partition, to, signal);
        else await moveOff(kafka, partition, partition.leaderId, to, signal);
      }
      // Brokers learn of a new leader a moment after the controller has chosen it.
      await this.context.poll(async () => (await findOwner(kafka, target, signal, within)) !== before, within, signal);
      await this.settle(signal);
      return [
        { change: 'owner', before, after: await findOwner(kafka, target, signal, within) },
        { change: 'brokers', before: liveBefore, after: await liveBrokers(kafka, signal) },
      ];
    });
  }

  join(step: string, within: number): Promise<void> {
    return this.changeBrokers('broker_join', step, within, async (signal) => {
      // Until it is listed, it is not expected to answer.
      this.kafka.excludedBrokers.add(SPARE_BROKER);
      await this.outages.control('broker_start', step, signal, (nodes) => nodes.start([SPARE_BROKER], signal));
      if (
        !(await this.context.poll(
          async () => (await liveBrokers(this.kafka, signal)).includes(SPARE_BROKER),
          within,
          signal,
        ))
      )
        return;
      this.kafka.excludedBrokers.delete(SPARE_BROKER);
      this.outages.members.add(SPARE_BROKER);
    });
  }

  leave(step: string, node: number, within: number): Promise<void> {
    return this.changeBrokers('broker_leave', step, within, async (signal) => {
      const held = (await listPartitions(this.kafka, null, signal)).filter(({ replicaNodes }) =>
        replicaNodes.includes(node),
      );
      await Promise.all(held.map((partition) => moveOff(this.kafka, partition, node, undefined, signal)));
      this.kafka.excludedBrokers.add(node);
      this.outages.members.delete(node);
      await this.outages.control('broker_stop', step, signal, (nodes) => nodes.stop(node, 'clean', signal));
    });
  }

  elect(step: string, topic: string): Promise<void> {
    const { observer } = this.context;
    return this.change('broker_elect_unclean', step, 'mends', async (signal) => {
      const changes: ClusterChange[] = [];
      for (const { partition, leaderId } of await listPartitions(this.kafka, [topic], signal)) {
        if (leaderId >= 0) continue;
        const place = { topic, partition };
        const [before, after] = [observer.recordedEndOf(place), await electUncleanly(this.kafka, place, signal)];
        if (after < before) observer.noteTruncated(place, after);
        changes.push({ change: 'log', ...place, before: String(before), after: String(after) });
      }
      await this.settle(signal);
      return changes;
    });
  }

  lag(step: string, node: number): Promise<void> {
    return this.change('broker_lag', step, 'mends', async (signal) => {
      this.lagging = { node, before: await this.countBehind(node, signal) };
      this.layout.replication.hold(node);
      return [];
    });
  }

  catchUp(step: string): Promise<void> {
    return this.change('broker_catch_up', step, 'mends', async (signal) => {
      const { node = 0, before = 0 } = this.lagging ?? {};
      const after = await this.countBehind(node, signal);
      await this.clear(signal);
      return [{ change: 'lag', node, before, after }];
    });
  }

  async upgrade(step: string, within: number): Promise<void> {
    const { layout, outages } = this;
    await this.change('controller_upgrade', step, 'spends', async (signal) => {
      const { controller } = layout;
      this.kafka.excludedBrokers.add(controller);
      await outages.control('controller_restart', step, signal, async (nodes) => {
        await nodes.stop(controller, 'clean', signal);
        layout.upgrade(controller);
        return nodes.start([controller], signal);
      });
      this.kafka.excludedBrokers.delete(controller);
      await this.settle(signal);
      return [];
    });
    await outages.roll(step, { how: 'clean', within }, async ([node = 0]) => {
      const before = await layout.versionOf(node);
      layout.upgrade(node);
      return async () => this.record(step, { change: 'version', node, before, after: await layout.versionOf(node) });
    });
  }

  finalize(step: string): Promise<void> {
    return this.change('broker_finalize', step, 'spends', async (signal) => {
      const before = await readFeatureLevels(this.kafka, signal);
      await raiseFeatureLevels(this.kafka, signal);
      return [{ change: 'features', before, after: await readFeatureLevels(this.kafka, signal) }];
    });
  }

  /** Gives what moves brokers to their other addresses while they are down, if a step asks for that. */
  refitFor(step: string, address: 'same' | 'new' = 'same'): Refit | undefined {
    if (address === 'same') return undefined;
    return async (nodes) => {
      this.isSpent = true;
      const moves = nodes.map((node) => ({ node, ...this.layout.addressesOf(node) }));
      for (const node of nodes) await this.layout.readdress(node);
      return async () => {
        for (const { node, current, other } of moves) {
          const found = await Promise.all([current, other].map(reach));
          const after = [current, other].filter((_, index) => found[index] !== 'refused');
          this.record(step, { change: 'address', node, before: [current], after });
        }
      };
    };
  }

  /** Lets a follower that lags catch up. */
  async clear(signal: AbortSignal): Promise<void> {
    if (!this.lagging) return;
    this.layout.replication.release(this.lagging.node);
    this.lagging = undefined;
    await this.settle(signal);
  }

  private get layout(): Layout {
    const { layout } = this.context.cluster;
    if (!layout) throw new Error('this cluster was not started for such a change');
    return layout;
  }

  /** Makes a change as one operation. A halt lets it finish, and if it doesn't finish the cluster is not used again. */
  private async change(
    name: string,
    step: string,
    effect: 'mends' | 'spends',
    work: (signal: AbortSignal) => Promise<ClusterChange[]>,
  ): Promise<void> {
    const { lateSignal } = this.context;
    const wasSpent = this.isSpent;
    this.isSpent = true;
    for (const change of await this.context.operate(name, step, () => work(lateSignal), lateSignal))
      this.record(step, change);
    this.isSpent = wasSpent || effect === 'spends';
  }

  private changeBrokers(
    name: string,
    step: string,
    within: number,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    return this.change(name, step, 'spends', async (signal) => {
      const before = await liveBrokers(this.kafka, signal);
      await work(signal);
      await this.settle(signal, within);
      return [{ change: 'brokers', before, after: await liveBrokers(this.kafka, signal) }];
    });
  }

  private settle(signal: AbortSignal, within = RETURN_BOUND): Promise<void> {
    return awaitSettled(this.kafka, this.outages.running, signal, within);
  }

  /** Counts the run's partitions of which a live broker has a replica that is not in sync. */
  private async countBehind(node: number, signal: AbortSignal): Promise<number> {
    if (!(await liveBrokers(this.kafka, signal)).includes(node)) return 0;
    const partitions = await listPartitions(this.kafka, [...this.context.program.topics.keys()], signal);
    return partitions.filter(({ replicaNodes, isrNodes }) => replicaNodes.includes(node) && !isrNodes.includes(node))
      .length;
  }

  private record(step: string, fact: ClusterChange): void {
    this.context.recorder.history({ source: 'environment', kind: 'change', step, fact });
  }
}
