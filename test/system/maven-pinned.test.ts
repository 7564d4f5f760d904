import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sha256 } from '../../src/system/digest.ts';
import { jarFile } from '../../src/system/maven.ts';
import { fetchPinnedArtifacts } from '../../src/system/maven-pinned.ts';
import { scratch } from '../support/scratch.ts';
import { setVariables } from '../support/stand-ins.ts';
import { describeWith } from '../support/tools.ts';

// One test starts Maven four times. The limit is a backstop.
vi.setConfig({ testTimeout: 600_000 });

const PATHS = {
  'org.example:one:1.0': 'org/example/one/1.0/one-1.0.jar',
  'org.example:two:2.0': 'org/example/two/2.0/two-2.0.jar',
  'org.example:two:2.0:native': 'org/example/two/2.0/two-2.0-native.jar',
};
const [ONE, TWO, NATIVE] = Object.keys(PATHS);
const jarOf = (text) => Buffer.from(zipSync({ 'name.txt': strToU8(text) }, { mtime: '2020-01-01' }));
const JARS = Object.fromEntries(Object.values(PATHS).map((path) => [path, jarOf(path)]));
const PINS = Object.fromEntries(Object.entries(PATHS).map(([name, path]) => [name, sha256(JARS[path])]));
const LOGIN = `Basic ${btoa('alice:right')}`;

async function listen(serve) {
  const server = createServer(serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/**
 * Starts a repository that wants a password, and gives the user settings that make it the mirror of all others. `refuse` may give
 * the status with which to refuse a jar.
 */
async function useMirror({ refuse, password = 'right', isProxy = false, jars = JARS, home = {}, cache = {} } = {}) {
  const requests = [];
  const serve = ({ url, headers }, reply) => {
    if (headers.authorization !== LOGIN) return reply.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end();
    const path = new URL(url, 'http://127.0.0.1').pathname.slice(1);
    const jar = jars[path.replace(/\.sha1$/, '')];
    const status = jar ? (refuse?.(path) ?? 200) : 404;
    requests.push({ path, status, isProxied: url.startsWith('http:') });
    if (status !== 200) return reply.writeHead(status).end('Refused');
    return reply.end(path.endsWith('.sha1') ? createHash('sha1').update(jar).digest('hex') : jar);
  };
  // The proxy answers in the repository's place. A request to it has a whole URL.
  const [port, proxyPort] = [await listen(serve), await listen(serve)];
  const settings = `<settings>
    <mirrors><mirror><id>ours</id><mirrorOf>*</mirrorOf><url>http://127.0.0.1:${port}</url></mirror></mirrors>
    <servers><server><id>ours</id><username>alice</username><password>\${env.MIRROR_PASSWORD}</password></server></servers>
    <proxies><proxy><active>${isProxy}</active><host>127.0.0.1</host><port>${proxyPort}</port></proxy></proxies>
  </settings>`;
  const HOME = scratch({ '.m2/settings.xml': settings, ...home });
  // From 3.9 on, Maven itself would first wait 30 s for a throttled file.
  const MAVEN_OPTS = `-Duser.home=${HOME} -Daether.connector.http.retryHandler.count=0 -XX:TieredStopAtLevel=1`;
  setVariables({ HOME, MAVEN_OPTS, MIRROR_PASSWORD: password, TESTLAB_CACHE: scratch(cache) });
  const served = () => requests.flatMap(({ path, status }) => (status === 200 && path.endsWith('.jar') ? path : []));
  return { requests, served: () => served().sort() };
}

function fetchAll(pauses = [1, 2, 3], { signal = new AbortController().signal, onPause } = {}) {
  const [directory, messages] = [scratch(), []];
  const progress = (message) => {
    messages.push(message);
    onPause?.();
  };
  const done = fetchPinnedArtifacts(PINS, directory, { purpose: 'fetch the jars', signal, progress, pauses });
  return { directory, messages, done };
}

function expectComplete(directory) {
  const found = readdirSync(directory).map((file) => [file, sha256(readFileSync(join(directory, file)))]);
  expect(found.sort()).toEqual(
    Object.entries(PINS)
      .map(([name, pinned]) => [jarFile(name), pinned])
      .sort(),
  );
}

describeWith(['java', 'mvn'], 'fetching pinned jars', () => {
  test("asks for the jars and their checksums alone, with the user's mirror, password and proxy", async () => {
    const { requests } = await useMirror({ isProxy: true });
    const { directory, done } = fetchAll();
    await done;
    expectComplete(directory);
    const paths = Object.values(PATHS).flatMap((path) => [path, `${path}.sha1`]);
    expect(requests.map(({ path }) => path).sort()).toEqual(paths.sort());
    expect(requests.filter(({ isProxied }) => !isProxied)).toEqual([]);
  });

  test('pauses while the repository throttles or fails, and fetches no jar twice', async () => {
    const refusals = [429, 503, 403];
    const { served } = await useMirror({ refuse: (path) => (path === PATHS[TWO] ? refusals[0] : undefined) });
    const { directory, messages, done } = fetchAll([1, 2, 3], { onPause: () => refusals.shift() });
    await done;
    expectComplete(directory);
    expect(messages.map((message) => /again to fetch the jars in (.*)/.exec(message)[1])).toEqual([
      '0.001 s',
      '0.002 s',
      '0.003 s',
    ]);
    expect(served()).toEqual(Object.values(PATHS).sort());
  });

  test('gives up after its last pause, with what Maven said', async () => {
    await useMirror({ refuse: () => 503 });
    const { messages, done } = fetchAll([1]);
    await expect(done).rejects.toThrow(/failed to fetch the jars[\s\S]*503/);
    expect(messages).toHaveLength(1);
  });

  test('is stopped during a pause', async () => {
    await useMirror({ refuse: () => 429 });
    const stop = new AbortController();
    const { done } = fetchAll([3_600_000], { signal: stop.signal, onPause: () => stop.abort() });
    await expect(done).rejects.toThrow('was stopped before it could fetch the jars');
  });

  test('does not try a wrong password again', async () => {
    await useMirror({ password: 'wrong' });
    const { messages, done } = fetchAll();
    await expect(done).rejects.toThrow(/failed to fetch the jars[\s\S]*401/);
    expect(messages).toEqual([]);
  });

  test('takes the intact jars that this machine has, and refuses one from the repository that differs', async () => {
    const { served } = await useMirror({
      home: { [`.m2/repository/${PATHS[ONE]}`]: JARS[PATHS[ONE]], [`.m2/repository/${PATHS[NATIVE]}`]: 'damaged' },
      cache: { [`kafka-1.0.0-abc/${jarFile(TWO)}`]: JARS[PATHS[TWO]] },
      jars: { ...JARS, [PATHS[NATIVE]]: jarOf('forged') },
    });
    await expect(fetchAll().done).rejects.toThrow(
      `the checksum of ${NATIVE} is pinned as ${PINS[NATIVE]}, and Maven gave ${sha256(jarOf('forged'))}.`,
    );
    expect(served()).toEqual([PATHS[NATIVE]]);
  });
});
