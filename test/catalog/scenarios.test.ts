import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needsOf } from '../../src/catalog/needs.ts';
import { loadPack } from '../../src/catalog/packs.ts';
import { bundledScenarios, loadScenarios, selectScenarios } from '../../src/catalog/scenarios.ts';
import { validateBundled } from '../../src/catalog/validate.ts';
import { Scenario, writeScenario } from '../../src/formats/scenario.ts';
import { scratch } from '../support/scratch.ts';

const load = (content, name = 'a.yaml') => loadScenarios(join(scratch({ [name]: content }), name));
const withSteps = (...steps) =>
  `schema: 1\ntitle: T\ntopics: { t: {} }\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;
const OPEN = 'producer.open: { as: p }';
const CLEAN = withSteps(
  'producer.open: { as: p, idempotent: true, request_timeout: 2s }',
  'producer.send: { on: p, as: s, topic: t, value: "größe" }',
);

function problemsOf(content) {
  try {
    load(content);
  } catch (error) {
    expect(error.exitCode).toBe(2);
    return error.message.split('\n').map((line) => line.replace(/^.*a\.yaml:?/, ''));
  }
  return [];
}

describe('what is bundled', () => {
  test('is valid, and every scenario reads back from its sealed form', () => {
    expect(validateBundled().scenarios).toBeGreaterThan(180);
    for (const scenario of bundledScenarios())
      expect(Scenario.parse(JSON.parse(JSON.stringify(writeScenario(scenario))))).toEqual(scenario);
  });

  test('names no client', () => {
    expect(
      bundledScenarios().filter((scenario) => /kafkajs|librdkafka|franz|platformatic/i.test(JSON.stringify(scenario))),
    ).toEqual([]);
  });

  test("is selected by ID, by glob, by family and by a file's ID", () => {
    const ids = (pattern) => selectScenarios(pattern).map(({ id }) => id);
    expect(ids('producer/acks.0')).toEqual(['producer/acks.0']);
    expect(ids('producer/acks')).toEqual(['producer/acks.0', 'producer/acks.1']);
    expect(ids('metrics')).toEqual(ids('metrics/*'));
    expect(ids('*/round-trip.kip848')).toContain('consumer/round-trip.kip848');
    expect(() => ids('producer/round-trp')).toThrow('did you mean "producer/round-trip"?');
  });
});

describe('a file as people save it', () => {
  test.each([
    ['a BOM', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['bare CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['True and 2 s', CLEAN.replace('true', 'True').replace('2s', '2 s')],
    ['comments and anchors', `# Mine\n${CLEAN.replace('as: p', 'as: &name p').replace('on: p', 'on: *name')}`],
    ['a topic with no settings', CLEAN.replace('{ t: {} }', '\n  t:')],
  ])('with %s gives the same scenario', (_name, content) => {
    expect(load(content, 'a.yml')).toEqual(load(CLEAN));
  });

  test('keeps a number that is a value as it was typed', () => {
    const values = ['007', '4.0', '12345678901234567890'].map(
      (value) =>
        load(withSteps(OPEN, `producer.send: { on: p, as: s, topic: t, value: ${value} }`))[0].steps[1].args.value,
    );
    expect(values).toEqual(['007', '4.0', '12345678901234567890']);
  });

  test('has the path below its scenarios folder as its ID', () => {
    expect(load(CLEAN, 'my repo/scenarios/mine/é.yaml')[0].id).toBe('mine/é');
  });
});

