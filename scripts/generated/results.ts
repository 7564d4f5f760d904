import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { coversVersion } from '../../src/catalog/client-versions.ts';
import { loadPack } from '../../src/catalog/packs.ts';
import { loadSubject } from '../../src/catalog/subjects.ts';
import { symptomsOf } from '../../src/formats/known-failure.ts';
import { CONTRACTS } from '../../src/verifier/contracts.ts';
import { type Bug, type Bugs, judgeBug, readBugs } from '../results/bugs.ts';
import { type Outcome, RESULTS, Summaries } from '../results/summaries.ts';
import { bundledSubjects, nameOf } from '../results/work.ts';
import { page, table } from './markdown.ts';

export const RESULTS_PAGE = 'docs/results.md';

const code = (text: string): string => `\`${text}\``;
const familyOf = (scenario: string): string => scenario.replace(/\/.*/, '');
const show = (subject: string): string => subject.replace(/(.*)@/, '`$1` ');

export function resultsPage(): string {
  const [bugs, summaries] = [readBugs(), new Summaries()];
  const scenarios = loadPack('all').map(({ id }) => id);
  const versions = new Set(summaries.all().map(({ kafka }) => kafka));
  return page(
    '# Results',
    `${headline(bugs, summaries)} The tables are derived from sealed evidence, on Kafka ${[...versions].join(' and ')}.`,
    '## Conformance',
    "Each entry counts the scenarios that passed / failed / are unsupported, in `npx testlab run --pack all --subject <name>`. Each subject's manifest lists its known failures, with their causes.",
    conformanceTable(scenarios, summaries),
    ...unlistedFailures(scenarios, summaries),
    '## Track record',
    'A bug counts as caught if the command fails with the contract shown, and the same scenario passes with the other subject. That is a later version of the client, or another client if the bug is not fixed yet. Put `npx testlab` before each command.',
    '### The bugs that the scenarios were written for',
    bugTable(bugs.first, summaries),
    '### Further fixes',
    "These come from the clients' changelogs and issues, and are not a random sample: each bug had to be visible from outside. At the first try Testlab caught 14 of the 24, and scenarios were then written for the misses.",
    bugTable(bugs.further, summaries),
    '### Bugs that the first release missed',
    'The first release missed every one of these, and a scenario or a contract was then written for its kind.',
    bugTable(bugs.recent, summaries),
    '### The newest fixes of four clients',
    "These are the newest fixes in the changelogs of kafka-python, aiokafka, sarama and kafka-go that are visible from outside, as a model judged them. Each was tried with the scenarios that seemed nearest to it, and not with the whole catalogue. **At the first try Testlab caught 4 of the 10.** Scenarios were then written for three of the misses. sarama's lost batch shows in about half of the runs.",
    bugTable(bugs.changelogs, summaries),
    '## Contracts',
    describeExercised(summaries),
    readFileSync(join(RESULTS, 'notes.md'), 'utf8').trim(),
  );
}

export function headline(bugs: Bugs, summaries: Summaries): string {
  const all = Object.values(bugs).flat();
  const caught = all.filter((bug) => judgeBug(bug, summaries).result === 'caught');
  return `Testlab catches ${caught.length} of ${all.length} known bugs. Its scenarios were written or corrected for most of those bugs, so expect a lower rate for unknown ones.`;
}

export function conformanceTable(scenarios: string[], summaries: Summaries): string {
  const subjects = bundledSubjects();
  const outcomes = subjects.map((subject) => summaries.outcomesOf(subject));
  const row = (title: string, ids: string[]): string[] => [
    title,
    ...outcomes.map((known) => tally(ids.map((id) => known.get(id)))),
  ];
  const rows = [...new Set(scenarios.map(familyOf))].map((family) =>
    row(
      code(family),
      scenarios.filter((id) => familyOf(id) === family),
    ),
  );
  return table(['Family', ...subjects.map(show)], [...rows, row('All', scenarios)]);
}

function tally(outcomes: (Outcome | undefined)[]): string {
  const count = (status?: Outcome['status']): number => outcomes.filter((each) => each?.status === status).length;
  if (count() === outcomes.length) return 'not run';
  const rest = [count('invalid') > 0 && `${count('invalid')} invalid`, count() > 0 && `${count()} not run`];
  return [`${count('passed')} / ${count('failed')} / ${count('unsupported')}`, ...rest.filter(Boolean)].join(', ');
}

function unlistedFailures(scenarios: string[], summaries: Summaries): string[] {
  const rows = bundledSubjects().flatMap((subject) => {
    const { manifest, bundledFailures } = loadSubject(subject);
    // A summary has only scenarios and contracts. An entry for some environments may not hold for the default one.
    const entries = (bundledFailures?.entries ?? [])
      .filter(({ versions, environment }) => coversVersion(versions, manifest.package?.version) && !environment)
      .flatMap(symptomsOf);
    const outcomes = summaries.outcomesOf(subject);
    const isListed = (id: string, broken: string): boolean =>
      entries.some(({ scenario, contract }) => scenario.includes(id) && contract.includes(broken));
    const unlisted = scenarios.filter((id) => outcomes.get(id)?.contracts.some((broken) => !isListed(id, broken)));
    return unlisted.length === 0 ? [] : [[code(nameOf(subject)), unlisted.map(code).join(', ')]];
  });
  if (rows.length === 0) return ['Every failure in the table is a known one.'];
  return ['These failures are not listed as known, so they close a gate:', table(['Subject', 'Scenarios'], rows)];
}

function bugTable(bugs: Bug[], summaries: Summaries): string {
  const rows = bugs.map((bug) => {
    const { buggy, fixed, what, source, scenario, contract, gap } = bug;
    const finding = judgeBug(bug, summaries);
    return [
      `${what} (${source})`,
      code(`run ${scenario} --subject ${buggy}`),
      contract,
      code(fixed),
      finding.result === 'missed' ? `**missed**: it ${finding.why}. ${gap ?? ''}`.trim() : finding.result,
    ];
  });
  return table(['Bug', 'Command', 'Contract', 'Other subject', 'Result'], rows);
}

function describeExercised(summaries: Summaries): string {
  const exercised = new Set(summaries.all().flatMap((summary) => summary.exercised));
  const all = Object.keys(CONTRACTS);
  const left = all.filter((id) => !exercised.has(id));
  const count = `${all.length - left.length} of the ${all.length} [contracts](contracts.md) were exercised in these clients' verdicts.`;
  return left.length === 0 ? count : `${count} These were not: ${left.join(', ')}.`;
}
