import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';
import { judgeAnswers } from './answers.ts';
import { judgeApplications } from './application.ts';
import { judgeCommits } from './commits.ts';
import { judgeDrains } from './drains.ts';
import { judgeMembership } from './membership.ts';
import { Positions } from './positions.ts';
import { judgeReceives } from './receives.ts';
import { replay } from './replay.ts';
import { judgeStaticMembers } from './static-members.ts';
import { judgeTruncations } from './truncation.ts';

/** Judges direct consumers, and the members of classic and KIP-848 groups. */
export function judgeConsumers(run: Run, judge: Judge): void {
  const handles = run.handlesOf('consumer.open');
  const consumers = handles.map((handle) => replay(run, handle, new Positions(run, handle), judge));
  judgeReceives(run, consumers, judge);
  judgeDrains(run, consumers, judge);
  for (const consumer of consumers) judgeCommits(run, consumer, judge);
  for (const consumer of consumers) judgeAnswers(run, consumer, judge);
  for (const consumer of consumers) judgeTruncations(run, consumer, judge);
  judgeApplications(run, handles, judge);
  judgeMembership(run, handles, judge);
  judgeStaticMembers(run, handles, judge);
}
