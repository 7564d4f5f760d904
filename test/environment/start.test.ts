import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { StartupError } from '../../src/environment/cluster.ts';
import { missingFor } from '../../src/environment/start.ts';
import { InvalidError, UsageError } from '../../src/formats/errors.ts';
import { environment, failureOf, outcomes } from '../support/clusters.ts';
import { scratch } from '../support/scratch.ts';
import { hideTools, writeProgram } from '../support/stand-ins.ts';

const external = { driver: 'external', kafka: null };

test.each([
  [{ kafka: '2.7' }, {}, /"2\.7" is not pinned\. Choose one of 2\.8\.2, /],
  [{ kafka: null }, {}, /needs a Kafka version/],
  [{ brokers: 2 }, {}, /1 or 3 brokers, not 2/],
  [{ driver: 'compose', kafka: '4.4.0' }, {}, /no pinned image, so it runs only with the `native` driver/],
  [external, {}, /needs the address of a broker/],
  [external, { bootstrap: ['127.0.0.1'] }, /"127\.0\.0\.1" is not of the form host:port/],
  [external, { bootstrap: ['127.0.0.1:70000'] }, /not of the form host:port/],
  [{ ...external, security: 'sasl-plain' }, { bootstrap: ['127.0.0.1:1'] }, /TESTLAB_USERNAME/],
])('%j with %j is wrong usage', async (changes, options, message) => {
  hideTools();
  const error = await failureOf(changes, options);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

test.each([
  ['java', 'native', /^Testlab needs Java 17 or later to run Kafka 4\.3\.1, and found no Java\.[^\n]+$/],
  ['mvn', 'native', /^Testlab needs `mvn` to fetch Kafka 4\.3\.1, and it is not on PATH\.[^\n]+$/],
  ['docker', 'compose', /^Testlab needs `docker` to [^\n]+$/],
])('a missing %s is named in one paragraph, before a start and by one', async (tool, driver, message) => {
  const home = scratch({ release: 'JAVA_VERSION="21.0.1"' });
  writeProgram(join(home, 'bin/java'), 'exit 1');
  // Jars in the user's own Maven repository would do in place of a download.
  hideTools({ HOME: scratch(), TESTLAB_CACHE: scratch(), JAVA_HOME: tool === 'java' ? undefined : home });
  expect(await missingFor(environment({ driver }))).toMatch(message);
  const error = await failureOf({ driver });
  expect(error).toBeInstanceOf(InvalidError);
  expect(error.message).toMatch(message);
});

test('an external address where something other than Kafka answers is named', async () => {
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .resume()
      .end('HTTP/1.1 400 Bad Request\r\n\r\n'),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const address = `127.0.0.1:${server.address().port}`;
  const error = await failureOf(external, { bootstrap: [address] });
  expect(error).toBeInstanceOf(StartupError);
  expect(error.message).toContain(`Could not use the cluster at ${address}`);
  expect(outcomes(error.operations)).toEqual(['cluster.ready.1 failed']);
});
