import { inflateSync, strFromU8 } from 'fflate';
import type { CellData, Contracts, Outcome, PageData, RunPage, SourceData } from './data.ts';

export const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');

/** Each outcome has a sign and a word, so that they never differ by colour alone. */
export const OUTCOMES: Record<Outcome, { sign: string; word: string }> = {
  failed: { sign: '✗', word: 'new failure' },
  invalid: { sign: '?', word: 'invalid' },
  known: { sign: '!', word: 'known failure' },
  passed: { sign: '✓', word: 'passed' },
  unsupported: { sign: '–', word: 'unsupported' },
  not_applicable: { sign: '·', word: 'not applicable' },
};

/** What closes the gate comes first, and a new failure comes before all else. */
const SEVERITIES = [
  'failed',
  'invalid',
  'failed, not gating',
  'invalid, not gating',
  'known',
  'passed',
  'unsupported',
  'not_applicable',
];

/** A run, or a scenario that a cell left out. */
export interface Entry extends Contracts {
  source: SourceData;
  cell: CellData;
  scenario: { id: string; title: string };
  outcome: Outcome;
  reason?: string;
  /** `id` is what a link names it by. */
  run?: { id: string; attempt: number; duration: number; page?: [number, number] };
}

const scenarioAt = (index: number): Entry['scenario'] => data.scenarios[index] ?? { id: '', title: '' };

export const entries: Entry[] = data.sources.flatMap((source, number) =>
  source.cells.flatMap((cell) => [
    ...cell.runs.map(([index, attempt, outcome, duration, contracts, knownContracts, page]): Entry => {
      const scenario = scenarioAt(index);
      const id = [number + 1, cell.id, scenario.id, attempt].join('/');
      return { source, cell, scenario, outcome, contracts, knownContracts, run: { id, attempt, duration, page } };
    }),
    ...(['unsupported', 'not_applicable'] as const).flatMap((outcome) =>
      cell[outcome].map(([index, reason]): Entry => {
        return {
          source,
          cell,
          scenario: scenarioAt(index),
          outcome,
          contracts: [],
          knownContracts: [],
          reason: data.reasons[reason],
        };
      }),
    ),
  ]),
);

/** A report of one run has no grid, and opens on that run. */
export const onlyRun = entries.length === 1 && entries[0]?.run ? entries[0] : undefined;

export const familyOf = ({ id }: Entry['scenario']): string => (id.includes('/') ? (id.split('/')[0] ?? '') : 'other');

export function isTrouble({ outcome }: Entry): boolean {
  return outcome === 'failed' || outcome === 'invalid' || outcome === 'known';
}

/** Whether it would close the gate, but that its cell is not gating. */
export function isNotGating({ outcome, cell }: Entry): boolean {
  return !cell.gating && (outcome === 'failed' || outcome === 'invalid');
}

/** The sign, the words and the CSS classes that an outcome is shown with. */
export interface Look {
  sign: string;
  word: string;
  classes: string;
}

export function lookOfOutcome(outcome: Outcome, isGating = true): Look {
  const { sign, word } = OUTCOMES[outcome];
  return isGating
    ? { sign, word, classes: outcome }
    : { sign: `(${sign})`, word: `${word}, not gating`, classes: `${outcome} not-gating` };
}

export function lookOf(entry: Entry): Look {
  const look = lookOfOutcome(entry.outcome, !isNotGating(entry));
  // Without the subject's known failures, nobody can say whether a failure is new.
  return entry.outcome === 'failed' && entry.source.isLoneRun ? { ...look, word: 'failed' } : look;
}

export function bySeverity(a: Entry, b: Entry): number {
  const rank = (entry: Entry): number =>
    SEVERITIES.indexOf(isNotGating(entry) ? `${entry.outcome}, not gating` : entry.outcome);
  return rank(a) - rank(b);
}

/** Such as `PROD-003`, or `PROD-003 (known: CONS-001)` for a run that has both kinds. */
export function describeContracts({ contracts, knownContracts }: Contracts): string {
  if (contracts.length === 0) return knownContracts.join(', ');
  return contracts.join(', ') + (knownContracts.length > 0 ? ` (known: ${knownContracts.join(', ')})` : '');
}

export function unpack([pack, index]: [number, number]): RunPage {
  const bytes = Uint8Array.from(atob(data.packs[pack] ?? ''), (character) => character.charCodeAt(0));
  return JSON.parse(strFromU8(inflateSync(bytes)))[index];
}

export function showTime(milliseconds: number, decimals = 2): string {
  return milliseconds < 1000
    ? `${Math.round(milliseconds)} ms`
    : `${Number((milliseconds / 1000).toFixed(decimals))} s`;
}
