import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { EnvironmentChoice } from '../../catalog/environments.ts';
import { findBundled } from '../../catalog/scenarios.ts';
import { DEFAULT_FILES, loadSubject, type SubjectSpec } from '../../catalog/subjects.ts';
import { readJson } from '../../evidence/read.ts';
import type { CellSettings } from '../../formats/cell-settings.ts';
import type { Environment } from '../../formats/environment.ts';
import { Scenario } from '../../formats/scenario.ts';
import { chooseSealedSubject, chooseSubject } from '../../library/subject.ts';
import { qualifyEach } from '../../qualification/ad-hoc.ts';
import { type LocatedFindings, loadFindings } from '../../qualification/findings.ts';
import { executeAndPrint, locateEvidence, type RunFlags } from '../session.ts';
import { printJson, tell } from '../terminal.ts';

/** Runs again what didn't pass in some evidence, each with the settings and environment that it had there, unless a flag names another environment. */
export async function runFailed(
  path: string | undefined,
  among: Scenario[] | undefined,
  flags: RunFlags,
): Promise<number> {
  const earlier = await loadFindings(locateEvidence(path));
  const wanted: { scenario: Scenario; choice: EnvironmentChoice; settings: CellSettings }[] = [];
  for (const { id, environment, env, options, style } of earlier.plan.cells) {
    const runs = earlier.verdict.cells.find((cell) => cell.id === id)?.runs ?? [];
    for (const run of runs.filter(({ status }) => status !== 'passed')) {
      // Today's version of a scenario is preferred to the sealed one, as the fix may have been to the scenario.
      let scenario = among ? among.find((each) => each.id === run.scenario) : findBundled(run.scenario);
      if (!among && run.evidence !== null)
        scenario ??= await readJson(join(earlier.directory, run.evidence), 'scenario.json', Scenario);
      if (scenario) wanted.push({ scenario, choice: override(environment, flags), settings: { env, options, style } });
      else if (!among) tell(`${run.scenario} never started and is not bundled, so name its file to run it.`);
    }
  }
  if (wanted.length === 0) {
    tell('There is nothing to run again.');
    if (flags.json) printJson({ status: 'passed', gate: 'pass', evidence: null, runs: [], unsupported: [] });
    return 0;
  }
  const { repeat = 1, witness } = flags;
  return executeAndPrint(qualifyEach(wanted, repeat, witness && [witness]), chooseFailedSubject(earlier, flags), flags);
}

function override(environment: Environment, flags: RunFlags): EnvironmentChoice {
  const { driver = environment.driver, kafka, brokers, security } = flags;
  const base = driver === 'model' || driver === 'external' ? undefined : environment;
  return {
    driver,
    kafka: kafka ?? base?.kafka ?? undefined,
    brokers: brokers ?? base?.brokers,
    security: security ?? base?.security,
  };
}

/**
 * Chooses the subject for the new runs: today's version of the one that failed, if a flag, the default manifest or the
 * bundled subjects have it, and otherwise the sealed copy.
 */
function chooseFailedSubject({ plan: { subject }, directory }: LocatedFindings, flags: RunFlags): SubjectSpec {
  const { candidate, version } = flags;
  const isReplaced = candidate !== undefined || version !== undefined;
  if (flags.subject !== undefined) return chooseSubject(flags);
  if (DEFAULT_FILES.some(existsSync) && loadSubject().manifest.id === subject.id) return chooseSubject(flags);
  if (subject.adapter === subject.id && isReplaced) return loadSubject(subject.id, candidate, version);
  if (subject.adapter === subject.id && subject.package?.source === 'registry')
    return loadSubject(`${subject.id}@${subject.package.version}`);
  tell('This runs the copy of the subject that was sealed. To try your changes, add --subject or --candidate.');
  return chooseSealedSubject(subject, directory, flags);
}
