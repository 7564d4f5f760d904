import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { maven } from '../../src/subject/ecosystems/maven.ts';
import { task } from '../support/clusters.ts';
import { scratch } from '../support/scratch.ts';
import { writeProgram } from '../support/stand-ins.ts';
import { describeWith } from '../support/tools.ts';

const CHECKOUT = {
  'pom.xml': `<project><modelVersion>4.0.0</modelVersion>
    <groupId>org.example</groupId><artifactId>client</artifactId><version>2.1.0-SNAPSHOT</version>
    <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
    </project>`,
  'src/main/java/demo/Client.java':
    'package demo; public class Client { public static String name() { return "candidate"; } }',
};

const ADAPTER = {
  'new/build.json': JSON.stringify({
    main: 'Main',
    warm_up: 'Main',
    sources: [{ directory: 'src' }, { directory: 'future', versions: '>=3.0.0' }],
    libraries: {},
  }),
  'new/src/Main.java':
    'public class Main { public static void main(String[] args) { System.out.println(demo.Client.name()); } }',
  'new/future/Future.java': 'class Future extends demo.NotYetWritten {}',
};

describeWith(['java', 'javac', 'mvn'], 'a Maven candidate', () => {
  test('is packed and identified, and its adapter runs from the archive after being moved', async () => {
    const jar = await maven.pack(scratch(CHECKOUT), scratch(), task);
    expect(await maven.identify(jar, task)).toEqual({ name: 'org.example:client', version: '2.1.0-SNAPSHOT' });

    const cache = scratch(ADAPTER);
    await maven.install(jar, join(cache, 'new'), task);
    renameSync(join(cache, 'new'), join(cache, 'moved'));
    const { stdout } = await execa(await maven.program('java'), ['@launch.args'], {
      cwd: join(cache, 'moved'),
      // These options come after those of the command line.
      env: { _JAVA_OPTIONS: '-Xlog:class+load' },
    });
    expect(stdout).toContain('demo.Client source: shared objects file');
    expect(stdout).toMatch(/^candidate$/m);
  });

  test.each([
    ['client-2.1.0-SNAPSHOT.jar', 'src', { name: 'org.example:client', version: '2.1.0-SNAPSHOT' }],
    ['client.jar', 'src', { name: 'org.example:client', version: 'devel' }],
    ['kafka-clients-4.5.0.jar', 'kafka', { name: 'org.apache.kafka:kafka-clients', version: '4.5.0' }],
  ])("a Gradle subproject is built by the root's wrapper, and its %s is identified", async (jar, folder, identity) => {
    const root = scratch({
      'settings.gradle': "include 'client'",
      'client/src/Client.java': '',
      'client/kafka/kafka-version.properties': 'version=4.5.0',
      'client/build/libs/client-sources.jar': '',
    });
    writeProgram(join(root, 'gradlew'), `jar cf build/libs/${jar} ${folder}`);
    const packed = await maven.pack(join(root, 'client'), scratch(), task, 'org.example:client');
    expect(await maven.identify(packed, task)).toEqual(identity);
  });

  test('a checkout without a pom.xml is refused', async () => {
    await expect(maven.pack(scratch(), scratch(), task)).rejects.toThrow('has no pom.xml');
  });

  test('a version that can move is refused', () =>
    expect(maven.fetch({ name: 'a:b', version: 'LATEST' }, scratch(), task)).rejects.toThrow('not a released version'));
});
