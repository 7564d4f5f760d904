import { withDeadline } from '../../system/deadline.ts';
import type { RunContext } from '../context.ts';
import { Addresses } from './addresses.ts';
import { Changes } from './changes.ts';
import type { Lease } from './lease.ts';
import { Outages } from './outages.ts';
import { Policies } from './policies.ts';
import { Relays } from './relays.ts';

/** Undoing faults has its own deadline, because they may have been left in force when the run's deadline passed. */
const CLEARING_DEADLINE = 150_000;

/** The faults of one run. */
export class Faults {
  readonly lease: Lease;
  readonly addresses: Addresses;
  readonly outages: Outages;
  readonly changes: Changes;
  readonly policies: Policies;
  readonly relays: Relays;
  private readonly context: RunContext;

  constructor(context: RunContext, lease: Lease) {
    this.context = context;
    this.lease = lease;
    this.addresses = new Addresses(context);
    this.outages = new Outages(context);
    this.changes = new Changes(context, this.outages);
    this.policies = new Policies(context, lease.principal);
    this.relays = new Relays(context, lease.routes);
  }

  /** Whether a fault in force may keep this client's requests from the broker. */
  isAimedAt(client: string): boolean {
    return this.relays.isAimedAt(client) || this.policies.isDenying || this.outages.running.length === 0;
  }

  /** Rejects unless the brokers and the relays respond. A broker that the scenario stopped is not probed. */
  async probe(signal: AbortSignal): Promise<void> {
    this.outages.checkElectionTime();
    await Promise.all([this.context.cluster.probe(signal), this.relays.ping(signal)]);
  }

  /** Undoes the faults that are still in force. Returns false if one may remain, or if the cluster has changed for good. */
  async clear(interruption: AbortSignal): Promise<boolean> {
    const signal = withDeadline(interruption, CLEARING_DEADLINE);
    await this.relays.stop(signal);
    await this.addresses.clear();
    try {
      await this.changes.clear(signal);
      await this.outages.clear(signal);
      await this.policies.clear(signal);
      const calls = [...this.context.session.calls.values()];
      return !this.changes.isSpent && !calls.some(({ command }) => command.command === 'admin.alter_broker_settings');
    } catch {
      if (signal.aborted && !interruption.aborted)
        this.context.recorder.history({
          source: 'harness',
          kind: 'trouble',
          message: 'could not undo its faults in time',
        });
      return false;
    }
  }
}
