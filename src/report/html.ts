import { deflateSync, strToU8 } from 'fflate';
import { describeEnvironment } from '../formats/environment.ts';
import type { CellOutcome, RunOutcome } from '../formats/evidence.ts';
import { CONTRACTS, isContract } from '../verifier/contracts.ts';
import { describeExplored, describeFinding, joinExplored } from './exploration.ts';
import { contractsOf, isKnown } from './failures.ts';
import type { Findings } from './findings.ts';
import { MODEL_NOTE, tallyCells } from './markdown.ts';
import type { CellData, PageData, RunData, RunPage, SourceData } from './page/data.ts';
import { splitContracts } from './shown-violations.ts';
import { nameSources } from './side-by-side.ts';
import { describeStanding, describeSuperseded } from './standing.ts';
import { clip, escapeMarkup } from './text.ts';

/**
 * The limit for all runs' pages together. With the grid of a release qualification added, the file stays under 10 MB.
 */
const MAX_PAGE_BYTES = 8_000_000;
const RUNS_PER_PACK = 20;
/**
 * Pages are compressed in packs. A pack ends early at this many characters, so that little is wasted when the last one
 * doesn't fit.
 */
const MAX_PACK_LENGTH = 2_000_000;

const LONE_RUN_NOTE =
  "This is one run's directory, so no known failure excuses it here. The report of the whole evidence applies those.";

/** The page's script and style, as they were built. */
export interface Assets {
  script: string;
  style: string;
}

export type PageReader = (source: Findings, cell: CellOutcome, run: RunOutcome) => Promise<RunPage>;

interface LocatedRun {
  source: Findings;
  cell: CellOutcome;
  run: RunOutcome;
}

/** One file that needs no network. Each run has a page in it for as long as there is room, and new failures come first. */
export async function writeHtml(sources: Findings[], assets: Assets, readPage: PageReader): Promise<string> {
  const { packs, pages } = await packPages(sources, readPage);
  const [scenarios, reasons] = [new Numbering(), new Numbering()];
  const describeCell = ({ plan, runs }: Findings, cell: CellOutcome): CellData => {
    const gaps = (kind: 'unsupported' | 'not_applicable'): [number, number][] =>
      cell[kind].map(({ scenario, reason }) => [scenarios.of(scenario), reasons.of(reason)]);
    const environment = plan.cells.find(({ id }) => id === cell.id)?.environment;
    return {
      id: cell.id,
      environment: environment ? describeEnvironment(environment) : '',
      ...(environment?.driver === 'model' && { warning: MODEL_NOTE }),
      gating: cell.gating,
      status: cell.status,
      runs: cell.runs.map((run): RunData => {
        const outcome = isKnown(run) ? 'known' : run.status;
        const { contracts, knownContracts } = splitContracts(run);
        const facts: RunData = [
          scenarios.of(run.scenario),
          run.attempt,
          outcome,
          runs.get(run.evidence ?? '')?.duration ?? 0,
          contracts,
          knownContracts,
        ];
        const page = pages.get(run);
        return page ? ([...facts, page] as unknown as RunData) : facts;
      }),
      unsupported: gaps('unsupported'),
      not_applicable: gaps('not_applicable'),
    };
  };
  const names = nameSources(sources);
  const described = sources.map((source, index) => ({
    subject: clip(names[index] ?? '', 300),
    ...describeSource(source),
    cells: source.verdict.cells.map((cell) => describeCell(source, cell)),
  }));
  const broken = new Set(locateRuns(sources).flatMap(({ run }) => contractsOf(run)));
  const data: PageData = {
    sources: described,
    scenarios: scenarios.texts.map((id) => ({
      id: clip(id, 300),
      title: clip(sources.map(({ titles }) => titles.get(id)).find(Boolean) ?? '', 300),
    })),
    contracts: Object.fromEntries([...broken].sort().map((id) => [id, isContract(id) ? CONTRACTS[id] : ''])),
    reasons: reasons.texts.map((reason) => clip(reason, 300)),
    packs,
  };
  return writeDocument(data, assets);
}

