import { ROUTES, routedClients } from '../../formats/faults/usage.ts';
import { isRefused } from '../../formats/protocol/client.ts';
import type { RulesByAction } from './rules.ts';

export const clientRules: RulesByAction = {
  'client.open': {
    check({ step: { args } }, { scenario }) {
      const routed = routedClients(scenario);
      if (!routed.includes(args.as)) return [];
      return [
        args.connect_with !== undefined && [
          ['connect_with'],
          'a client that faults are aimed at connects in the usual way',
        ],
        routed.length > ROUTES && [['as'], `faults can be aimed at ${ROUTES} clients at most`],
      ];
    },
    proves: ({ args }) => [isRefused(args.connect_with) && 'SEC-101'],
    apply({ step: { args } }, { processes }) {
      if (args.process !== undefined && !processes.has(args.process)) processes.set(args.process, 'running');
    },
  },
  close: {
    // A handle that failed to open needs no close, so a scenario loses nothing where this step is skipped.
    proves: () => [],
    apply({ step: { args } }, { handles }) {
      for (const [name, handle] of handles) {
        const opener = handle.opener?.args ?? {};
        if (name === args.on || ('client' in opener && opener.client === args.on)) handle.isClosed = true;
      }
    },
  },
};