describe('a bad file', () => {
  test('has all its wrong fields reported, each with its place and the nearest name', () => {
    expect(
      problemsOf(
        withSteps(
          'producer.opn: { as: p }',
          'producer.open: { as: p, idempotnt: true }',
          'producer.open: { linger: soon, compression: gzp }',
        ),
      ),
    ).toEqual([
      '5:5: unknown step "producer.opn": did you mean "producer.open"?',
      '6:29: unknown key "idempotnt": did you mean "idempotent"?',
      '7:5: as: is missing',
      '7:36: compression: unknown value "gzp": did you mean "gzip"?',
      '7:22: linger: expected a duration such as 500ms, 2s or 1m, not "soon"',
    ]);
  });

  test.each([
    [[OPEN, 'producer.send: { on: q, as: s, topic: t }'], '6:22: on: unknown handle "q": did you mean "p"?'],
    [[OPEN, 'consumer.commit: { on: p }'], '6:24: on: "p" is a producer, and this step needs a consumer'],
    [[OPEN, OPEN], '6:22: as: the name "p" is taken by an earlier step'],
    [[OPEN, 'producer.send: { on: p, as: s, topic: u }'], /^6:36: topic: unknown topic "u"/],
    [[OPEN, 'producer.send: { on: p, as: s }'], '6:5: topic: is missing'],
    [
      [OPEN, 'await: { operation: later }', 'producer.send: { on: p, as: later, topic: t }'],
      /^6:14: .*unknown operation "later"/,
    ],
    [[OPEN, 'transaction.begin: { on: p }'], '6:26: on: this producer has no `transactional_id`'],
    [['producer.open: { as: p, acks: 1, idempotent: true }'], /needs `acks: all`/],
    [['broker.write: { as: r, topic: t, transaction: x, anonymous: blank }'], /anonymous: .* has a producer ID/],
    [['broker.end: { transaction: x, outcome: commit }'], /unknown open transaction "x"/],
    [
      [
        'broker.write: { as: r, topic: t, transaction: x }',
        'broker.end: { transaction: x, outcome: abort, also_in: { topic: u, partition: 0 } }',
      ],
      /unknown topic "u"/,
    ],
    [
      [OPEN, 'actors.start: { as: g, actors: { a: [close: { on: p }], b: [close: { on: p }] } }'],
      /^6:21: as: the actors "g" are never joined/,
    ],
    [
      [OPEN, 'actors.start: { as: g, actors: { a: [close: { on: p }] } }', 'actors.join: { actors: g }'],
      /2 to 8 actors, not 1/,
    ],
  ])('is checked as a whole: %j', (steps, problem) => {
    expect(problemsOf(withSteps(...steps))).toEqual([
      typeof problem === 'string' ? problem : expect.stringMatching(problem),
    ]);
  });

  test.each([
    ['a repeated key', `${CLEAN}title: Again\n`, /^7:1: this key is given twice/],
    ['a no-break space', CLEAN.replace('title: ', 'title:\u00a0'), /^2:7: this is a no-break space/],
    ['a tab for indentation', 'topics:\n\ta: {}\n  b: {}\n', /^2:1: this line is indented with a tab/],
    ['a quoted number', CLEAN.replace('schema: 1', 'schema: "1"'), /^1:1: schema: write 1 without quotes/],
    ['nothing', '', /is empty/],
    ['only a comment', '# To do\n', /is empty/],
    ['a key with no value', 'schema: 1\ntitle:\nsteps: []', /^2:1: title: has no value/],
    ['a code fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`, /^1:1: this is a Markdown code fence/],
    ['another encoding', Buffer.from(CLEAN, 'latin1'), /neither UTF-8 nor UTF-16/],
    ['over a megabyte', `${CLEAN}#${'x'.repeat(1 << 20)}`, /limited to 1 MiB/],
    ['two documents', 'title: T\n---\ntitle: U', /^2:1: a second document starts here/],
    ['deep nesting', `title: ${'['.repeat(200)}${']'.repeat(200)}`, /nesting is limited/],
    ['an alias of itself', 'title: &a [*a]', /holds itself/],
    [
      'an alias bomb',
      `a0: &a0 [x]\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]\n`).join('')}`,
      /alias/,
    ],
  ])('with %s is refused by name', (_name, content, problem) => {
    expect(problemsOf(content)[0]).toMatch(problem);
  });

  test('with a flood of problems gets the first 200, and a count of the rest', () => {
    const problems = problemsOf(`schema: 1\ntitle: T\nsteps: [${'a,'.repeat(203)}]`);
    expect(problems.slice(200)).toEqual([expect.stringMatching(/ 3 more problems$/)]);
  });
});

test('variants multiply, and bind values, keys, maps and lists', () => {
  const scenarios = load(`variants:
  codec: [gzip, zstd]
  kind: { plain: { more: {}, then: [] }, flushed: { more: { linger: 1s }, then: [producer.flush: { on: p }] } }
${withSteps('producer.open: { as: p, compression: $codec, $more }', 'producer.send: { on: p, as: s, topic: t, value: $$codec }', '$then')}`);
  expect(
    scenarios.map((scenario) => [
      scenario.id,
      scenario.steps.length,
      scenario.steps[1].args.value,
      needsOf(scenario).capabilities.join(),
    ]),
  ).toEqual([
    ['a.gzip.plain', 2, '$codec', 'codec.gzip,producer'],
    ['a.gzip.flushed', 3, '$codec', 'codec.gzip,option.linger,producer,producer.flush'],
    ['a.zstd.plain', 2, '$codec', 'codec.zstd,producer'],
    ['a.zstd.flushed', 3, '$codec', 'codec.zstd,option.linger,producer,producer.flush'],
  ]);
  expect(
    problemsOf(`variants: { codec: [gzip] }\n${withSteps('producer.open: { as: p, compression: $codc }')}`),
  ).toEqual(['6:29: compression: unknown variable "codc": did you mean "codec"?']);
});

describe('a pack', () => {
  const pack = (content, files) =>
    loadPack('./pack.yaml', scratch({ 'pack.yaml': `schema: 1\n${content}`, ...files })).map(({ id }) => id);

  test("joins other packs, bundled scenarios and the user's own, each once", () => {
    const ids = pack('include: self-test\nscenarios: [producer/round-trip, ./scenarios]\nexclude: producer/batch', {
      'scenarios/mine/a.yaml': CLEAN,
    });
    expect(ids).toEqual(['producer/round-trip', 'producer/null-and-empty', 'mine/a']);
  });

  test.each([
    ['scenarios: [nothing/*]', /pack.yaml:2:13: scenarios: unknown scenario "nothing\/\*"/],
    ['scenarios: ./none/*.yaml', /no scenario file matches/],
    ['include: smok', /did you mean "smoke"/],
    ['include: ./pack.yaml', /includes itself/],
    ['include: smoke\nexclude: nothing', /matches no scenario of the pack/],
  ])('with %s is an error', (content, message) => {
    expect(() => pack(content)).toThrow(message);
  });
});
