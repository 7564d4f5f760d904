// Runs the track record and the conformance table, keeps a summary of the evidence, and rewrites docs/results.md.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { execa } from 'execa';
import { findManifest } from '../src/catalog/bundled.ts';
import { needsOf, whyUnsupported } from '../src/catalog/needs.ts';
import { loadPack } from '../src/catalog/packs.ts';
import { findBundled, selectScenarios } from '../src/catalog/scenarios.ts';
import { loadSubject } from '../src/catalog/subjects.ts';
import { InvalidError, TestlabError, UsageError } from '../src/formats/errors.ts';
import { DEFAULT_EVIDENCE } from '../src/qualification/bundle.ts';
import { verifyIntact } from '../src/qualification/verify.ts';
import { resolveSubject } from '../src/subject/resolve.ts';
import { listenForInterruption } from '../src/system/interruption.ts';
import { packageRoot } from '../src/system/paths.ts';
import { headline, RESULTS_PAGE, resultsPage } from './generated/results.ts';
import { readBugs } from './results/bugs.ts';
import { Summaries } from './results/summaries.ts';
import { summarize } from './results/summarize.ts';
import { listWork, nameOf } from './results/work.ts';

/** A plan must have something to run, and every subject supports this scenario. */
const FILLER = 'producer/round-trip';

const options = new Command('npm run results --')
  .description('Run what the results page still lacks, and rewrite it. After Ctrl-C, the next call goes on from there.')
  .addOption(new Option('--only <part>', 'one part of the page').choices(['bugs', 'conformance']))
  .option('--subject <name...>', 'only these subjects, each a name or a name@version')
  .option('--scenario <pattern...>', 'only these IDs, globs or families')
  .option('--again', 'also run what has a result already', false)
  .option('--from <dir...>', 'run nothing, and take this sealed evidence')
  .option('--jobs <n>', 'runs side by side')
  .option('--evidence <dir>', 'where to put the evidence', DEFAULT_EVIDENCE)
  .parse()
  .opts<{
    only?: 'bugs' | 'conformance';
    subject?: string[];
    scenario?: string[];
    again: boolean;
    from?: string[];
    jobs?: string;
    evidence: string;
  }>();
const summaries = new Summaries();
const signal = listenForInterruption();

await attempt(async () => {
  if (options.from) for (const directory of options.from) await attempt(() => importEvidence(directory));
  else for (const [subject, scenarios] of chooseWork()) await attempt(() => run(subject, scenarios));
  writeFileSync(join(packageRoot, RESULTS_PAGE), resultsPage());
  console.log(headline(readBugs(), summaries));
});

/** One subject that this machine can't install doesn't stand in the way of the rest. */
async function attempt(action: () => Promise<void>): Promise<void> {
  try {
    if (!signal.aborted) await action();
  } catch (error) {
    if (!(error instanceof TestlabError)) throw error;
    console.error(error.message);
    process.exitCode = error.exitCode;
  }
}

function chooseWork(): Map<string, string[]> {
  const { only, subject: subjects = [], scenario: patterns, again } = options;
  for (const subject of subjects) findManifest('subject', nameOf(subject));
  const chosen = patterns?.flatMap((pattern) => selectScenarios(pattern).map(({ id }) => id));
  const bugs = only === 'conformance' ? [] : Object.values(readBugs()).flat();
  const conformance = only === 'bugs' ? [] : loadPack('all').map(({ id }) => id);
  return listWork({ bugs, conformance, subjects, again, isChosen: (id) => chosen?.includes(id) ?? true }, summaries);
}

async function run(subject: string, scenarios: string[]): Promise<void> {
  console.error(`\n${subject}: ${scenarios.length} to run`);
  const client = (await resolveSubject(loadSubject(subject), { signal, progress: console.error })).subject;
  const canRun = scenarios
    .flatMap((id) => findBundled(id) ?? [])
    .some((scenario) => !whyUnsupported(needsOf(scenario), client));
  const flags = [
    '--subject',
    subject,
    '--evidence',
    options.evidence,
    ...(options.jobs ? ['--jobs', options.jobs] : []),
  ];
  const { stdout } = await execa(
    process.execPath,
    [join(packageRoot, 'bin/testlab.js'), 'run', ...scenarios, ...(canRun ? [] : [FILLER]), ...flags, '--json'],
    // An interrupted run seals what it has, which can take a while.
    { stderr: 'inherit', reject: false, cancelSignal: signal, forceKillAfterDelay: false },
  );
  const evidence = stdout === '' ? undefined : JSON.parse(stdout).evidence;
  if (typeof evidence !== 'string') throw new InvalidError(`${subject} was not run.`);
  await importEvidence(evidence);
}

async function importEvidence(directory: string): Promise<void> {
  const verified = await verifyIntact(directory);
  if (!('plan' in verified)) throw new UsageError(`${directory} is a single run. Name the evidence that holds it.`);
  const { subject, summary } = summarize(verified);
  // A run that Ctrl-C cut short must not take the place of an earlier result.
  summaries.add(subject, signal.aborted ? { ...summary, invalid: [] } : summary);
}
