import type { Environment } from '../formats/environment.ts';
import type { RunManifest } from '../formats/evidence.ts';
import type { Reproducer } from './markdown.ts';
import type { RunPage } from './page/data.ts';
import { plain, shellWord } from './text.ts';

const PLACEHOLDER = 'RUN_DIRECTORY';

/**
 * The command that a run's page offers. A report can't name the place of its evidence: the same evidence gives the same
 * report wherever it lies, and in CI the two are downloaded apart. So a command that needs the run's own script finds the
 * run's directory, by its name and by the time at which the run started.
 */
export function commandForPage(
  reproduce: Reproducer,
  { id, scenario, started }: Pick<RunManifest, 'id' | 'scenario' | 'started'>,
  environment: Environment,
): RunPage['reproduce'] {
  const command = reproduce(scenario, environment, PLACEHOLDER);
  const script = `${PLACEHOLDER}/reproduction.sh`;
  if (!command.includes(script)) return { command: plain(command) };
  const find = `find . -name ${shellWord(id)} -exec grep -qsFe ${shellWord(started)} {}/manifest.json \\; -print -quit`;
  return {
    command: plain(command.replace(script, () => `"$(${find})/reproduction.sh"`)),
    note: "Run it in your project. It finds this run's script in the evidence, which can be anywhere below that directory.",
  };
}
