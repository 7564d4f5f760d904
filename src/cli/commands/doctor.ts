import { bundledNames } from '../../catalog/bundled.ts';
import { chooseEnvironment } from '../../catalog/environments.ts';
import { pinnedVersions } from '../../catalog/pins.ts';
import { loadSubject } from '../../catalog/subjects.ts';
import { checkEnvironment } from '../../environment/start.ts';
import { checkAddon } from '../../environment/witness/librdkafka/addon.ts';
import { InvalidError, TestlabError } from '../../formats/errors.ts';
import { plain } from '../../report/text.ts';
import { checkSubject } from '../../subject/install.ts';
import { fixFor, hintedSystem, MissingToolError } from '../../system/missing.ts';
import { socketsOf } from '../../system/sockets.ts';
import { newTask } from '../output.ts';
import { print, printJson } from '../terminal.ts';

interface Check {
  id: string;
  ready: boolean;
  problem: string | null;
  /** A shell command. */
  fix: string | null;
}

/** Says what this machine can run. It fetches nothing, and a gap is no failure: few machines need everything. */
export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const task = newTask();
  const checks = await Promise.all([
    ...pinnedVersions().map((kafka) => check(`native/${kafka}`, () => checkEnvironment(chooseEnvironment({ kafka })))),
    check('compose', () => checkEnvironment(chooseEnvironment({ driver: 'compose' }))),
    check('witness/librdkafka', checkAddon),
    check('leaks', checkLeaks),
    ...bundledNames('subject').map((name) => check(`subject/${name}`, () => checkSubject(loadSubject(name), task))),
  ]);
  if (json) return printJson({ checks });
  for (const { id, ready, problem, fix } of checks) {
    print(`${ready ? '✓' : '✗'} ${id}`);
    for (const line of problem?.split('\n') ?? []) print(`    ${plain(line)}`);
    if (fix) print(`    Fix: ${fix}`);
  }
  const { name, install } = hintedSystem();
  if (checks.some(({ fix }) => fix?.includes(install))) print(`\nThe fixes are for ${name}.`);
}

async function checkLeaks(): Promise<void> {
  if (socketsOf(process.pid)) return;
  throw new InvalidError('Leaks and busy loops are measured through /proc, so they are left unproven on this machine.');
}

async function check(id: string, attempt: () => Promise<unknown>): Promise<Check> {
  try {
    await attempt();
    return { id, ready: true, problem: null, fix: null };
  } catch (error) {
    if (!(error instanceof TestlabError)) throw error;
    return {
      id,
      ready: false,
      problem: error.message,
      fix: error instanceof MissingToolError ? fixFor(error.tools) : null,
    };
  }
}
