// As much of vitest as the judge's tests use, with its own `expect` and `vi`, for tests that stay loaded between runs.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { clearTimeout, setTimeout } from 'node:timers';
import { format } from 'node:util';
import { compileFunction } from 'node:vm';
import { chai, expect, vi } from 'vitest';

let running;

const snapshots = new Map();

function snapshotsOf(file) {
  if (!snapshots.has(file)) {
    snapshots.set(file, {});
    const text = readFileSync(join(dirname(file), '__snapshots__', `${basename(file)}.snap`), 'utf8');
    compileFunction(text, ['exports'])(snapshots.get(file));
  }
  return snapshots.get(file);
}

// Only text is compared, and nothing is ever written.
chai.util.addMethod(chai.Assertion.prototype, 'toMatchSnapshot', function () {
  const kept = snapshotsOf(running.file)[`${running.name} ${++running.snapshots}`];
  if (kept?.trim() !== `"${chai.util.flag(this, 'object')}"`) throw new Error('The snapshot differs.');
});

/** Calls `load` with a stand-in for the module `vitest` and a function to name each file by, and gives the tests. */
export function collect(load) {
  const tests = [];
  const titles = [];
  let file;
  let count;
  const describe = (title, body) => {
    titles.push(title);
    body();
    titles.pop();
  };
  const test = (title, body) =>
    tests.push({ id: `${relative('test', file)}:${count++}`, name: [...titles, title].join(' > '), file, body });
  for (const declare of [describe, test]) {
    declare.each = (rows) => (title, body) => {
      for (const row of rows.map((each) => (Array.isArray(each) ? each : [each])))
        declare(format(title, ...row.slice(0, title.match(/%[sijd]/g)?.length ?? 0)), () => body(...row));
    };
  }
  test.skipIf = (isSkipped) => (isSkipped ? () => undefined : test);
  const onTestFinished = (cleanUp) => running.cleanUps.unshift(cleanUp);
  load({ describe, test, expect, vi, onTestFinished }, (path) => {
    file = path;
    count = 0;
  });
  return tests;
}

/** Why the test failed, if it did. One that is still waiting after `limit` milliseconds has failed, as it has in vitest. */
export async function attempt({ file, name, body }, limit = 60_000) {
  running = { file, name, snapshots: 0, cleanUps: [] };
  let timer;
  const overdue = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error('The test never ended.')), limit);
  });
  try {
    await Promise.race([body(), overdue]);
    return undefined;
  } catch (error) {
    return String(error).slice(0, 200);
  } finally {
    clearTimeout(timer);
    for (const cleanUp of running.cleanUps) await cleanUp();
  }
}