function writeDocument(data: PageData, { script, style }: Assets): string {
  const headlines = data.sources.map(({ subject, status, gate }) => `${subject}: ${status}, gate ${gate}`);
  const tallies = data.sources.map(({ tally }, index) => `<p>${escapeMarkup(`${headlines[index]}. ${tally}.`)}</p>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${escapeMarkup(`Testlab: ${headlines.join('; ')}`)}</title>
<style>${style}</style>
</head>
<body>
<noscript>${tallies.join('')}<p>The rest of this report needs JavaScript.</p></noscript>
<div id="report"></div>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function describeSource({ digest, plan, verdict, runs }: Findings): Omit<SourceData, 'subject' | 'cells'> {
  const { qualification } = plan;
  const isLoneRun = runs.has('.');
  const explored = joinExplored(verdict.cells);
  const unqualified = explored ? 'An exploration' : 'A plain run';
  const notes = [
    explored && describeExplored(explored),
    verdict.release_eligible && 'Eligible as release evidence.',
    isLoneRun && verdict.status === 'failed' && LONE_RUN_NOTE,
    ...(qualification === null ? [] : describeStanding(verdict)),
    ...verdict.superseded.slice(0, 20).map(describeSuperseded),
  ];
  return {
    name: qualification === null ? unqualified : clip(`Qualification ${qualification}`, 300),
    digest,
    status: verdict.status,
    gate: verdict.gate,
    tally: tallyCells(verdict.cells),
    isLoneRun,
    outdated: verdict.outdated_known_failures.slice(0, 20).map((entry) => clip(entry, 1000)),
    notes: notes.flatMap((note) => (note ? clip(note, 1000) : [])),
    capabilities: verdict.capabilities.map((name) => clip(name, 100)),
    ...(explored && {
      explored: {
        map: explored.map.map((square) => ({
          ...square,
          request: clip(square.request, 100),
          fault: clip(square.fault, 100),
        })),
        findings: explored.findings.slice(0, 200).map((finding) => ({
          title: clip(finding.title, 1000),
          details: describeFinding(finding, `${finding.file}, in the evidence`)
            .slice(1)
            .map((line) => clip(line, 1000)),
          isKnown: finding.known,
          scenario: clip(finding.cases[0] ?? '', 300),
        })),
      },
    }),
  };
}

function locateRuns(sources: Findings[]): LocatedRun[] {
  return sources.flatMap((source) =>
    source.verdict.cells.flatMap((cell) => cell.runs.map((run) => ({ source, cell, run }))),
  );
}

async function packPages(
  sources: Findings[],
  readPage: PageReader,
): Promise<{ packs: string[]; pages: Map<RunOutcome, [number, number]> }> {
  const packs: string[] = [];
  const pages = new Map<RunOutcome, [number, number]>();
  const waiting = rankRuns(locateRuns(sources)).reverse();
  for (let room = MAX_PAGE_BYTES; waiting.length > 0; ) {
    const batch = new Map<RunOutcome, string>();
    for (let size = 0; batch.size < RUNS_PER_PACK && size < MAX_PACK_LENGTH; ) {
      const place = waiting.pop();
      if (!place) break;
      const page = JSON.stringify(await readPage(place.source, place.cell, place.run));
      batch.set(place.run, page);
      size += page.length;
    }
    // fflate gives the same bytes everywhere, which zlib doesn't promise.
    const pack = Buffer.from(deflateSync(strToU8(`[${[...batch.values()].join()}]`))).toString('base64');
    room -= pack.length;
    if (room < 0) break;
    for (const [index, run] of [...batch.keys()].entries()) pages.set(run, [packs.length, index]);
    packs.push(pack);
  }
  return { packs, pages };
}

/**
 * Orders runs by how much they need a page: one run of each distinct failure, the other runs that didn't pass, one
 * passing run of each scenario, and then the rest. Within each of those, what closes the gate comes first, and known
 * failures last.
 */
function rankRuns(located: LocatedRun[]): LocatedRun[] {
  const seen = new Set<string>();
  const urgencyOf = ({ cell, run }: LocatedRun): number =>
    4 * Number(isKnown(run)) + 2 * Number(!cell.gating) + Number(run.status === 'invalid');
  const ranked = located
    .toSorted((a, b) => urgencyOf(a) - urgencyOf(b))
    .map((place) => {
      const { source, run } = place;
      const key = JSON.stringify([source.digest, run.scenario, run.status, splitContracts(run)]);
      const rank = (run.status === 'passed' ? 2 : 0) + Number(seen.has(key));
      seen.add(key);
      return { place, rank };
    });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ place }) => place);
}

/** Gives each text a number, in the order that they come. */
class Numbering {
  private readonly numbers = new Map<string, number>();

  of(text: string): number {
    const number = this.numbers.get(text) ?? this.numbers.size;
    this.numbers.set(text, number);
    return number;
  }

  get texts(): string[] {
    return [...this.numbers.keys()];
  }
}
