import type { Scenario, Step } from '../formats/scenario.ts';

/** The setting for how many replicas a partition needs in sync, to take a write that waits for all of them. */
export const MIN_IN_SYNC = 'min.insync.replicas';

type Declared = Scenario['topics'][string];

/** A topic as its scenario declares it. */
export interface ProgramTopic extends Declared {
  /** Each value that the declaration or a step gives a setting, at any time in the run. */
  given: [name: string, value: string | null][];
}

/** The run's topics, by the names that they have on the cluster. The steps already have the prefix. */
export function describeTopics({ topics }: Scenario, steps: Step[], prefix: string): Map<string, ProgramTopic> {
  const changes = steps.flatMap(settingsGivenBy);
  return new Map(
    Object.entries(topics).map(([name, declared]) => {
      const own = changes.filter(({ topic }) => topic === prefix + name);
      const given = [declared, ...own].flatMap(({ settings }) => Object.entries(settings));
      return [prefix + name, { ...declared, given }];
    }),
  );
}

/** Whether compaction may take records out of the middle of a topic's log. */
export function mayBeCompacted(topic: ProgramTopic | undefined): boolean {
  const policies = topic?.given.flatMap(([name, value]) => (name === 'cleanup.policy' && value?.split(',')) || []);
  return policies?.some((policy) => policy.trim() === 'compact') ?? false;
}

/** Whether the broker may delete a topic's oldest records within the short life of a run. */
export function mayExpire(topic: ProgramTopic | undefined): boolean {
  return topic?.given.some(([name]) => name === 'retention.ms' || name === 'retention.bytes') ?? false;
}

function settingsGivenBy({ action, args }: Step): { topic: string; settings: Record<string, string | null> }[] {
  if (action === 'broker.create_topic' || action === 'broker.configure_topic') return [args];
  return action === 'admin.create_topics' || action === 'admin.alter_settings' ? args.topics : [];
}
