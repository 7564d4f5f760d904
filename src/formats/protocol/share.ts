import { z } from 'zod';
import { Duration, GroupName, listOf, Name, TopicName, TopicOffset, TopicPartition } from '../values.ts';
import { command, control, opening, option, optionNeeds } from './define.ts';
import { Failure, mayReport } from './failure.ts';

export const Decision = z.enum(['accept', 'release', 'reject']);
export type Decision = z.infer<typeof Decision>;

export const shareCommands = {
  'share.open': command({
    summary:
      'Creates a member of a share group, with explicit acknowledgement. It polls until it acquires a batch, reports that as `records`, and polls again once each record of it is acknowledged.',
    opens: 'share',
    args: {
      ...opening.args,
      group: GroupName.default('group'),
      topics: listOf(TopicName),
      max_records: option(z.int().min(1)),
      acquire_mode: z
        .enum(['batch_optimized', 'record_limit'])
        .default('batch_optimized')
        .describe('Under `record_limit`, `max_records` is strict. Otherwise a stored batch is acquired whole.'),
      fetch_max_wait: Duration.default(100),
      reset: z.enum(['earliest', 'latest']).default('earliest').describe('Set on the group, before the member joins.'),
      isolation: z
        .enum(['read_uncommitted', 'read_committed'])
        .default('read_uncommitted')
        .describe('Set on the group, before the member joins.'),
      // Longer than a step's bound, so that an expiry never rescues a record that the client has lost.
      lock_duration: Duration.default(60_000).describe(
        'How long an acquired record stays locked. The environment sets it on the group.',
      ),
    },
    local: ['reset', 'isolation', 'lock_duration'],
    expect: { may_report: mayReport },
    given: opening.given,
    result: opening.result,
    needs: (args) => [
      'share',
      'share groups',
      ...(args.acquire_mode === 'record_limit' ? (['share.record_limit', 'stable share groups'] as const) : []),
      ...opening.needs(args),
      ...optionNeeds(args, ['max_records']),
    ],
  }),
  'share.acknowledge': command({
    summary: 'Gives the client one decision for each held record, in their order, and waits for the broker to answer.',
    on: ['share'],
    args: {
      decision: Decision.default('accept').describe('For the whole batch. `acquire` can decide record by record.'),
      commit: z
        .boolean()
        .default(true)
        .describe('False leaves the decisions to `close`, which must fail unless they took effect. Polling stops.'),
    },
    local: ['decision'],
    given: { decisions: z.array(TopicOffset.extend({ decision: Decision })) },
    result: {
      partitions: z
        .array(TopicPartition.extend({ error: Failure.nullish() }))
        .describe("The client's outcome for each partition. Empty without `commit`."),
    },
    needs: (args) => [!args.commit && 'share.commits_on_close'],
  }),
};

export const shareControls = {
  acquire: control({
    summary:
      'Acknowledges batch after batch, until the share members have between them acquired these records. No others may come.',
    on: ['share'],
    args: {
      records: listOf(Name).describe('Names of sends and writes.'),
      also: listOf(Name).default([]).describe('Records that may come too, and need not.'),
      decide: z
        .record(
          Name,
          listOf(Decision).refine((list) => list.length > 0, 'expected a decision'),
        )
        .default({})
        .describe(
          "Maps a record's name to a list of decisions, one for each time that it is delivered. The step waits for all of those deliveries. A record that is not listed gets one `accept`.",
        ),
      hold: z
        .boolean()
        .default(false)
        .describe('Acknowledge nothing, and wait only until each member holds some of the records.'),
    },
    expect: {
      delivery_count: z.int().min(1).optional().describe('The least delivery count that each record may have.'),
      largest_batch: z.int().min(1).optional().describe('The most records that any batch may have.'),
      batches: listOf(z.int().min(1)).optional().describe('How many records each batch must have, in turn.'),
    },
    // These can leave a batch held at a close, and the preview in 4.1 doesn't count a delivery that ends so.
    needs: ({ hold, decide }) => [
      (hold || Object.values(decide).some((decisions) => decisions.at(-1) === 'release')) && 'stable share groups',
    ],
  }),
};

/** The decisions that an `acquire` step makes on each operation's record. `operations` looks up what names stand for. */
export function planDecisions(
  { records, decide }: { records: string[]; decide: Record<string, Decision[]> },
  operations: (names: string[]) => string[],
): Map<string, Decision[]> {
  const plan = new Map<string, Decision[]>(operations(records).map((operation) => [operation, ['accept']]));
  // A record's own name overrides that of its set, wherever it is written.
  const named = Object.entries(decide).map(([name, decisions]) => ({ members: operations([name]), decisions }));
  for (const { members, decisions } of named.sort((a, b) => b.members.length - a.members.length))
    for (const operation of members.filter((each) => plan.has(each))) plan.set(operation, decisions);
  return plan;
}
