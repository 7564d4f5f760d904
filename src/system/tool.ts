import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { InvalidError } from '../formats/errors.ts';
import { MissingToolError } from './missing.ts';
import { signalProcess } from './process-tree.ts';
import { reapOnExit } from './reaper.ts';

/**
 * The variables that are withheld from tools. A build needs the user's mirrors and proxies, but it runs other people's
 * code.
 */
export const CREDENTIAL =
  /^(ACTIONS_|INPUT_|GITHUB_(TOKEN|OUTPUT|ENV|PATH|STATE|STEP_SUMMARY|ARTIFACTS(_LIST)?)$|GH_TOKEN$)/;
const LINES_SHOWN = 12;

/** The absolute path of a program on `PATH`, or relative to `cwd` if its name has a slash. */
export function findProgram(name: string, cwd = '.'): string | undefined {
  const directories = name.includes('/') ? [cwd] : (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return directories.map((directory) => resolve(directory, name)).find(isExecutable);
}

export function requireProgram(program: string, purpose: string, cwd?: string): void {
  if (findProgram(program, cwd)) return;
  const message = `Testlab needs \`${program}\` to ${purpose}, and it is not on PATH. Install it and try again.`;
  throw new MissingToolError([program], message);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export interface ToolOptions {
  /** What the tool is run for, such as `fetch Kafka 4.3.1`. In a message it follows the word "to". */
  purpose: string;
  signal: AbortSignal;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** A tool ran and failed. The message shows only the end of its `output`. */
export class ToolError extends InvalidError {
  readonly output: string;

  constructor(message: string, output: string) {
    super(message);
    this.output = output;
  }
}

/** Runs a package manager or compiler to its end. A failure names the tool and shows its last lines. */
export async function runTool(
  program: string,
  args: string[],
  { purpose, signal, cwd, env }: ToolOptions,
): Promise<{ stdout: string; stderr: string }> {
  requireProgram(program, purpose, cwd);
  const inherited = Object.entries(process.env).filter(([name]) => !CREDENTIAL.test(name));
  const tool = execa(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    detached: true,
    reject: false,
  });
  const group = tool.pid;
  const forget = group === undefined ? undefined : reapOnExit({ group });
  const stop = (): unknown => group !== undefined && signalProcess(-group, 'SIGKILL');
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  const result = await tool;
  signal.removeEventListener('abort', stop);
  forget?.();
  if (signal.aborted) throw new InvalidError(`\`${program}\` was stopped before it could ${purpose}.`);
  if (!result.failed) return result;
  const output = result.all || result.shortMessage || '';
  throw new ToolError(`\`${program}\` failed to ${purpose}. Its last lines:\n${lastLines(output)}`, output);
}

/** The end of a program's output, indented and free of blank lines, to close an error message. */
export function lastLines(output: string, count = LINES_SHOWN): string {
  const lines = stripVTControlCharacters(output)
    .split('\n')
    .filter((line) => line.trim());
  return lines
    .slice(-count)
    .map((line) => `  ${line.slice(0, 300)}`)
    .join('\n');
}
