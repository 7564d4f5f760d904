// What the witness reads around a consumer's questions, so that the verifier can check their answers.
import type { Query } from '../../formats/state.ts';
import type { TopicPartition } from '../../formats/values.ts';
import type { WitnessHooks, WitnessHooksByCommand } from './calls.ts';
import { committedQueries, consumerOf } from './consumer.ts';
import type { StepContext } from './context.ts';

type Question = 'consumer.committed' | 'consumer.list_offsets';

/** The truth may change while a call is in flight, so it is read both before the call and after it. */
function readingAround(
  queriesOf: (context: StepContext, command: { handle: string; partitions: TopicPartition[] }) => Query[],
): WitnessHooks<Question> {
  return {
    async before(context, command) {
      const queries = queriesOf(context, command);
      const facts = await Promise.all(queries.map((query) => context.observer.query(query, context.signal)));
      return (id) => context.observer.note(id, facts, 'before');
    },
    async after(context, { command }) {
      await context.observer.observe(command.id, queriesOf(context, command), context.signal);
    },
  };
}

export const questionHooks: WitnessHooksByCommand = {
  'consumer.committed': readingAround((context, { handle, partitions }) =>
    committedQueries(consumerOf(context, handle).command.group, partitions),
  ),
  'consumer.list_offsets': readingAround((_context, { partitions }) =>
    partitions.map((place) => ({ kind: 'watermarks', ...place })),
  ),
};
