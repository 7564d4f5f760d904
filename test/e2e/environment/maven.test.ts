import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadPin } from '../../../src/catalog/pins.ts';
import { resolveArtifacts } from '../../../src/system/maven.ts';
import { KAFKA, task } from '../../support/clusters.ts';
import { scratch } from '../../support/scratch.ts';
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

  test('lets no markup into the project file', async () => {
    await expect(resolveArtifacts(['a:b:1</version>'], scratch(), options)).rejects.toThrow('group:artifact:version');
  });
});
