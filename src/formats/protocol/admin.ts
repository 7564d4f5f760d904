import { ADMIN_CALLS } from '../admin/calls.ts';
import { command, opening } from './define.ts';

export const adminCommands = {
  'admin.open': command({
    summary:
      'Creates an admin handle. Where a client takes one resource at a time, its adapter makes one call for each.',
    opens: 'admin',
    args: opening.args,
    given: opening.given,
    result: opening.result,
    needs: (args) => ['real Kafka', 'admin', ...opening.needs(args)],
  }),
  ...ADMIN_CALLS,
};
