import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  declarationOf,
  effectOf,
  haveSameState,
  isChange,
  isReportedDone,
  queriesFor,
  resourcesOf,
  showState,
  stateOf,
} from '../../../src/program/admin/calls.ts';
import { covers } from '../../../src/program/admin/keys.ts';
import { at, command, committed, group, NO_READS, range, SCOPE, SENTINEL, setting, topic } from './examples.ts';

const retain = (value) => ({ topics: { topic: 't', settings: { 'retention.ms': value } } });
const replicas = (ids, adding = [], removing = []) => ({ kind: 'replicas', ...at(0), replicas: ids, adding, removing });
const leader = (id, preferred = id) => ({ kind: 'leader', ...at(0), leader: id, preferred });
const byTime = (offset, high) => ({ kind: 'offset_by_time', ...at(0), timestamp: '7', offset, high });
const ofBroker = (broker, name = 'a') => ({ kind: 'broker_setting', broker, name, value: '1' });
const ofGroup = (name) => ({ kind: 'group_setting', group: name, name: 'a', value: '1' });
const grow = { topics: { topic: 't', partitions: 3 } };

describe('states', () => {
  test.each([
    [topic(2), { partitions: 2, replicas: 1 }, 'a topic with partition count 2 and replica count 1'],
    [topic(null), null, 'no such topic'],
    [setting('0.50'), '0.5', 'retention.ms=0.5'],
    [setting('Compact, delete'), 'compact,delete', 'retention.ms=compact,delete'],
    [setting(null), null, 'no retention.ms'],
    [range('3', '5'), { low: 3n }, 'low watermark 3'],
    [committed('9007199254740993'), 9007199254740993n, 'committed offset 9007199254740993'],
    [committed('0'), 0n, 'committed offset 0'],
    [committed(null), null, 'no committed offset'],
    [group('Empty'), 'exists', 'a group'],
    [group(null), null, 'no such group'],
    [{ kind: 'groups', groups: ['g', 'h'] }, ['g', 'h'], 'the groups [g, h]'],
    [{ kind: 'topics', topics: ['t', 'u'] }, ['t', 'u'], 'the topics [t, u]'],
    [topic(0), { partitions: 0, replicas: 0 }, 'a topic with partition count 0 and replica count 0'],
    [setting('10.50'), '10.5', 'retention.ms=10.5'],
    [setting('3.0-IV1'), '3.0-iv1', 'retention.ms=3.0-iv1'],
    [setting('0.10.0'), '0.10.0', 'retention.ms=0.10.0'],
    [{ ...range('0', '0'), range: null }, null, 'no such partition'],
    [byTime(null, '5'), 'exists', 'this partition'],
    [byTime(null, null), null, 'no such partition'],
    [replicas([3, 2, 1], [3], [1]), [3, 2], 'the replicas [3,2]'],
    [replicas([]), null, 'no such partition'],
    [leader(2), 2, 'the leader 2'],
    [leader(null), null, 'no such partition'],
  ])('%j', (fact, state, words) => {
    expect([stateOf(fact), showState(fact)]).toEqual([state, words]);
  });

  test('what moves without an admin call is no part of a state', () => {
    const moved = { ...topic(1), partitions: [{ partition: 0, leader: 2, replicas: [2], isr: [] }] };
    expect(haveSameState(topic(1), moved)).toBe(true);
    expect(haveSameState(range('3', '5'), range('3', '9'))).toBe(true);
    expect(haveSameState(group('Empty'), group('Stable'))).toBe(true);
  });
});

