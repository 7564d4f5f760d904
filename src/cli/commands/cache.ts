import { UsageError } from '../../formats/errors.ts';
import { unknownName } from '../../formats/issues.ts';
import { plain } from '../../report/text.ts';
import { listCache, pruneCache } from '../../system/cache-contents.ts';
import { cacheRoot } from '../../system/paths.ts';
import { newTask } from '../output.ts';
import { print, printJson } from '../terminal.ts';

const ACTIONS = ['list', 'prune'];
const DEFAULT_DAYS = 30;

export async function cache(
  action = 'list',
  { unusedFor, json }: { unusedFor?: number; json?: boolean } = {},
): Promise<void> {
  if (!ACTIONS.includes(action)) throw new UsageError(unknownName('action', action, ACTIONS));
  if (action === 'list' && unusedFor !== undefined) throw new UsageError('--unused-for is for `testlab cache prune`.');
  const entries = await (action === 'list' ? listCache() : pruneCache(unusedFor ?? DEFAULT_DAYS, newTask()));
  if (json) return printJson({ directory: cacheRoot(), entries });
  const size = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  for (const { name, bytes, used } of entries)
    print(plain(`${used.slice(0, 10)}  ${size(bytes).padStart(9)}  ${name}`));
  const total = `${entries.length} ${entries.length === 1 ? 'entry' : 'entries'}, ${size(entries.reduce((sum, { bytes }) => sum + bytes, 0))}`;
  print(plain(action === 'list' ? `${cacheRoot()} holds ${total}.` : `Removed ${total}, from ${cacheRoot()}.`));
}
