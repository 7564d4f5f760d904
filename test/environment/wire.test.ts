import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markAborted } from '../../src/environment/witness/wire.ts';

/** Plays steps into a log, and notes each batch's true fate and the aborted transactions as a broker would index them. */
function play(steps) {
  const batches = [];
  const aborted = [];
  const open = new Map();
  const closing = [0n, 1n, 2n].map((producerId) => [producerId, 'abort']);
  for (const [producerId, action] of [...steps, ...closing]) {
    const control = action === 'commit' || action === 'abort';
    const batch = {
      producerId,
      control,
      transactional: action !== 'plain',
      lastOffset: BigInt(batches.length),
      fate: false,
    };
    const members = open.get(producerId) ?? [];
    batches.push(batch);
    if (action === 'write') open.set(producerId, [...members, batch]);
    if (control) open.delete(producerId);
    if (action !== 'abort' || members.length === 0) continue;
    for (const member of members) member.fate = true;
    aborted.push({ producerId, firstOffset: members[0].lastOffset, markerOffset: batch.lastOffset });
  }
  return { batches, aborted };
}

test('aborted batches are found wherever a fetch starts, and in whatever order the transactions come', () => {
  const step = fc.tuple(fc.bigInt(0n, 2n), fc.constantFrom('write', 'write', 'plain', 'commit', 'abort'));
  const property = fc.property(
    fc.array(step, { size: 'medium' }),
    fc.nat(20),
    fc.boolean(),
    (steps, start, reversed) => {
      const { batches, aborted } = play(steps);
      const fetched = batches.slice(start);
      const listed = aborted.filter(({ markerOffset }) => markerOffset >= start);
      const marked = markAborted(fetched, reversed ? listed.reverse() : listed);
      expect(marked.map((batch) => batch.aborted)).toEqual(fetched.map(({ fate }) => fate));
    },
  );
  fc.assert(property, { seed: 22, numRuns: 300 });
});
