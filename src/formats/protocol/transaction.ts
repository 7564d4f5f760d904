import { z } from 'zod';
import { Name, TopicOffset } from '../values.ts';
import { commitNeed, membership, offsetsOrPosition } from './consumer.ts';
import { command } from './define.ts';
import { AllowedErrors } from './failure.ts';

export const transactionCommands = {
  'transaction.begin': command({
    summary:
      "Begins a transaction. The producer's sends belong to it until it ends, and `acknowledged` means stored but not yet committed.",
    on: ['producer'],
    args: {},
  }),
  'transaction.offsets': command({
    summary: "Adds offsets of a consumer's group to the transaction: these, or with null the consumer's own position.",
    on: ['producer'],
    args: { consumer: Name, offsets: offsetsOrPosition },
    result: { offsets: z.array(TopicOffset).describe('The offsets that the client was handed.'), ...membership },
    needs: (args) => ['transactions.offsets', commitNeed(args)],
  }),
  'transaction.commit': command({
    summary: 'Commits the transaction.',
    on: ['producer'],
    args: {},
    expect: { fails: AllowedErrors.optional().describe('The commit must fail, with one of these errors.') },
  }),
  'transaction.abort': command({ summary: 'Aborts the transaction.', on: ['producer'], args: {} }),
};
