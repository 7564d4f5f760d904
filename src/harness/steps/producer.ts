import { setTimeout as delay } from 'node:timers/promises';
import { transactionState } from '../../environment/witness/state-transactions.ts';
import { fromBuffer, mapContent } from '../../formats/bytes.ts';
import { expandRecords, type RecordSpec } from '../../formats/records.ts';
import { DEFAULT_BOUND } from '../../formats/scenario.ts';
import type { Query } from '../../formats/state.ts';
import type { ProgramStep } from '../../program/compile.ts';
import { nameAttempt } from '../../program/operations.ts';
import { type Call, isAcknowledged } from '../adapter-session.ts';
import { Halt } from '../halt.ts';
import { materialize } from '../values.ts';
import { issue, retryStep, settle, type WitnessHooks, type WitnessHooksByCommand } from './calls.ts';
import { consumerOf } from './consumer.ts';
import type { StepContext, StepSequence } from './context.ts';

export async function send(
  context: StepContext,
  sequence: StepSequence,
  placed: ProgramStep<'producer.send'>,
): Promise<void> {
  const { args, expect } = placed.step;
  const { on: _on, wait, within, every, ...fields } = args;
  for (const [index, specs] of expandRecords(fields).entries()) {
    if (index > 0 && every > 0) await delay(every, undefined, { signal: context.signal });
    if (expect.may_fail_first) await sendUntilAcknowledged(context, sequence, placed, specs);
    else if (wait) await (await issueSend(context, sequence, placed, specs))(within);
    else sequence.pending.push(await issueSend(context, sequence, placed, specs));
  }
}

/** Issues one `producer.send` command, and returns a function that waits for its terminals. */
async function issueSend(
  context: StepContext,
  sequence: StepSequence,
  { id, step: { args, expect } }: ProgramStep<'producer.send'>,
  specs: RecordSpec[],
): Promise<(within?: number) => Promise<void>> {
  const records = specs.map((spec) => {
    const { operation, topic, partition, timestamp } = spec;
    return { operation, topic, partition, ...mapContent(materialize(spec), fromBuffer), timestamp };
  });
  const call = await issue<'producer.send'>(
    context,
    sequence,
    { command: 'producer.send', handle: args.on, records },
    id,
  );
  const finish = async (operations: string[], bound = args.within): Promise<void> => {
    await settle(context, call, { within: bound, expect });
    await awaitTerminals(context, call, operations, bound);
  };
  const all = records.map(({ operation }) => operation);
  for (const operation of all) {
    const hasEnded = (): boolean => context.session.sends.get(operation)?.end !== undefined;
    context.progress.awaitable.set(operation, { hasEnded, finish: (bound) => finish([operation], bound) });
  }
  return (bound) => finish(all, bound);
}

function sendUntilAcknowledged(
  context: StepContext,
  sequence: StepSequence,
  placed: ProgramStep<'producer.send'>,
  specs: RecordSpec[],
): Promise<void> {
  return retryStep(context, { within: placed.step.args.within, expect: placed.step.expect }, async (attempt) => {
    const renamed = specs.map((spec) => {
      const operation = nameAttempt(spec.operation, attempt);
      return { ...spec, operation, value: spec.value === spec.operation ? operation : spec.value };
    });
    await (await issueSend(context, sequence, placed, renamed))();
    const sends = renamed.flatMap(({ operation }) => context.session.sends.get(operation) ?? []);
    const failed = sends.find((send) => !isAcknowledged(send));
    return failed && (failed.end?.error ?? failed.call.answer?.error ?? { kind: 'other', message: 'no reason given' });
  });
}

async function awaitTerminals(
  context: StepContext,
  call: Call<'producer.send'>,
  operations: string[],
  within: number,
): Promise<void> {
  const since = context.recorder.now();
  // If the command was answered and a send was neither accepted nor rejected, that send will get no terminal either.
  let open = operations
    .flatMap((operation) => context.session.sends.get(operation) ?? [])
    .filter(({ isAdmitted }) => isAdmitted);
  const haveEnded = (): boolean => {
    while (open.at(-1)?.end) open.pop();
    return open.length === 0;
  };
  if (await context.until(haveEnded, within)) return;
  open = open.filter(({ end }) => !end);
  context.overdue(
    call.command.id,
    open.map(({ record }) => record.operation),
    since,
  );
}

/** Waits until no transaction under these IDs is between its decision and its markers. */
export async function awaitMarkers(context: StepContext, ids: string[], signal: AbortSignal): Promise<void> {
  for (const id of new Set(ids)) {
    const isWritten = async (): Promise<boolean> =>
      !(await transactionState(context.cluster.kafka, id, signal))?.startsWith('Prepare');
    if (!(await context.poll(isWritten, DEFAULT_BOUND, signal)))
      throw new Error(`the markers of the transaction ${id} were never written`);
  }
}

export function transactionalIdOf({ command }: Call): string[] {
  return command.command === 'producer.open' && command.transactional_id !== null ? [command.transactional_id] : [];
}

/** The committed offsets that a `transaction.offsets` command can touch. */
function offsetQueries(
  context: StepContext,
  { consumer, offsets }: Pick<Call<'transaction.offsets'>['command'], 'consumer' | 'offsets'>,
): Query[] {
  const { command, handle } = consumerOf(context, consumer);
  return (offsets ?? [...handle.latest.values()]).map(({ topic, partition }) => ({
    kind: 'committed',
    group: command.group,
    topic,
    partition,
  }));
}

const endOfTransaction: WitnessHooks<'transaction.commit' | 'transaction.abort'> = {
  async after(context, { command, answer }) {
    const producer = context.session.handles.get(command.handle);
    const own = producer?.calls ?? [];
    const inTransaction = own.slice(own.findLastIndex((call) => call.command.command === 'transaction.begin') + 1);
    const queries = inTransaction.flatMap((call) =>
      call.command.command === 'transaction.offsets' ? offsetQueries(context, call.command) : [],
    );
    const [id] = producer ? transactionalIdOf(producer.open) : [];
    if (answer?.error || id === undefined) return;
    const state = await transactionState(context.cluster.kafka, id, context.signal);
    context.observer.note(command.id, [{ kind: 'transaction', transactional_id: id, state }]);
    if (queries.length === 0) return;
    // The client has not really ended the transaction, and its offsets can't be read for as long as it is open.
    if (state === 'Ongoing' && own.at(-1)?.command.id === command.id) throw new Halt();
    await awaitMarkers(context, [id], context.signal);
    await context.observer.observe(command.id, queries, context.signal);
  },
};

export const producerHooks: WitnessHooksByCommand = {
  'transaction.offsets': {
    async before(context, command) {
      // Offsets that this transaction already holds can't be read until it ends, and were read before they were added.
      const previous = context.session.handles
        .get(command.handle)
        ?.calls.findLast(
          (call) => call.command.command === 'transaction.begin' || call.command.command === 'transaction.offsets',
        );
      if (previous?.command.command === 'transaction.offsets') return undefined;
      const facts = await Promise.all(
        offsetQueries(context, command).map((query) => context.observer.query(query, context.signal)),
      );
      return (id) => context.observer.note(id, facts, 'before');
    },
    async after(context, { command }) {
      await context.observer.observe(
        command.id,
        [{ kind: 'group', group: consumerOf(context, command.consumer).command.group }],
        context.signal,
      );
    },
  },
  'transaction.commit': endOfTransaction,
  'transaction.abort': endOfTransaction,
};
