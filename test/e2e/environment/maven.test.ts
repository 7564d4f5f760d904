import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPin } from '../../../src/catalog/pins.ts';
import { jarFile, resolveArtifacts } from '../../../src/system/maven.ts';
import { fetchPinnedArtifacts } from '../../../src/system/maven-pinned.ts';
import { findProgram } from '../../../src/system/tool.ts';
import { KAFKA, task } from '../../support/clusters.ts';
import { scratch } from '../../support/scratch.ts';
import { setVariables, writeProgram } from '../../support/stand-ins.ts';
import { describeWith } from '../../support/tools.ts';

const options = { purpose: 'fetch a jar', signal: task.signal };

describeWith(['java', 'mvn'], 'resolving through Maven', () => {
  test('copies an artifact with what it needs at run time', async () => {
    const directory = scratch();
    const jars = await resolveArtifacts(['org.slf4j:slf4j-simple:1.7.36'], directory, options);
    expect(jars.map(({ coordinates }) => coordinates)).toEqual([
      'org.slf4j:slf4j-api:1.7.36',
      'org.slf4j:slf4j-simple:1.7.36',
    ]);
    expect(readdirSync(directory)).toEqual(jars.map(({ file }) => file));
    for (const { coordinates, sha256 } of jars) expect(sha256).toBe(loadPin(KAFKA).jars[coordinates]);
  });

  test("takes a pinned jar from the user's own local repository when Maven is offline", async () => {
    const name = 'org.slf4j:slf4j-api:1.7.36';
    await resolveArtifacts([name], scratch(), options);
    const bin = scratch();
    writeProgram(join(bin, 'mvn'), `exec '${findProgram('mvn')}' --offline "$@"`);
    // Java doesn't take its home from HOME, so Maven still finds its repository, and Testlab doesn't.
    setVariables({ HOME: scratch(), TESTLAB_CACHE: scratch(), PATH: `${bin}:${process.env.PATH}` });
    const directory = scratch();
    await fetchPinnedArtifacts({ [name]: loadPin(KAFKA).jars[name] }, directory, options);
    expect(readdirSync(directory)).toEqual([jarFile(name)]);
  });

  test('lets no markup into the project file', async () => {
    await expect(resolveArtifacts(['a:b:1</version>'], scratch(), options)).rejects.toThrow('group:artifact:version');
  });
});
