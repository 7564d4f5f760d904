import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import { describeError } from '../qualification/present.ts';
import { codeBlock } from '../report/markdown.ts';
import { plain } from '../report/text.ts';
import type { Task } from '../system/cache.ts';
import { listenForInterruption } from '../system/interruption.ts';
import { CREDENTIAL } from '../system/tool.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { setResult, writeSummary } from './publish.ts';

/** A step gives its exit status. */
export type Step = (inputs: Inputs, task: Task) => Promise<number>;

/** Where actions/stage.sh puts the steps, in the workspace. */
const STAGED = '.testlab-steps';
/** In UTF-8 this stays below the 1 MiB past which GitHub drops a summary. */
const LONGEST_ERROR = 200_000;

/** Runs a step, and ends the process. */
export async function runStep(step: Step): Promise<never> {
  // If a promise never settles, Node runs out of work and exits: that must not read as success.
  process.exitCode = 3;
  try {
    // The workspace may be the candidate, which must be packed without anything of ours.
    await rm(join(process.env.GITHUB_WORKSPACE ?? '.', STAGED), { recursive: true, force: true });
    const task = { signal: listenForInterruption(), progress: (message: string) => core.info(plain(message)) };
    process.exitCode = await step(readInputs(), task);
  } catch (error) {
    const { message, exitCode } = describeError(error);
    process.exitCode = exitCode;
    core.error(message);
    setResult({ status: 'invalid', gate: 'fail', release_eligible: false });
    await writeSummary(['# Testlab: invalid, gate fail', codeBlock(message.slice(0, LONGEST_ERROR))]);
  }
  // After a download that was cut short, the artifact client keeps the process alive.
  await new Promise((flushed) => process.stdout.write('', flushed));
  process.exit();
}

/** Hides the runner's tokens and command files while others' code runs, even from a subject's `pass_env`. */
export async function withoutCredentials<T>(work: () => Promise<T>): Promise<T> {
  const hidden = Object.entries(process.env).filter(([name]) => CREDENTIAL.test(name));
  for (const [name] of hidden) delete process.env[name];
  try {
    return await work();
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}
