import { describe, expect, test } from 'vitest';
import { withSettings } from '../../src/formats/cell-settings.ts';
import { Scenario } from '../../src/formats/scenario.ts';
import { checkProgram } from '../../src/program/check.ts';
import { chooseStyle } from '../../src/program/style.ts';

const problemsOf = (steps) =>
  checkProgram(Scenario.parse({ schema: 2, id: 's', title: 's', topics: { t: {} }, steps })).map(
    ({ message }) => message,
  );

const APP = [
  { 'client.open': { as: 'k', process: 'app' } },
  { 'consumer.open': { as: 'c', client: 'k', topics: 't' } },
];
const [KILL, FREEZE, THAW] = ['kill', 'freeze', 'thaw'].map((verb) => ({ [`process.${verb}`]: { process: 'app' } }));
const COMMIT = { 'consumer.commit': { on: 'c' } };
const HOLD = { 'consumer.hold': { on: 'c', topic: 't', partition: 0, offset: 0 } };
const RELEASE = { 'consumer.release': { on: 'c' } };
const opening = (fields) => ({ 'consumer.open': { as: 'd', topics: 't', ...fields } });

test.each([
  [[FREEZE, THAW, COMMIT, HOLD, RELEASE, HOLD, FREEZE, KILL], []],
  [[FREEZE, { 'network.cut': { client: 'k' } }, THAW], []],
  [[{ 'process.kill': { process: 'ap' } }], [/"app"/]],
  [[KILL, KILL], [/is dead by now/]],
  [[THAW], [/is running by now/]],
  [[FREEZE], [/stays frozen/]],
  [[FREEZE, COMMIT, THAW], [/is frozen by now/]],
  [[KILL, { receive: { on: 'c' } }], [/is dead by now/]],
  [[KILL, { 'client.open': { as: 'again', process: 'app' } }], [/is dead by now/]],
  [[{ 'consumer.commit': { on: 'c', wait: false } }], [/always waited for/]],
  [
    [{ 'producer.open': { as: 'p', transactional_id: 'tx' } }, { 'transaction.offsets': { on: 'p', consumer: 'c' } }],
    [/another process/],
  ],
  [
    [{ 'actors.start': { as: 'g', actors: { a: [COMMIT], b: [KILL] } } }, { 'actors.join': { actors: 'g' } }],
    [/an actor works in the adapter's first process/, /an actor cannot kill/],
  ],
  [[HOLD], [/never let go/]],
  [[HOLD, HOLD, RELEASE], [/held already/]],
  [[RELEASE], [/no `consumer.hold` step/]],
  [[{ 'consumer.commit': { on: 'c', metadata: 'text' } }], [/needs `offsets`/]],
  [[opening({ assignor: 'range', protocol: 'kip848' })], [/of a classic group/]],
  [[opening({ protocol: 'direct', commit_on_revoke: true })], [/in no group/]],
  [[opening({ pattern: 't' }), { 'consumer.subscribe': { on: 'd', topics: 't' } }], [/named its topics/]],
  [
    [{ 'adversary.arm': { as: 'f', api: 'Produce', fault: 'throttle' } }, { 'adversary.release': { fault: 'f' } }],
    [/`throttle`/],
  ],
])('the steps %j have the problems %s', (steps, problems) => {
  expect(problemsOf([...APP, ...steps])).toEqual(problems.map((pattern) => expect.stringMatching(pattern)));
});

describe('styles', () => {
  const styles = { poll: ['batch', 'single'], close: ['plain', 'stop_first'] };
  const subject = { id: 'mine', env: {}, options: {}, styles };

  test('are spread over scenarios, in every combination about as often', () => {
    const counts = new Map();
    for (let number = 0; number < 400; number++) {
      const key = JSON.stringify(chooseStyle(styles, { id: `family/scenario-${number}` }));
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    expect(counts.size).toBe(4);
    expect(Math.min(...counts.values())).toBeGreaterThan(70);
  });

  test("follow a scenario's number, which wraps around", () => {
    expect([1, 2, 3].map((style) => chooseStyle(styles, { id: 'any', style }).poll)).toEqual([
      'batch',
      'single',
      'batch',
    ]);
  });

  test('are counted from 1', () => {
    const three = { poll: ['first', 'second', 'third'] };
    expect([1, 3].map((style) => chooseStyle(three, { id: 'any', style }).poll)).toEqual(['first', 'third']);
  });

  test('are narrowed by a cell, whatever the scenario says', () => {
    const narrowed = withSettings(subject, { style: { poll: 'batch' } }).styles;
    expect(chooseStyle(narrowed, { id: 'any', style: 2 })).toEqual({ poll: 'batch', close: 'stop_first' });
  });

  test.each([
    [{ pol: 'batch' }, /the styles of mine: .*"poll"/],
    [{ poll: 'singel' }, /the styles of mine for poll: .*"single"/],
  ])('that the subject lacks are refused: %j', (style, message) =>
    expect(() => withSettings(subject, { style })).toThrow(message),
  );
});
