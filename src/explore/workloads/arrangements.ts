// Transactions of several producers, in many orders, as a consumer that reads only committed records must see them.
import type { SeededRandom } from '../../soak/random.ts';
import { step, type Workload, type Written } from './workload.ts';

const READERS = { member: {}, direct: { protocol: 'direct' }, 'tiny-fetches': { partition_max_bytes: 1 } };

/** A producer sends to a partition, which begins a transaction if it has none, or it commits or aborts. */
type Move = [producer: string, does: '0' | '1' | 'c' | 'a'];

interface Arrangement {
  /** Whether the client under test makes the transactions too. */
  by: 'client' | 'environment';
  reader: keyof typeof READERS;
  moves: Move[];
}

export function drawArrangement(random: SeededRandom): Workload {
  const producers = ['p', 'q', 'r'].slice(0, random.between(1, 3)) as [string];
  const moves = Array.from(
    { length: random.between(4, 14) },
    (): Move => [random.pick(producers), random.pick(['0', '0', '0', '1', 'c', 'a'])],
  );
  return arrangementOf({
    by: random.pick(['client', 'environment']),
    reader: random.pick(['member', 'direct', 'tiny-fetches']),
    moves: [...moves, ...random.shuffle(producers).map((producer): Move => [producer, random.pick(['c', 'a'])])],
  });
}

const isEnd = ([, does]: Move): boolean => does === 'c' || does === 'a';

function arrangementOf(arrangement: Arrangement): Workload {
  const { by, reader } = arrangement;
  const moves: Move[] = [];
  const steps: Written[] = [];
  const committed: string[] = [];
  /** The records of each producer's open transaction. */
  const open = new Map<string, string[]>();
  for (const move of arrangement.moves) {
    const [on, does] = move;
    const staged = open.get(on);
    // A transaction with nothing in it would change nothing for the reader.
    if (isEnd(move) && !staged) continue;
    moves.push(move);
    const as = `${on}-${moves.length}x`;
    const transaction = staged?.[0] ?? as;
    if (isEnd(move)) {
      const outcome = does === 'c' ? 'commit' : 'abort';
      steps.push(
        by === 'client' ? step(`transaction.${outcome}`, { on }) : step('broker.end', { transaction, outcome }),
      );
      if (does === 'c') committed.push(...(staged ?? []));
      open.delete(on);
      continue;
    }
    const record = { as, topic: 't', partition: Number(does) };
    if (by === 'client' && !staged) steps.push(step('transaction.begin', { on }));
    steps.push(
      by === 'client' ? step('producer.send', { on, ...record }) : step('broker.write', { ...record, transaction }),
    );
    open.set(on, [...(staged ?? []), as]);
  }
  const producers = by === 'client' ? [...new Set(moves.map(([on]) => on))] : [];
  const all = [
    ...producers.map((as) => step('producer.open', { as, transactional_id: as })),
    ...steps,
    step('broker.write', { as: 'last', topic: 't', partition: [0, 1], count: 2 }),
    step('consumer.open', { as: 'c', topics: 't', isolation: 'read_committed', ...READERS[reader] }),
    step('receive', { on: 'c', records: [...committed, 'last'] }),
  ];
  const without = (isCut: (move: Move, index: number) => boolean): Workload =>
    arrangementOf({ ...arrangement, moves: moves.filter((move, index) => !isCut(move, index)) });
  return {
    name: 'arrangements',
    shape: [`by-${by}`, reader, moves.map((move) => move.join('')).join('-') || 'none'],
    family: 'arrangements',
    says: `Of ${moves.filter(isEnd).length} transactions, a read-committed consumer gets exactly those that were committed`,
    topics: { t: { partitions: 2 } },
    script: () => ({ phases: [], recover: () => all }),
    simpler: () => [
      ...[...new Set(moves.map(([on]) => on))].map((producer) => without(([on]) => on === producer)),
      ...moves.flatMap((move, cut) => (isEnd(move) ? [] : [without((_, index) => index === cut)])),
    ],
  };
}