describe('effects', () => {
  test.each([
    ['create_topics', grow, topic(null), { partitions: 3, replicas: 1 }],
    ['create_topics', { ...grow, validate_only: true }, topic(null), undefined],
    ['create_topics', retain(5), setting(null), '5'],
    ['create_topics', retain(5), setting(null, 'segment.ms'), undefined],
    ['add_partitions', grow, topic(1), { partitions: 3, replicas: 1 }],
    ['delete_topics', { topics: 't' }, topic(1), null],
    ['alter_settings', retain('True'), setting('9'), 'true'],
    ['alter_settings', retain(5), topic(1), undefined],
    ['delete_groups', { groups: 'group' }, group('Empty'), null],
    ['delete_groups', { groups: 'group' }, committed('1'), null],
    ['alter_group_offsets', { offsets: { ...at(0), offset: 0 } }, committed('3'), 0n],
    ['delete_group_offsets', { partitions: at(0) }, committed('3'), null],
    ['describe_topics', { topics: 't' }, topic(1), undefined],
    ['create_topics', retain(5), setting(null, 'retention.ms', 'u'), undefined],
    ['add_partitions', grow, { ...topic(1), partitions: [{ replicas: [1, 2, 3] }] }, { partitions: 3, replicas: 3 }],
    ['alter_broker_settings', { brokers: { broker: 2, settings: { a: 'True' } } }, ofBroker(2), 'true'],
    ['alter_broker_settings', { brokers: { broker: 2, settings: { a: 'True' } } }, ofBroker(2, 'b'), undefined],
    ['alter_broker_settings', { brokers: { broker: 2, settings: { a: 'True' } } }, ofBroker(1), undefined],
    ['alter_group_settings', { groups: { group: 'g', settings: { a: 5 } } }, ofGroup('g'), '5'],
    ['reassign_partitions', { partitions: { ...at(0), replicas: [3, 2] } }, replicas([1]), [3, 2]],
    ['reassign_partitions', { partitions: { ...at(1), replicas: [3, 2] } }, replicas([1]), undefined],
    ['elect_leaders', { partitions: at(0) }, leader(1, 2), 2],
    ['elect_leaders', { partitions: at(1) }, leader(1, 2), undefined],
  ])('%s %j on %j', (name, fields, fact, state) => {
    expect(effectOf(command(name, fields), fact, NO_READS)).toEqual(state);
  });

  test('restoring a setting asks for the value that the sentinel shows', () => {
    const after = [setting('7', 'retention.ms', 'u'), setting('-1', 'retention.ms', SENTINEL.topic)];
    expect(effectOf(command('alter_settings', retain(null)), setting('9'), { before: [], after })).toBe('-1');
  });

  test('each setting that is restored gets its own default', () => {
    const after = [SENTINEL, setting('7', 'segment.ms', SENTINEL.topic), setting('-1', 'retention.ms', SENTINEL.topic)];
    expect(effectOf(command('alter_settings', retain(null)), setting('9'), { before: [], after })).toBe('-1');
  });

  test('a client that replaces all the settings of a topic may change no other topic', () => {
    const change = command('alter_settings', retain(5));
    const mayChange = (after) => declarationOf(change).mayChange({ command: change, after, can: () => false });
    expect([setting('1', 'segment.ms'), setting('1', 'segment.ms', 'u')].map(mayChange)).toEqual([true, false]);
  });

  test('a call that adds partitions has lost a race only if the topic has as many by now', () => {
    const change = command('add_partitions', grow);
    const isLost = (count) => declarationOf(change).race.isLost(change, topic(count));
    expect([null, 2, 3, 4].map(isLost)).toEqual([false, false, true, true]);
  });

  test('deleting records raises the low watermark to the offset, or with -1 to the high one, and never lowers it', () => {
    const property = fc.property(fc.nat(12), fc.nat(12), fc.integer({ min: -1, max: 24 }), (low, length, offset) => {
      const before = range(String(low), String(low + length));
      const deletion = command('delete_records', { offsets: { ...at(0), offset } });
      const expected = offset === -1 ? low + length : Math.max(low, offset);
      // The later reading must not matter, or a wrong one would justify itself.
      expect(effectOf(deletion, range('99', '99'), { before: [before], after: [] })).toEqual({ low: BigInt(expected) });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('a change has an effect on each resource that it names, on no other, and the witness reads them all', () => {
    const [topics, groups] = [fc.constantFrom('t', 'u'), fc.constantFrom('g', 'h')];
    const some = (item) => fc.uniqueArray(item, { maxLength: 2, selector: (each) => JSON.stringify(each) });
    const places = some(fc.record({ topic: topics, partition: fc.nat(1) }));
    const offsets = places.map((list) => list.map((place) => ({ ...place, offset: 1 })));
    const sized = some(topics).map((list) => list.map((name) => ({ topic: name, partitions: 3 })));
    const everyPlace = ['t', 'u'].flatMap((name) => [0, 1].map((partition) => ({ topic: name, partition })));
    const topicFacts = [topic(2), topic(2, 'u')];
    const logFacts = everyPlace.map((place) => ({ ...range('0', '5'), ...place }));
    const offsetFacts = ['g', 'h'].flatMap((name) =>
      everyPlace.map((place) => ({ ...committed('2', 0, name), ...place })),
    );
    const cases = Object.entries({
      create_topics: [{ topics: sized }, topicFacts],
      add_partitions: [{ topics: sized }, topicFacts],
      delete_topics: [{ topics: some(topics) }, topicFacts],
      delete_records: [{ offsets }, logFacts],
      delete_groups: [{ groups: some(groups) }, offsetFacts],
      alter_group_offsets: [{ group: groups, offsets }, offsetFacts],
      delete_group_offsets: [{ group: groups, partitions: places }, offsetFacts],
    }).map(([name, [fields, facts]]) => fc.record(fields).map((chosen) => [command(name, chosen), facts]));

    const property = fc.property(fc.oneof(...cases), ([change, facts]) => {
      const named = facts.filter((fact) => resourcesOf(change).some((key) => covers(key, fact)));
      expect(facts.filter((fact) => effectOf(change, fact, NO_READS) !== undefined)).toEqual(named);
      const queries = queriesFor(change, SCOPE, topicFacts);
      for (const fact of named)
        expect(queries.filter((query) => query.kind === fact.kind && covers(query, fact))).toHaveLength(1);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('queries', () => {
  test("a change of settings has the witness read the scenario's other settings and topics too", () => {
    const queries = queriesFor(command('alter_settings', retain(5)), SCOPE, []);
    expect(queries.map((query) => `${query.topic} ${query.name}`)).toEqual([
      't retention.ms',
      't segment.ms',
      'u retention.ms',
      'u segment.ms',
    ]);
  });

  test("a deletion of groups has the witness read the run's other groups too", () => {
    const lookedUp = [{ kind: 'groups', groups: ['g', 'kept'] }];
    const queries = queriesFor(command('delete_groups', { groups: 'g' }), SCOPE, lookedUp);
    expect(queries.map((query) => query.group)).toEqual(['g', 'kept']);
  });
});

describe('answers', () => {
  test('partitions and an ISR may come in any order, but replicas may not', () => {
    const { claimed } = declarationOf(command('describe_topics', { topics: 't' }));
    const answer = (...partitions) => claimed({ outcomes: [{ topic: 't', partitions }] }, topic(2));
    const [first, second] = [0, 1].map((partition) => ({ partition, leader: 1, replicas: [1, 2], isr: [1, 2] }));
    expect(answer(second, { ...first, isr: [2, 1] })).toEqual(answer(first, second));
    expect(answer({ ...first, replicas: [2, 1] }, second)).not.toEqual(answer(first, second));
  });

  test.each([
    [{ at: 'earliest' }, [1n]],
    [{ isolation: 'read_committed' }, [3n]],
    [{ isolation: 'read_uncommitted' }, [5n]],
    [{}, [5n, 3n]],
  ])('the correct offsets for %j', (fields, offsets) => {
    const question = command('list_offsets', { partitions: at(0), ...fields });
    expect(declarationOf(question).correct(range('1', '5', '3'), question)).toEqual(offsets);
  });

  test.each([
    ['describe_broker_settings', { brokers: 2, names: 'a' }, ofBroker(2), { broker: 2 }, { broker: 1 }],
    ['describe_group_settings', { groups: 'g', names: 'a' }, ofGroup('g'), { group: 'g' }, { group: 'h' }],
  ])('%s claims a value only in the outcome of that very resource', (name, fields, fact, own, other) => {
    const { claimed, correct } = declarationOf(command(name, fields));
    const outcomes = [
      { ...own, settings: { a: '1' } },
      { ...own, settings: { b: '1' } },
      own,
      { ...other, settings: { a: '1' } },
    ];
    expect(outcomes.map((outcome) => claimed({ outcomes: [outcome] }, fact))).toEqual(['1', null, null, null]);
    expect(correct(fact)).toEqual(['1']);
  });

  test('a client that finds no record that late may give null, a negative offset, or no outcome', () => {
    const { claimed, correct } = declarationOf(command('offsets_by_time', { partitions: at(0), timestamp: 7 }));
    const answers = [[{ ...at(0), offset: null }], [{ ...at(0), offset: '-1' }], [], [{ ...at(0), offset: '5' }]];
    expect(answers.map((outcomes) => claimed({ outcomes }, byTime(null, '5')))).toEqual([null, null, null, '5']);
    expect([correct(byTime(null, '5')), correct(byTime('3', '5'))]).toEqual([[null, '5'], ['3']]);
  });

  test('a client may name any of its brokers as the controller, or none', () => {
    const { claimed } = declarationOf(command('describe_cluster'));
    const unknownOf = (controller) => claimed({ cluster_id: 'c', brokers: [1, 2], controller }).unknownController;
    expect([2, -1, null, 3].map(unknownOf)).toEqual([undefined, undefined, undefined, 3]);
  });

  test("a list of topics is judged without other runs' topics and without sentinels", () => {
    const { listed } = declarationOf(command('list_topics'));
    expect(listed({ topics: ['run-t', 'other-t', `run-${SENTINEL.topic}`] }, 'run-')).toEqual([{ topic: 'run-t' }]);
  });

  test('a resource is reported done by its own outcome, or by a call that succeeded as a whole', () => {
    const failed = { topic: 't', error: { kind: 'other', message: 'no' } };
    const results = [
      {},
      { outcomes: [{ topic: 't' }] },
      { outcomes: [failed] },
      { outcomes: [{ topic: 'u' }] },
      undefined,
    ];
    expect(results.map((result) => isReportedDone(result, at(0)))).toEqual([true, true, false, false, false]);
  });
});

test('only an admin call with effects is a change', () => {
  const names = ['admin.delete_topics', 'admin.list_topics', 'admin.open', 'close'];
  expect(names.map((name) => isChange({ command: name }))).toEqual([true, false, false, false]);
});
