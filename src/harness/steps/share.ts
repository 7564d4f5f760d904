import { configure } from '../../environment/provision.ts';
import { append } from '../../formats/lists.ts';
import { allows } from '../../formats/protocol/failure.ts';
import type { Command } from '../../formats/protocol/index.ts';
import { type Decision, planDecisions } from '../../formats/protocol/share.ts';
import { offsetKey, type TopicOffset } from '../../formats/values.ts';
import { Halt } from '../halt.ts';
import type { Lane, Placed, Stage } from '../stage.ts';
import { perform } from './calls.ts';
import { locate } from './locate.ts';

/** Where a share group starts, what it may see and how long its locks last are settings of the group, not of a client. */
export async function configureShareGroup(stage: Stage, { id, step: { args } }: Placed<'share.open'>): Promise<void> {
  const settings = {
    'share.auto.offset.reset': args.reset,
    'share.isolation.level': args.isolation,
    'share.record.lock.duration.ms': String(args.lock_duration),
  };
  await stage.operate('broker.configure_group', id, () =>
    configure(stage.cluster.kafka, { group: args.group }, settings, stage.signal),
  );
}

/** Takes the batch that a member holds, and gives a decision for each of its records. */
export function decideHeld(
  stage: Stage,
  member: string,
  decide: (record: TopicOffset) => Decision,
): Command<'share.acknowledge'>['decisions'] {
  const held = stage.conversation.handles.get(member)?.inbox.splice(0) ?? [];
  return held.map(({ topic, partition, offset }) => ({
    topic,
    partition,
    offset,
    decision: decide({ topic, partition, offset }),
  }));
}

export async function acquire(
  stage: Stage,
  lane: Lane,
  placed: Placed<'acquire'>,
  record: (met: boolean) => void,
): Promise<boolean> {
  const { args } = placed.step;
  const met = args.hold
    ? await stage.until(() => args.on.every((member) => isHolding(stage, member)), args.within)
    : await acknowledgeAll(stage, lane, placed);
  record(met);
  const opens = args.on.map((member) => stage.conversation.handles.get(member)?.open.command);
  const groups = new Set(opens.flatMap((open) => (open?.command === 'share.open' ? open.group : [])));
  await stage.observer.observe(
    `step:${placed.id}`,
    [...groups].map((group) => ({ kind: 'group', group })),
    stage.signal,
  );
  return met;
}

async function acknowledgeAll(stage: Stage, lane: Lane, { id, step: { args } }: Placed<'acquire'>): Promise<boolean> {
  const scripts = await scriptsOf(stage, args);
  const waiting = new Set(scripts.keys());
  const decide = (record: TopicOffset): Decision => {
    const script = scripts.get(offsetKey(record)) ?? [];
    if (script.length <= 1) waiting.delete(offsetKey(record));
    // The last decision stays, for a released record that returns while others are still awaited.
    return (script.length > 1 ? script.shift() : script[0]) ?? 'accept';
  };
  const deadline = performance.now() + args.within;
  const holders = (): string[] => args.on.filter((member) => isHolding(stage, member));
  while (waiting.size > 0) {
    const left = deadline - performance.now();
    if (left <= 0 || !(await stage.until(() => holders().length > 0, left))) return false;
    for (const handle of holders()) {
      const { answer } = await perform<'share.acknowledge'>(
        stage,
        lane,
        { command: 'share.acknowledge', handle, commit: true, decisions: decideHeld(stage, handle, decide) },
        { step: id, within: args.within },
      );
      const allowed = stage.conversation.handles.get(handle)?.allowedErrors;
      if (answer?.result?.partitions.some(({ error }) => error && !allows(allowed, error))) throw new Halt();
    }
  }
  return true;
}

/** The decisions still to make on each record, by its place in the log. */
async function scriptsOf(stage: Stage, args: Placed<'acquire'>['step']['args']): Promise<Map<string, Decision[]>> {
  const alike = new Map<Decision[], string[]>();
  for (const [operation, decisions] of planDecisions(args, stage.operations)) append(alike, decisions, operation);
  const scripts = new Map<string, Decision[]>();
  for (const [decisions, operations] of alike)
    for (const place of await locate(stage, operations, args.within)) scripts.set(offsetKey(place), [...decisions]);
  return scripts;
}

function isHolding(stage: Stage, member: string): boolean {
  return (stage.conversation.handles.get(member)?.inbox.length ?? 0) > 0;
}
