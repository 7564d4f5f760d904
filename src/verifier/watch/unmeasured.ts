import type { ContractId } from '../contracts.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';

/** The contracts that rest on what the kernel says of the adapter's process: its connections, CPU time and memory. */
export const MEASURED: readonly string[] = ['CLIENT-104', 'LIFE-103', 'SOAK-101'] satisfies ContractId[];

/** Where the harness could not look at the adapter's process, as on macOS, a pass shows nothing about those contracts. */
export function noteUnmeasured(run: Run, judge: Judge): void {
  if (run.entriesOf('unmeasured').length === 0) return;
  judge.noteUnproven('CLIENT-104');
  judge.noteUnproven('LIFE-103');
  if (run.program.scenario.soak) judge.noteUnproven('SOAK-101');
}
