import { unknownName } from '../../formats/issues.ts';
import type { RulesByAction } from './rules.ts';

export const brokerRules: RulesByAction = {
  'broker.await': {
    handles: ({ args }) => args.committed.map((name) => ['committed', name, 'consumer']),
    references: ({ args }) => [
      ['stored', args.stored, 'send'],
      ['compacted', args.compacted, 'write'],
    ],
  },
  'broker.write': {
    check: ({ step: { args } }, { stopped, brokers }) => [
      stopped.count >= brokers.size && [[], 'every broker is stopped, so nothing can be written'],
      args.transaction !== undefined &&
        args.anonymous !== undefined && [['anonymous'], 'a write in a transaction has a producer ID'],
    ],
    apply({ step: { args } }, { transactions }) {
      if (args.transaction !== undefined) transactions.add(args.transaction);
    },
  },
  'broker.end': {
    check: ({ step: { args } }, { transactions }) => [
      !transactions.has(args.transaction) && [
        ['transaction'],
        unknownName('open transaction', args.transaction, [...transactions]),
      ],
    ],
    apply({ step: { args } }, { transactions }) {
      transactions.delete(args.transaction);
    },
  },
  'broker.trickle': { proves: () => ['CONS-001'] },
};
