import { ROUTES, routedClients } from '../../formats/faults/usage.ts';
import { isRefused } from '../../formats/protocol/client.ts';
import type { RulesByAction } from './rules.ts';

export const clientRules: RulesByAction = {
  'client.open': {
    check({ step: { args } }, { scenario }) {
      const routed = routedClients(scenario);
      const isRouted = routed.includes(args.as);
      const isRotating = args.connect_with === 'rotating';
      return [
        isRouted &&
          args.connect_with !== undefined &&
          !isRotating && [['connect_with'], 'a client that faults are aimed at connects in the usual way'],
        isRouted && routed.length > ROUTES && [['as'], `faults can be aimed at ${ROUTES} clients at most`],
        isRotating &&
          args.security === undefined && [
            ['connect_with'],
            'needs a `security`, as clients rotate passwords and tokens in different ways',
          ],
        args.connect_with !== undefined &&
          args.bootstrap?.includes('new_address') === true && [
            ['bootstrap'],
            'only the usual connection moves to a new address',
          ],
      ];
    },
    proves: ({ args }) => [isRefused(args.connect_with) && 'SEC-101'],
    apply({ step: { args } }, { processes }) {
      if (args.process !== undefined && !processes.has(args.process)) processes.set(args.process, 'running');
    },
  },
  'client.rotate': {
    check: ({ step: { args } }, state) => [
      state.openedAs(args.on, 'client.open')?.connect_with !== 'rotating' && [
        ['on'],
        'needs a client that was opened with `connect_with: rotating`',
      ],
    ],
    proves: () => ['SEC-103'],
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
