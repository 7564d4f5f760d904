import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findJava } from '../../src/system/java.ts';
import { scratch } from '../support/scratch.ts';
import { hideTools, writeProgram } from '../support/stand-ins.ts';

const options = { purpose: 'run Kafka' };

function javaHome(version, programs = ['java']) {
  const home = realpathSync(scratch({ release: `IMPLEMENTOR="x"\nJAVA_VERSION="${version}"\n` }));
  for (const program of programs) writeProgram(join(home, 'bin', program), 'exit 1');
  return home;
}

test('takes the first in range: versioned homes from the oldest, then JAVA_HOME, then PATH', async () => {
  hideTools({
    JAVA_HOME_21_X64: javaHome('21.0.4'),
    JAVA_HOME_8_X64: javaHome('1.8.0_402'),
    JAVA_HOME_17_X64: javaHome('17.0.15'),
    JAVA_HOME: javaHome('25'),
    PATH: join(javaHome('26-ea'), 'bin'),
  });
  const found = await Promise.all([8, 11, 18, 22, 26].map((min) => findJava({ min }, options)));
  expect(found.map(({ major }) => major)).toEqual([8, 17, 21, 25, 26]);
});

test('names what it found when none fits, and passes over a home that is gone', async () => {
  const home = javaHome('25.0.1');
  hideTools({ JAVA_HOME_17_X64: join(home, 'gone'), JAVA_HOME: home });
  await expect(findJava({ min: 17, max: 22 }, options)).rejects.toThrow(
    `Testlab needs Java 17 to 22 to run Kafka, and found only 25.0.1 in ${home}.`,
  );
});

test('passes over a runtime when a compiler is needed', async () => {
  hideTools({ JAVA_HOME_17_X64: javaHome('17.0.1'), JAVA_HOME: javaHome('21.0.1', ['java', 'javac']) });
  expect(await findJava({ min: 17 }, { ...options, compiler: true })).toMatchObject({ major: 21 });
});

test("asks a version manager's shim where the real Java is", async () => {
  const [shims, home] = [join(scratch(), 'shims'), javaHome('21.0.2')];
  writeProgram(join(shims, 'java'), `echo "    java.home = ${home}\n    java.version = 21.0.2" >&2`);
  hideTools({ PATH: shims });
  expect(await findJava({ min: 17 }, options)).toEqual({
    program: join(home, 'bin/java'),
    home,
    major: 21,
    version: '21.0.2',
  });
});
