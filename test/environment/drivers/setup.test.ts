import { expect, test } from 'vitest';
import { describeCluster } from '../../../src/environment/drivers/description.ts';
import { readJavaBanner } from '../../../src/environment/drivers/java-banner.ts';
import { createSecurity } from '../../../src/environment/drivers/security.ts';
import { formatProperties, serverProperties, sharedSettings } from '../../../src/environment/drivers/settings.ts';
import { SECURITY_MODES } from '../../../src/formats/choices.ts';

async function clusterIn(mode, firstPort) {
  let port = firstPort;
  const faultSupport = { routes: 2, policies: true, failover: true };
  return describeCluster('4.3.1', 3, await createSecurity(mode, true), { take: () => port++ }, faultSupport);
}

test.each(SECURITY_MODES)(
  'in %s mode, the settings for the evidence hold nothing of one cluster alone',
  async (mode) => {
    const [one, other] = [await clusterIn(mode, 20_001), await clusterIn(mode, 21_001)];
    expect(sharedSettings(one)).toEqual(sharedSettings(other));

    const sealed = formatProperties(sharedSettings(one));
    const placement = { dataDirectory: '/data', bindHost: '', hostOf: () => 'host' };
    for (const node of one.nodes) {
      const written = serverProperties(one, node, placement);
      expect(written).toContain(sealed);
      for (const name of written.replace(sealed, '').match(/^[^=\n]+/gm))
        expect(name).toMatch(
          /^(node\.id|broker\.rack|log\.dirs|(advertised\.)?listeners|.*\.voters|ssl\.(key|trust)store\..*|.*\.(jaas\.config|handler\.class|endpoint\.url))$/,
        );
    }
  },
);

test.each([
  ['openjdk', '17.0.15', 'OpenJDK Runtime Environment Temurin-17.0.15+6 (build 17.0.15+6)'],
  ['java', '21', 'Java(TM) SE Runtime Environment (build 21+35-LTS-2513)'],
])('the banner of %s %s is found among the lines of a log', (name, version, runtime) => {
  const banner = `${name} version "${version}" 2025-04-15\n${runtime}\nServer VM (build ${version}, mixed mode)`;
  const log = `Picked up JAVA_TOOL_OPTIONS: -Duser.home=/home/me\n${banner}\nINFO Kafka version: 4.3.1\n`;
  expect(readJavaBanner(log)).toEqual({ version, runtime });
});

test('a log without a banner names no JDK', () => {
  expect(readJavaBanner('[earlier lines left out]\nINFO Kafka Server started\n')).toBeNull();
});
