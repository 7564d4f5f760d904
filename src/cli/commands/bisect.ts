import { executeBisection } from '../../library/bisect.ts';
import { BisectOptions, readOptions } from '../../library/options.ts';
import { plain } from '../../report/text.ts';
import { newTask } from '../output.ts';
import { print, printJson, tell } from '../terminal.ts';

export async function bisect(scenarios: string[], { json, ...flags }: { json?: boolean }): Promise<void> {
  const result = await executeBisection(
    readOptions(BisectOptions, { ...flags, scenarios, signal: newTask().signal, onMessage: tell }),
  );
  if (json) return printJson(result);
  const { last_good, first_bad, contracts, skipped } = result;
  const lines = [
    `Last good: ${last_good}`,
    `First bad: ${first_bad}, which breaks ${contracts.join(', ')}`,
    ...(skipped.length > 0
      ? [`Skipped, so that the change may be in one that lies between those: ${skipped.join(', ')}`]
      : []),
  ];
  print(lines.map(plain).join('\n'));
}
