import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chooseEnvironment } from '../../src/catalog/environments.ts';
import { loadScenarios } from '../../src/catalog/scenarios.ts';
import { idOf, simplerThan } from '../../src/explore/case.ts';
import { Frontier } from '../../src/explore/frontier.ts';
import { Space } from '../../src/explore/space.ts';
import { consumerWorkloads } from '../../src/explore/workloads/consumers.ts';
import { scriptOf } from '../../src/explore/write.ts';
import { Capability } from '../../src/formats/capabilities.ts';
import { findMisuse } from '../../src/program/check.ts';
import { writeScenarioFile } from '../../src/soak/write.ts';
import { scratch } from '../support/scratch.ts';

const ABLE = { protocol: 2, capabilities: Capability.options, styles: { close: ['a', 'b'] } };
const spaceOf = (seed = 1, subject = ABLE, choice = {}) => new Space({ seed }, subject, chooseEnvironment(choice));
const requestsOf = (workload, apis) => new Map(scriptOf({ workload }).phases.map(({ name }) => [name, new Set(apis)]));

/** One case for each phase, each `meanwhile` and each way in which a fault changes the steps around it. */
function sampleOf(space) {
  const kinds = new Map();
  for (const workload of space.workloads) {
    const requests = requestsOf(workload, ['Produce']);
    requests.set('running', new Set(['Heartbeat']));
    for (const each of space.withFaults(workload, requests)) {
      const { fault, length } = each.aim;
      if (['error-29 once', 'stall 30s', 'error-30 once'].includes(`${fault.name} ${length}`))
        kinds.set(idOf(each), each);
    }
  }
  const faulted = [...kinds.values()];
  const pairs = faulted
    .filter((_, index) => index % 20 === 0)
    .flatMap((each) => [...space.beyond(each, ['FindCoordinator'])].slice(0, 1));
  return [
    ...faulted,
    ...pairs,
    ...[...space.withoutFaults()].filter(({ workload }, index) => !workload.shape || index % 10 === 0),
  ];
}

test('a member that commits by itself is asked to commit only if that call does more than mark', () => {
  const phasesOf = (capabilities) => {
    const { script } = consumerWorkloads((name) => capabilities.includes(name)).find(
      ({ name }) => name === 'auto-commit',
    );
    return script({ setting: {} }).phases.map(({ name }) => name);
  };
  expect(phasesOf(['consumer.commit_offsets'])).toContain('commit');
  expect(phasesOf(['consumer.commit_offsets', 'group.commit_only_marks'])).not.toContain('commit');
});

describe('the cases of a client that can do everything', () => {
  const space = spaceOf();
  const sample = sampleOf(space);

  test('are all legal, and do nothing that an application would not', () => {
    expect(space.workloads).toHaveLength(11);
    const wrong = sample.flatMap((each) => {
      const written = space.write(each);
      if (typeof written === 'string') return `${idOf(each)} ${written}`;
      // A consumer seeks only once it has read all that there is, and a commit is early only for a client that allows
      // that. The rules of misuse can tell neither.
      const allowed = ['consumer.seek', each.meanwhile === 'commit-at-once' && 'transaction.commit'];
      return findMisuse(written.scenario).flatMap(({ action }) =>
        allowed.includes(action) ? [] : `${idOf(each)} ${action}`,
      );
    });
    expect(wrong).toEqual([]);
  });

  test('read back from their files as the same scenarios', () => {
    for (const each of sample.filter((_, index) => index % 25 === 0)) {
      const { scenario } = space.write(each);
      const [read] = loadScenarios(join(scratch({ 'a.yaml': writeScenarioFile(scenario, 'A finding.') }), 'a.yaml'));
      expect({ ...read, edition: 2, deadline: scenario.deadline }).toEqual(scenario);
    }
  });

  test('shrink to an end', () => {
    for (const each of sample) {
      let rounds = 0;
      for (let [next] = simplerThan(each); next && rounds < 40; next = simplerThan(next).at(-1)) rounds++;
      expect(rounds, idOf(each)).toBeLessThan(40);
    }
  });
});

test.for([
  ['transaction', 'Produce', /^explore\/transaction\..*\.loss\..*\.30s\.and-commit-at-once/],
  ['cooperative', 'JoinGroup', /^explore\/cooperative\.in-rebalance\..*\.stall\.once\.and-commit/],
])('among the first cases of %s is a commit that a held %s gets in the way of', ([name, api, expected]) => {
  const space = spaceOf();
  const workload = space.workloads.find((each) => each.name === name);
  const frontier = new Frontier((text) => space.draw(text), { tried: new Set(), failed: new Set() });
  const requests = requestsOf(workload, [api]);
  requests.delete('running');
  frontier.add(space.withFaults(workload, requests));
  const always = () => true;
  const first = Array.from({ length: 15 }, () => idOf(frontier.take(always, always)));
  expect(first).toContainEqual(expect.stringMatching(expected));
});

