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
  subject: string;
  /** What was run, in words. */
  name: string;
  digest: string;
  status: Status;
  gate: 'pass' | 'fail';
  tally: string;
  notes: string[];
  capabilities: string[];
  cells: CellData[];
  explored?: {
    map: { request: string; fault: string; tried: number; failed: number; left: number }[];
    /** `scenario` is the ID of the case that found it. */
    findings: { lines: string[]; scenario: string }[];
  };
}

export interface CellData {
  id: string;
  environment: string;
  gating: boolean;
  status: Status | 'missing' | 'skipped';
  runs: RunData[];
  /** Each is an index into `scenarios` and one into `reasons`. */
  unsupported: [number, number][];
  not_applicable: [number, number][];
}

export type RunData = [
  scenario: number,
  attempt: number,
  outcome: Outcome,
  milliseconds: number,
  contracts: string[],
  /** Its pack, and its place in that. Absent if the report had no room for its page. */
  page?: [number, number],
];

export interface RunPage extends Timeline {
  /** Within the evidence. Null for a run that never started. */
  path: string | null;
  reproduce?: string;
  /** For each contract, how many violations it has in all. */
  totals: Record<string, number>;
  exercised: string[];
  /** The end of the adapter's log. */
  log: string[];
}

export interface Timeline {
  duration: number;
  violations: ShownViolation[];
  lines: Line[];
  /** How many lines of the evidence are not among these. */
  omitted: number;
  charts: Chart[];
}

export interface ShownViolation {
  contract: string;
  step: string | null;
  known?: string;
  citations: { subject: string; text: string; location: string }[];
  differences: Difference[];
}

export type Lane = 'commands' | 'client' | 'requests' | 'faults' | 'wire' | 'broker';

/** A line of the evidence. One with a lane is on the timeline too. Times are milliseconds since the run began. */
export interface Line {
  location: string;
  summary: string;
  text: string;
  lane?: Lane;
  at?: number;
  until?: number;
  isBad?: boolean;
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
