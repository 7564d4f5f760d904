import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { selectScenarios } from '../../src/catalog/scenarios.ts';
import { placeSteps, Step } from '../../src/formats/scenario.ts';
import { CODE_NAMES } from '../../src/qualification/clues.ts';
import { RunLines } from '../../src/report/run-lines.ts';
import { describeStep } from '../../src/report/steps.ts';
import { RECORDED } from '../verifier/recorded.ts';
import { judge, story } from '../verifier/story.ts';

function timelineOf(evidence, showsAll) {
  const lines = new RunLines(evidence.scenario.steps, judge(evidence).violations, CODE_NAMES, showsAll);
  for (const entry of evidence.history) lines.history(entry);
  for (const request of evidence.requests ?? []) lines.request(request);
  return lines.timeline();
}

test('a fault is shown with the requests that it hit, and the code with which it answered', () => {
  const [, read] = RECORDED.find(([name]) => name === 'kafkajs/adversary/transaction-retried.end-concurrent');
  expect(timelineOf(read()).join('\n')).toMatch(
    /^Step \d+ {2}adversary.arm .*\n~ .* begins\n[\s\S]*^~ .* hits EndTxn v\d+: it answers with the error 51 \(CONCURRENT_TRANSACTIONS\)$/m,
  );
});

test("errors have their codes, in the client's answers and in the broker's", () => {
  const error = { kind: 'other', code: 10, message: 'too\nbig\u001b[2J' };
  const told = story()
    .producer()
    .served('p', 'Produce', { errors: [10] });
  const lines = timelineOf(told.send('a', { terminal: 'definitely_not_sent', error }).evidence());
  expect(lines.filter((line) => /^[!✗]/.test(line)).map((line) => line.replace(/ +[\d.]+ +\S+ +/, ' '))).toEqual([
    '! "p" sent Produce to broker 1, answered with the error 10 (MESSAGE_TOO_LARGE)',
    '✗ ← send "a" is definitely_not_sent: too_large, code 10 (MESSAGE_TOO_LARGE): too\\nbig\\u001b[2J   ✗ CLIENT-001',
  ]);
});

test('a long run is cut to a few screens that still have its violation, under its step', () => {
  const told = story().producer();
  for (let index = 0; index < 1000; index++) {
    told.send(`s${index}`);
    if (index !== 700) told.store(`s${index}`);
  }
  const evidence = told.evidence();
  const lines = timelineOf(evidence);
  expect(lines.length).toBeLessThan(300);
  expect(lines.join('\n')).toMatch(
    /more lines, which --all shows\n[\s\S]*^Step 702 .*\n.*\n.*\n✗ .*"s700" is acknowledged {3}✗ PROD-003$/m,
  );
  expect(timelineOf(evidence, true).filter((line) => line.includes(' history:'))).toHaveLength(evidence.history.length);
});

test('each line that a violation of a real client cites first is marked, and each step that was taken has a heading', () => {
  for (const [name, read] of RECORDED.filter(([name]) => name.startsWith('kafkajs/'))) {
    const lines = timelineOf(read());
    const marked = lines.flatMap((line) => /^✗ +\S+ +(\S+)/.exec(line)?.[1] ?? []);
    const cited = judge(read()).violations[0]?.citations.map(({ location }) => location) ?? [];
    expect(marked, name).toEqual(expect.arrayContaining(cited.filter((location) => location.startsWith('history:'))));
    const taken = new Set(read().history.flatMap(({ step }) => step ?? []));
    expect(new Set(lines.flatMap((line) => /^Step (\S+)/.exec(line)?.[1] ?? [])), name).toEqual(taken);
  }
});

test('a step is shown without its defaults, and reads back as the same step', () => {
  const written = { 'producer.send': { on: 'p', as: 's', topic: 't', partition: [1], count: 1, within: 1500 } };
  expect(describeStep(Step.parse({ ...written, expect: { may_fail: ['any'] } }))).toBe(
    'producer.send { on: p, as: s, topic: t, partition: 1, within: 1500ms }  expect { may_fail: any }',
  );
  const steps = ['producer', 'group', 'adversary']
    .flatMap((family) => selectScenarios(family))
    .flatMap((scenario) => placeSteps(scenario.steps));
  for (const { step } of steps.filter((each, index) => index % 5 === 0 && each.step.action !== 'actors.start')) {
    const [, action, args = '{}', expected = '{}'] = /^(\S+)(?: (\{.*?\}))?(?: {2}expect (\{.*\}))?$/s.exec(
      describeStep(step),
    );
    expect(Step.parse({ [action]: parse(args), expect: parse(expected) })).toEqual(step);
  }
});