test('a client that only produces has only that to explore, and under TLS nothing', () => {
  const subject = { protocol: 2, capabilities: ['producer', 'tls'] };
  expect(spaceOf(1, subject).workloads.map(({ name }) => name)).toEqual(['produce']);
  expect([spaceOf(1, subject).isEmpty, spaceOf(1, subject, { security: 'tls' }).isEmpty]).toEqual([false, true]);
});

describe('the frontier', () => {
  const always = () => true;
  function frontierOf(seed, earlier = {}) {
    const space = spaceOf(seed);
    const frontier = new Frontier((text) => space.draw(text), { tried: new Set(), failed: new Set(), ...earlier });
    const [workload] = space.workloads;
    frontier.add(space.withFaults(workload, requestsOf(workload, ['Produce'])));
    return { frontier, take: (count) => Array.from({ length: count }, () => frontier.take(always, always)) };
  }
  const first = (seed, earlier) => frontierOf(seed, earlier).take(20).map(idOf);

  test('gives the same first cases for one seed, and others for another', () => {
    expect(first(1)).toEqual(first(1));
    expect(first(2)).not.toEqual(first(1));
  });

  test('tries every fault and every `meanwhile` long before it runs out of cases', () => {
    const { frontier, take } = frontierOf(3);
    const all = frontier.waiting;
    const taken = take(all.length >> 4);
    for (const part of [({ aim }) => aim.fault.name, ({ meanwhile }) => meanwhile])
      expect(new Set(taken.map(part))).toEqual(new Set(all.map(part)));
  });

  test('goes on from an earlier exploration, whose failures come first', () => {
    const [failed, ...tried] = first(1).reverse();
    const next = first(1, { tried: new Set(tried), failed: new Set([failed]) });
    expect([next[0], next.filter((id) => tried.includes(id))]).toEqual([failed, []]);
  });

  test('puts off a `meanwhile` with which most cases have failed', () => {
    const isClosed = ({ meanwhile }) => meanwhile === 'close';
    const firstAfter = (...outcomes) => {
      const { frontier, take } = frontierOf(1);
      const closed = frontier.waiting.filter((each) => isClosed(each) && each.phase === 'send');
      for (const [index, hasFailed] of outcomes.entries()) frontier.note(closed[index * 7], hasFailed);
      return take(500).findIndex(isClosed);
    };
    expect(firstAfter(false, false, false, true, true)).toBe(firstAfter());
    expect(firstAfter(false, true, true)).toBeGreaterThan(firstAfter() + 10);
  });

  test('puts off a kind of group that mostly fails', () => {
    const isUneven = ({ workload }) => workload.shape?.slice(0, 2).join() === 'sticky,different-topics';
    const countAfter = (hasFailed) => {
      const { frontier, take } = frontierOf(1);
      frontier.add(spaceOf().withoutFaults());
      for (const each of frontier.waiting.filter(isUneven).slice(0, 2)) frontier.note(each, hasFailed);
      return take(200).filter(isUneven).length;
    };
    expect(countAfter(true)).toBeLessThan(countAfter(false) / 2);
  });

  test('tries a fault in another place if its case never fired, but only once', () => {
    const { frontier, take } = frontierOf(1);
    const isOutlasted = ({ aim, meanwhile }) => aim.fault.kind === 'retriable' && aim.length === '30s' && !meanwhile;
    const missed = take(40).find(isOutlasted);
    expect(take(3).filter(isOutlasted)).toEqual([]);
    frontier.miss(missed);
    const [next] = take(3).filter(isOutlasted);
    expect(next.phase).not.toBe(missed.phase);
    frontier.miss({ ...next, aim: missed.aim });
    expect(take(3).filter(isOutlasted)).toEqual([]);
  });

  test('puts off the cases that would show a bug again', () => {
    const isCut = ({ aim }) => aim.fault.kind === 'cut';
    const { frontier, take } = frontierOf(1);
    const simplest = frontier.waiting.find((each) => isCut(each) && !each.meanwhile);
    for (let count = 0; count < 3; count++) frontier.avoid(simplest);
    expect([frontierOf(1).take(100).some(isCut), take(100).some(isCut)]).toEqual([true, false]);
  });
});
