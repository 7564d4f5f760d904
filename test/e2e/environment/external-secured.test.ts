import { expect, test } from 'vitest';
import { listTree } from '../../../src/system/tree.ts';
import { clusterFor } from '../../support/clusters.ts';
import { testlab } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../../support/tools.ts';
import { expectPassed, fileOf, run } from './runs.ts';

const flagsFor = ({ environment, connection }) => [
  '--driver',
  'external',
  '--security',
  environment.security,
  '--bootstrap',
  connection.bootstrap.join(),
];

describeWith(['java', 'mvn'], 'a secured external cluster', () => {
  const MODES = [
    'scram-sha-512-tls',
    ...(RUNS_SLOW_TESTS ? ['sasl-plain', 'scram-sha-256', 'mtls', 'oauthbearer'] : []),
  ];

  test.each(MODES)('with %s is used, says what it lacks, and leaves no secret in the evidence', async (security) => {
    const cluster = await clusterFor({ kafka: '3.7.2', security });
    const env = cluster.variables;
    const result = await run(
      [
        `security/round-trip.${security}`,
        'consumer/round-trip.kip848',
        '--subject',
        'platformatic',
        ...flagsFor(cluster),
      ],
      { env },
    );
    expectPassed(result);
    expect(result.not_applicable.map(({ reason }) => reason)).toEqual([
      'needs KIP-848 groups, which the external cluster lacks',
    ]);
    const sealed = (await listTree(result.evidence)).files.map((file) => fileOf(result, file)).join('\n');
    expect(cluster.secrets.filter((secret) => sealed.includes(secret))).toEqual([]);

    if (security === 'mtls') return;
    const wrong = { ...env, TESTLAB_PASSWORD: env.TESTLAB_WRONG_PASSWORD ?? env.TESTLAB_FOREIGN_PASSWORD };
    const { exitCode, stdout } = await testlab(['run', 'producer/round-trip', ...flagsFor(cluster)], {
      cwd: scratch(),
      env: wrong,
    });
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining('SASL_AUTHENTICATION_FAILED')]);
    expect(stdout).toMatch(
      new RegExp(`Reproduce: .* --security ${security} --bootstrap ${cluster.connection.bootstrap}`),
    );
  });
});

test.each([
  ['tls', {}, 'needs the CA to trust as PEM in the variable TESTLAB_CA'],
  [
    'tls',
    { TESTLAB_CA: '/etc/ca.pem' },
    'TESTLAB_CA must hold the CA to trust as PEM itself, and not the name of a file',
  ],
  ['sasl-plain', { TESTLAB_USERNAME: 'user' }, 'needs the password or the token in the variable TESTLAB_PASSWORD'],
])('an external cluster with %s and %j is refused before anything connects', async (security, env, message) => {
  const flags = flagsFor({ environment: { security }, connection: { bootstrap: ['127.0.0.1:1'] } });
  const { exitCode, stderr } = await testlab(['run', 'producer/round-trip', ...flags], { cwd: scratch(), env });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
