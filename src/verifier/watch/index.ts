// What the client does, as the brokers, the adversary and the kernel saw it. These contracts hold in every scenario.
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import { judgeClosing } from './close.ts';
import { judgeErrors } from './errors.ts';
import { judgeRedirections } from './followers.ts';
import { judgeHeartbeats } from './heartbeats.ts';
import { judgeIdleness } from './idle.ts';
import { judgeLogins, judgeRotations } from './logins.ts';
import { judgeManners } from './manners.ts';
import { judgeRebalances } from './rebalances.ts';
import { judgeRelayed } from './relayed.ts';
import { judgeSettings } from './settings.ts';
import { judgeStorms } from './storms.ts';
import { noteUnmeasured } from './unmeasured.ts';
import { judgeVersions } from './versions.ts';

const RULES = [
  judgeSettings,
  judgeHeartbeats,
  judgeRebalances,
  judgeManners,
  judgeStorms,
  judgeRelayed,
  judgeClosing,
  judgeIdleness,
  noteUnmeasured,
  judgeErrors,
  judgeLogins,
  judgeRotations,
  judgeRedirections,
  judgeVersions,
];

export function judgeWatched(run: Run, judge: Judge): void {
  for (const rule of RULES) rule(run, judge);
}
