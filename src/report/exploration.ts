// What every report says of the cells that explored.
import type { CellOutcome } from '../formats/evidence.ts';
import type { ExploredOutcome } from '../formats/exploration.ts';
import { groupBy } from '../formats/lists.ts';

type Found = ExploredOutcome['findings'][number];

/** Adds up the cells that explored, with the new findings first. Returns undefined if there are none. */
export function joinExplored(cells: Pick<CellOutcome, 'explored'>[]): ExploredOutcome | undefined {
  const parts = cells.flatMap(({ explored }) => explored ?? []);
  if (parts.length === 0) return undefined;
  const sum = <K extends string>(items: Record<K, number>[], field: K): number =>
    items.reduce((total, item) => total + item[field], 0);
  const squares = groupBy(
    parts.flatMap(({ map }) => map),
    ({ request, fault }) => `${request} ${fault}`,
  );
  return {
    tried: sum(parts, 'tried'),
    unfired: sum(parts, 'unfired'),
    invalid: sum(parts, 'invalid'),
    remaining: sum(parts, 'remaining'),
    map: [...squares.values()].flatMap((own) =>
      own
        .slice(0, 1)
        .map((first) => ({ ...first, tried: sum(own, 'tried'), failed: sum(own, 'failed'), left: sum(own, 'left') })),
    ),
    findings: [
      ...groupBy(
        parts.flatMap(({ findings }) => findings),
        ({ bug }) => bug,
      ).values(),
    ]
      .map(joinFindings)
      .sort((a, b) => Number(a.known) - Number(b.known)),
  };
}

/** Several parts can find one bug. The first one's scenario stands for it. */
function joinFindings(findings: Found[]): Found {
  const causes = findings.flatMap(({ cause, other_causes }) => [cause, ...other_causes]);
  const [, ...other_causes] = new Map(causes.map((cause) => [cause.join(' '), cause])).values();
  const cases = [...new Set(findings.flatMap((finding) => finding.cases))];
  return { ...(findings[0] as Found), other_causes, cases, known: findings.every(({ known }) => known) };
}

export function describeExplored({ tried, unfired, invalid, remaining, findings }: ExploredOutcome): string {
  const known = findings.filter((finding) => finding.known).length;
  return [
    `Explored ${tried} cases, and ${remaining} are left.`,
    unfired + invalid > 0 && `${unfired} more could not be made to fire, and ${invalid} were invalid.`,
    `Findings: ${findings.length - known} new, ${known} known.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** `file` is where its scenario is, as the reader should type it. */
export function describeFinding(
  { title, contract, failed, of, cases, cause, other_causes, known }: Found,
  file: string,
): string[] {
  return [
    `${known ? 'Known' : 'New'} finding: ${title}.`,
    `  That broke ${contract} in ${failed} of ${of} runs. ${cases.length} of the cases failed in this way. Their cause: ${[cause, ...other_causes].map((words) => words.join(' ')).join(', or ')}`,
    `  Scenario: ${file}`,
  ];
}
