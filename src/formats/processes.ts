import { control } from './protocol/define.ts';
import { Name } from './values.ts';

const args = { process: Name.describe('The `process` of a `client.open` step.') };

/** The steps that make an application die or stand still. They act on one of the further processes of the adapter. */
export const processControls = {
  'process.kill': control({ summary: 'Kills a process. Its handles are never closed.', args }),
  'process.freeze': control({ summary: 'Stops a process where it is. Its connections stay open.', args }),
  'process.thaw': control({ summary: 'Lets a frozen process run again.', args }),
};
export type ProcessAction = keyof typeof processControls;
