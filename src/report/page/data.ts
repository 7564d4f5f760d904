// What an HTML report holds for its script. Every text in it is already fit to show: see `plain`.

export type Status = 'passed' | 'failed' | 'invalid';
/** What a square of the grid shows. `known` is a failure that the subject lists. */
export type Outcome = Status | 'known' | 'unsupported' | 'not_applicable';

export interface PageData {
  sources: SourceData[];
  scenarios: { id: string; title: string }[];
  /** The statement of each contract that was broken. */
  contracts: Record<string, string>;
  /** Why scenarios were left out. */
  reasons: string[];
  /** Lists of `RunPage`, each deflated and in base64. Only the one that is looked at is ever unpacked. */
  packs: string[];
}

export interface SourceData {
  /** No two sources of a report have the same. */
  subject: string;
  /** What was run, in words. */
  name: string;
  digest: string;
  status: Status;
  gate: 'pass' | 'fail';
  tally: string;
  /** Whether it is the directory of one run, to which no known failure applies. */
  isLoneRun: boolean;
  /** The known failures that no longer fail. Each closes the gate. */
  outdated: string[];
  notes: string[];
  capabilities: string[];
  cells: CellData[];
  explored?: {
    map: { request: string; fault: string; tried: number; failed: number; left: number }[];
    /** `scenario` is the ID of the case that found it. */
    findings: { title: string; details: string[]; isKnown: boolean; scenario: string }[];
  };
}

export interface CellData {
  id: string;
  environment: string;
  /** What a reader must know about every run in this environment. */
  warning?: string;
  gating: boolean;
  status: Status | 'missing' | 'skipped';
  runs: RunData[];
  /** Each is an index into `scenarios` and one into `reasons`. */
  unsupported: [number, number][];
  not_applicable: [number, number][];
}

/** Some broken contracts: those with a violation that nothing excuses, and those that have only known ones. */
export interface Contracts {
  contracts: string[];
  knownContracts: string[];
}

export type RunData = [
  scenario: number,
  attempt: number,
  outcome: Outcome,
  milliseconds: number,
  contracts: string[],
  knownContracts: string[],
  /** Its pack, and its place in that. Absent if the report had no room for its page. */
  page?: [number, number],
];

export interface RunPage extends Timeline {
  /** Within the evidence. Null for a run that never started. */
  path: string | null;
  /** `note` says where to run the command, if that is not plain. */
  reproduce?: { command: string; note?: string };
  /** For each contract, how many violations it has in all. */
  totals: Record<string, number>;
  exercised: string[];
  /** What else points to the cause: an error before the first violation, and what the adapter's stderr has. */
  clues?: { firstError?: { text: string; location: string }; stderr: string[] };
  /** The end of the adapter's log. */
  log: string[];
}

export interface Timeline {
  duration: number;
  violations: ShownViolation[];
  lines: Line[];
  /** How many lines each file has in the evidence, by the first word of their locations. */
  lineCounts: Record<string, number>;
  /** Whether the run is so long that some file is only sampled. */
  isSampled: boolean;
  charts: Chart[];
}

export interface ShownViolation {
  contract: string;
  step: string | null;
  known?: string;
  /** Whether an earlier one broke the same rule with the same error. */
  isRepeat?: boolean;
  citations: { subject: string; text: string; location: string }[];
  differences: Difference[];
}

export type Lane = 'commands' | 'client' | 'requests' | 'faults' | 'cluster' | 'wire' | 'broker';

/** A line of the evidence. One with a lane is on the timeline too. Times are milliseconds since the run began. */
export interface Line {
  location: string;
  summary: string;
  text: string;
  lane?: Lane;
  at?: number;
  until?: number;
  /** It is an error, or a wait that timed out. */
  isBad?: boolean;
  /** It is a request, or the first traffic, that a fault hit. */
  isHit?: boolean;
  /** It keeps its label in a crowded lane, as those two do. */
  isNotable?: boolean;
  /** For a step, what was broken at it. */
  broke?: Contracts;
  /** For a step that was not carried out, why not. */
  omission?: 'skipped' | 'the run had ended';
}

/** One part of a record as each side has it, from the byte `from` on. `first` is the first byte that differs. */
export interface Difference {
  part: string;
  first: number;
  from: number;
  client: Excerpt;
  broker: Excerpt;
}
export type Excerpt = null | 'absent' | { size: number; bytes: number[] };

export interface Chart {
  title: string;
  lines: { name: string; points: [milliseconds: number, value: number | null][] }[];
}
