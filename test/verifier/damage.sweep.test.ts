import { expect, test } from 'vitest';
import { HistoryEntry } from '../../src/formats/history.ts';
import { Observation } from '../../src/formats/observation.ts';
import { StateObservation } from '../../src/formats/state.ts';
import { Verdict } from '../../src/formats/verdict.ts';
import { random } from '../support/random.ts';
import { garble, sortOf, withLine, withTimes, withTimesMended, wordsOf } from './damage.ts';
import { RECORDED } from './recorded.ts';
import { judge } from './story.ts';

const FORMATS = { history: HistoryEntry, observations: Observation, states: StateObservation };
const PASSING = RECORDED.filter(([, read]) => read().sealed.status === 'passed');
const SINGLE =
  /^(started|ended|exit|control|joined|outage|policy|command .*|relay .*|event (completed|failed|accepted|rejected|terminal|released))$/;

/** Up to two lines of each sort in each stream, chosen by the dice. */
function* sample(evidence, dice) {
  for (const stream of Object.keys(FORMATS)) {
    const sorts = new Map();
    for (const [index, line] of evidence[stream].entries())
      sorts.set(sortOf(line), [...(sorts.get(sortOf(line)) ?? []), index]);
    for (const [sort, indexes] of sorts) {
      for (const index of new Set([dice.pick(indexes), dice.pick(indexes)]))
        yield { stream, sort, index, line: evidence[stream][index], place: `${stream}:${index}, ${sort}` };
    }
  }
}

/** Whether no run could pass without this line. A pulse, say, or a delivery that nothing waits for, proves nothing. */
function isRequired({ scenario, history, observations }, { sort, line }) {
  const isAt = (place) => ['topic', 'partition', 'offset'].every((field) => place[field] === line[field]);
  const has = (test) => history.some(test);
  if (sort === 'range') {
    const { absent = true, partitions } = scenario.topics[line.topic.slice(history[0].prefix.length)] ?? {};
    const reads = observations.filter((each) => each.kind === 'range' && isAt(each));
    return !absent && line.partition < partitions && reads.length === 1;
  }
  if (sort === 'record') {
    const isWritten = ({ kind, records }) => kind === 'written' && records.some(isAt);
    return (
      has(({ event }) => event?.records?.some(isAt)) ||
      (has(isWritten) && !has(({ kind }) => kind === 'deleted') && !JSON.stringify(scenario).includes('delete_records'))
    );
  }
  if (sort === 'state committed')
    return has(({ command }) => command?.id === line.about && command.command === 'consumer.commit' && command.offsets);
  return (
    SINGLE.test(sort) ||
    sort === 'written' ||
    /^operation (broker_(observe|policy_.*)|network_proxy|protocol_adversary)$/.test(sort)
  );
}

test.each(PASSING)('%s is invalid with any line dropped or repeated', (_name, read) => {
  for (const { stream, index, place } of sample(read(), random(1))) {
    expect(judge(withTimes(read(), stream, index, 0)).status, `without ${place}`).toBe('invalid');
    expect(judge(withTimes(read(), stream, index, 2)).status, `with ${place} twice`).toBe('invalid');
  }
});

test.each(PASSING)('%s does not pass if the harness itself left out or repeated a required line', (_name, read) => {
  for (const chosen of sample(read(), random(2))) {
    const { stream, sort, index, place } = chosen;
    const [without, twice] = [0, 2].map((times) => judge(withTimesMended(read(), stream, index, times)).status);
    if (isRequired(read(), chosen)) expect(without, `without ${place}`).not.toBe('passed');
    // The second witness may read a record more than once.
    if (chosen.line.witness === 'librdkafka') continue;
    if (SINGLE.test(sort) || ['record', 'marker', 'event records'].includes(sort))
      expect(twice, `with ${place} twice`).not.toBe('passed');
  }
});

test.each(
  PASSING.filter(([, read]) =>
    read().scenario.steps.some(
      ({ action, args }) => /^(receive|acquire)$/.test(action) && args.records.length > 0 && !args.or_error,
    ),
  ),
)('%s does not pass without its deliveries, though the harness says that they came', (_name, read) => {
  const history = read().history.map((entry) =>
    entry.event?.event === 'records' ? { ...entry, event: { ...entry.event, records: [] } } : entry,
  );
  expect(judge({ ...read(), history }).status).not.toBe('passed');
});

test.each(PASSING)(
  '%s does not pass with other bytes or another place for what was sent or delivered',
  (_name, read) => {
    const evidence = read();
    const spoil = (records, change) => [{ ...records[0], ...change }, ...records.slice(1)];
    const stored = new Set(evidence.observations.map(({ value }) => JSON.stringify(value)));
    for (const { sort, index, line, place } of sample(evidence, random(3))) {
      const { event, command } = line;
      const spoilt = [];
      if (sort === 'event records') {
        for (const change of [{ value: 'damaged' }, { key: 'damaged' }, { offset: '99999' }, { partition: 99 }])
          spoilt.push({ event: { ...event, records: spoil(event.records, change) } });
      }
      if (sort === 'event terminal' && event.offset != null) spoilt.push({ event: { ...event, offset: '99999' } });
      if (sort === 'command producer.send' && stored.has(JSON.stringify(command.records[0].value)))
        spoilt.push({ command: { ...command, records: spoil(command.records, { key: 'damaged' }) } });
      if (sort === 'control') spoilt.push({ met: false });
      if (sort === 'exit') spoilt.push({ code: 1 });
      for (const change of spoilt)
        expect(judge(withLine(evidence, 'history', index, { ...line, ...change })).status, place).not.toBe('passed');
    }
  },
);

test.each(RECORDED)('%s gets a well-formed verdict with any field of any line garbled', (_name, read) => {
  const [dice, words] = [random(4), wordsOf(read())];
  let judged = 0;
  for (const { stream, index, line } of sample(read(), dice)) {
    const { success, data } = FORMATS[stream].safeParse(garble(line, dice, words));
    if (!success) continue;
    expect(Verdict.safeParse(judge(withLine(read(), stream, index, data))).error).toBeUndefined();
    judged++;
  }
  expect(judged).toBeGreaterThan(0);
});
