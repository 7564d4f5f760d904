import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bundledScenarios, matcherFor } from '../../src/catalog/scenarios.ts';
import { CAPABILITIES } from '../../src/formats/capabilities.ts';
import { scratch } from '../support/scratch.ts';
import { outcomesOf, tampered } from '../support/tampering.ts';
import { describeWith, RUNS_SLOW_TESTS } from '../support/tools.ts';
import { PASSED_BY } from '../support/useless.ts';

// Clients that do nothing useful, through the real harness and verifier. test/program/useless.test.ts simulates the rest.

const ADAPTER = resolve('test/fixtures/useless-adapter.mjs');
/** From each family on one broker, the scenario that allows the most. */
const LENIENT = [
  'admin/racing-changes.delete',
  'adversary/producer-start.metadata-lost',
  'concurrency/close-with-sends',
  'consumer/topic-deleted.classic',
  'group/no-reset.classic.missing',
  'lifecycle/close-with-sends-in-flight',
  'metrics/separate-producers',
  'network/producer-close-in-blackhole',
  'policy/transactional-id',
  'producer/topic-recreated.plain',
  'security/refused.wrong-password-sasl-plain',
  'share/lifecycle.unused',
  'transaction/timed-out',
];

/** A useless client never does what a step waits for, so these copies wait for a second in place of half a minute. */
function withShortBounds(ids) {
  const shorten = ({ action, args, expect }) => {
    const actors = args.actors && Object.entries(args.actors).map(([name, steps]) => [name, steps.map?.(shorten)]);
    const isForClient = action.startsWith('broker.') === (action === 'broker.trickle') && !action.startsWith('policy.');
    const more = {
      ...(isForClient && { within: 1000 }),
      ...(action === 'actors.start' && { actors: Object.fromEntries(actors) }),
    };
    return { [action]: { ...args, ...more }, ...(Object.keys(expect).length > 0 && { expect }) };
  };
  const chosen = bundledScenarios().filter(({ id }) => ids(id));
  return chosen.map((scenario, index) => [
    `scenarios/${index}.json`,
    JSON.stringify({ ...scenario, steps: scenario.steps.map(shorten) }),
  ]);
}

describeWith(['java', 'mvn'], 'on real Kafka', () => {
  const FLAWS = ['fails every call', ...(RUNS_SLOW_TESTS ? ['never opens', 'answers with nothing'] : [])];

  describe.each(FLAWS)('a client that %s', (flaw) => {
    // The whole catalogue can take longer than the usual backstop.
    test('passes no scenario whose title it defeats', { timeout: 3_600_000 }, async () => {
      const capabilities = Object.keys(CAPABILITIES);
      const subject = {
        schema: 2,
        id: 'useless',
        protocol: 2,
        command: ['node', ADAPTER, flaw, ...capabilities],
        capabilities,
      };
      const files = withShortBounds(RUNS_SLOW_TESTS ? (id) => !id.startsWith('failover/') : matcherFor(LENIENT));
      const cwd = scratch({ 'testlab.yaml': JSON.stringify(subject), ...Object.fromEntries(files) });
      // One cluster can host them all in this mode.
      const outcomes = Object.entries(
        await outcomesOf(cwd, './scenarios', '--jobs', '8', ...(RUNS_SLOW_TESTS ? [] : ['--security', 'sasl-plain'])),
      );
      const isListed = matcherFor(Object.keys(PASSED_BY[flaw]));
      expect(outcomes).toHaveLength(files.length);
      expect(outcomes.filter(([id, outcome]) => outcome === 'passed' && !isListed(id))).toEqual([]);
    });
  });

  test('a client that calls every error `other` fails each scenario that is about an error', async () => {
    const cwd = await tampered('kafkajs', 'calls every error other');
    const scenarios = [
      'admin/missing-topic.describe',
      'policy/topic-write.plain',
      'producer/oversize.topic.plain',
      'security/refused.wrong-password-sasl-plain',
      'transaction/fencing',
    ];
    expect(await outcomesOf(cwd, ...scenarios, '--security', 'sasl-plain')).toEqual({
      'admin/missing-topic.describe': expect.stringMatching(/^failed/),
      'policy/topic-write.plain': 'failed, CLIENT-105 wrong-error, POLICY-002 wrong-error',
      'producer/oversize.topic.plain': 'failed, PROD-009 wrong-error, CLIENT-105 wrong-error',
      'security/refused.wrong-password-sasl-plain': 'failed, CLIENT-001 call-failed, LIFE-002 call-failed',
      'transaction/fencing.commits': 'failed, CLIENT-001 call-failed, TXN-001 call-failed',
      'transaction/fencing.sends': 'failed, CLIENT-001 send-failed, CLIENT-105 wrong-error',
    });
  });
});
