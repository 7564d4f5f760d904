// Sealed evidence for the tests of the HTML report. It comes from stories and from recorded runs, so it needs no broker.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REQUESTS } from '../../../src/evidence/recorder.ts';
import { loadFindings } from '../../../src/qualification/findings.ts';
import { writeReport } from '../../../src/qualification/report.ts';
import { knownFailure, MODEL, STORIES, SUBJECT, sealRun, sending } from '../../evidence/forge.ts';
import { cell, qualificationOf, qualify } from '../../qualification/bench.ts';
import { scratch } from '../../support/scratch.ts';
import { RECORDED } from '../../verifier/recorded.ts';

/** Writes the HTML report of these directories, and returns its file. */
export async function writePage(...directories) {
  return writePageOf(await Promise.all(directories.map(loadFindings)));
}

export async function writePageOf(sources) {
  const file = join(scratch(), 'report.html');
  writeFileSync(file, await writeReport(sources, 'html'));
  return file;
}

/** Seals a story's evidence, or a recorded run, as the directory of one run. */
export async function sealAlone(told, files = {}) {
  const { scenario, subject, environment = MODEL, witnesses, requests = [] } = told;
  const inputs = { scenario, subject: { ...SUBJECT, ...subject }, environment };
  const watched =
    requests.length > 0 ? { [REQUESTS]: requests.map((each) => `${JSON.stringify(each)}\n`).join('') } : {};
  return (await sealRun({ parent: scratch(), inputs, witnesses }, told, { ...watched, ...files })).directory;
}

export const recorded = (name) => new Map(RECORDED).get(name)();

/**
 * A qualification in which known failures come before new ones in every order that the evidence has: of IDs, of cells, of
 * contracts and of violations. The cell `optional` is not gating.
 */
export async function qualifyWithKnownFailures() {
  const sevenLost = ['b', 'c', 'd', 'e', 'f', 'g'].reduce((tale, name) => tale.send(name), sending());
  const stories = {
    'a/known': STORIES.failed(),
    'b/optional': STORIES.failed(),
    'c/invalid': STORIES.invalid(),
    'y/seventh': sevenLost.evidence(),
    'z/second-contract': sending().store('a').terminal('a').send('b').evidence(),
    ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`m/passes-${index + 10}`, STORIES.passed()])),
  };
  const scenarios = Object.entries(stories).map(([id, { scenario }]) => ({
    ...scenario,
    id,
    title: `The story ${id}`,
  }));
  const isOptional = ({ id }) => id === 'b/optional';
  const known_failures = [
    knownFailure({ scenario: ['a/known'] }),
    knownFailure({ scenario: ['y/seventh'], step: ['2', '3', '4', '5', '6', '7'] }),
    knownFailure({ scenario: ['z/second-contract'], contract: ['PROD-002'], reason: 'Told twice.' }),
  ];
  const qualification = qualificationOf(
    cell('optional', { gating: false, scenarios: scenarios.filter(isOptional) }),
    cell('main', { scenarios: scenarios.filter((scenario) => !isOptional(scenario)) }),
  );
  const ends = ({ inputs }) => stories[inputs.scenario.id];
  return qualify(qualification, { ends, subject: { ...SUBJECT, known_failures } });
}
