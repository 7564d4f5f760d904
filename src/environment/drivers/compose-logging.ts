// How a broker in a container is made to log its requests, and how those lines get out.
import { createInterface } from 'node:readline';
import semver from 'semver';
import { type Child, startChild } from '../../system/child.ts';
import { findProgram } from '../../system/tool.ts';
import { isRequestLine, REQUEST_LOGGER, TIME_FORMAT } from '../requests/log.ts';
import { formatProperties } from './settings.ts';

/** Where the logger's settings are, inside a container. */
export const LOGGING_SETTINGS = '/etc/testlab/logging.properties';
const PATTERN = `%d{${TIME_FORMAT}} %p %c{1} - %m%n`;

/** Gives the logger's settings, and the JVM flag that names their file. Kafka's images have Log4j 2 from 4.0 on. */
export function loggingFor(version: string): { settings: string; flag: string } {
  if (semver.lt(version, '4.0.0')) {
    const settings = formatProperties({
      'log4j.rootLogger': 'INFO, out',
      'log4j.appender.out': 'org.apache.log4j.ConsoleAppender',
      'log4j.appender.out.layout': 'org.apache.log4j.PatternLayout',
      'log4j.appender.out.layout.ConversionPattern': PATTERN,
      [`log4j.logger.${REQUEST_LOGGER}`]: 'DEBUG',
    });
    return { settings, flag: `-Dlog4j.configuration=file:${LOGGING_SETTINGS}` };
  }
  const settings = formatProperties({
    'rootLogger.level': 'INFO',
    'rootLogger.appenderRef.out.ref': 'out',
    'appender.out.type': 'Console',
    'appender.out.name': 'out',
    'appender.out.layout.type': 'PatternLayout',
    'appender.out.layout.pattern': PATTERN,
    'logger.requests.name': REQUEST_LOGGER,
    'logger.requests.level': 'DEBUG',
  });
  return { settings, flag: `-Dlog4j2.configurationFile=${LOGGING_SETTINGS}` };
}

/** Starts `docker` with arguments that follow a container's log, and passes on the lines about requests. */
export async function followRequests(args: string[], take: (line: string) => void): Promise<Child> {
  const follower = await startChild(findProgram('docker') ?? 'docker', args, { env: process.env });
  follower.stderr.resume();
  createInterface({ input: follower.stdout }).on('line', (line) => isRequestLine(line) && take(line));
  return follower;
}

export function withoutRequests(log: string): string {
  return log
    .split('\n')
    .filter((line) => !isRequestLine(line))
    .join('\n');
}
