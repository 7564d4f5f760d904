// Runs the user's own `mvn`, so that their mirrors, proxies and credentials apply.
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { InvalidError, UsageError } from '../formats/errors.ts';
import { runTool, ToolError, type ToolOptions } from './tool.ts';

/**
 * The pauses between attempts, in milliseconds. Maven Central limits requests by address, and hosted runners share addresses,
 * so the limit can be used up before a job has asked for anything.
 */
const PAUSES = [10_000, 30_000, 60_000, 120_000];
/** Up to 3.8, Maven silently waits minutes over each throttled file. These flags leave the pauses to Testlab. */
const NO_WAGON_RETRY = ['backoffSeconds', 'maxBackoffSeconds'].map(
  (name) => `-Dmaven.wagon.httpconnectionManager.${name}=0`,
);
const FAILED_TRANSFER = /Could not transfer .*/;
/**
 * How Maven reports throttling, a server's error and a broken connection. Central has also refused GitHub's runners with 403
 * for a while. A wrong password or host name is not tried again.
 */
const TEMPORARY =
  /status( code)?: (403|408|429|5\d\d)|Waited too long|Connection reset|timed out|failed to respond|Premature end/i;
const COORDINATES = /^([\w.-]+):([\w.-]+):([\w.+-]+)(?::([\w.-]+))?$/;

/** The project in which Maven is run. */
export const PROJECT = parseCoordinates('testlab:fetch:1');

export interface MavenOptions extends Pick<ToolOptions, 'purpose' | 'signal'> {
  /** Is told of each pause. */
  progress?(message: string): void;
  pauses?: number[];
}

export interface Artifact {
  group: string;
  name: string;
  version: string;
  classifier?: string;
}

/** Runs Maven in a project, and again after a pause while a repository is throttling or down. It keeps what has arrived. */
export async function runMaven(args: string[], cwd: string, options: MavenOptions): Promise<void> {
  const { purpose, signal, progress, pauses = PAUSES } = options;
  for (let attempt = 0; ; attempt++) {
    try {
      await runTool('mvn', ['--batch-mode', '--quiet', ...NO_WAGON_RETRY, ...args], { purpose, signal, cwd });
      return;
    } catch (error) {
      const [cause] = (error instanceof ToolError && FAILED_TRANSFER.exec(error.output)) || [];
      if (cause === undefined) throw error;
      const pause = pauses[attempt];
      // The cause is at the end of a line that lists every artifact, so the tool's last lines would not show it.
      if (pause === undefined || !TEMPORARY.test(cause))
        throw new InvalidError(`\`mvn\` failed to ${purpose}:\n  ${stripVTControlCharacters(cause).slice(0, 1000)}`);
      progress?.(`The Maven repository is busy or down. Testlab will try again to ${purpose} in ${pause / 1000} s`);
      // If the signal ends the pause, the next run says that it was stopped.
      await delay(pause, undefined, { signal }).catch(() => {});
    }
  }
}

/** Reads `group:artifact:version`, which may go on with `:classifier`. */
export function parseCoordinates(coordinates: string): Artifact {
  const [, group = '', name = '', version, classifier] = COORDINATES.exec(coordinates) ?? [];
  if (!version) throw new UsageError(`${JSON.stringify(coordinates)} is not of the form group:artifact:version.`);
  return { group, name, version, classifier };
}

export function element(name: string, content?: string): string {
  return content ? `<${name}>${content}</${name}>` : '';
}

/** The elements that name an artifact. A part that is absent is left out. */
export function identityOf({ group, name, version, classifier }: Partial<Artifact>): string {
  const parts = { groupId: group, artifactId: name, version, classifier };
  return Object.entries(parts)
    .map(([tag, content]) => element(tag, content))
    .join('');
}

export function writePom(project: Artifact, body = ''): string {
  return element(
    'project',
    element('modelVersion', '4.0.0') + identityOf({ ...project, classifier: undefined }) + body,
  );
}
