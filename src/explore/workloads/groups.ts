// Groups of many shapes, which need no fault to trouble an assignor.
import type { SeededRandom } from '../../soak/random.ts';
import { step, type Workload, type Written } from './workload.ts';

const ASSIGNORS = {
  eager: {},
  range: { assignor: 'range' },
  roundrobin: { assignor: 'roundrobin' },
  sticky: { assignor: 'sticky' },
  cooperative: { cooperative: true },
  kip848: { protocol: 'kip848' },
};
type Assignor = keyof typeof ASSIGNORS;
/** These search for a balance in the client, which takes by far the most intricate code where members have different topics. */
const BALANCING: [Assignor, Assignor] = ['sticky', 'cooperative'];
const TOPICS = [...'abcd'];
const MOST_MEMBERS = 8;

interface Shape {
  assignor: Assignor;
  /** How many partitions each topic has. */
  sizes: number[];
  /** The topics of each member, as in `ab`. */
  members: string[];
  /** Whether the first member leaves once the group has settled. */
  leaves: boolean;
}

/** Members come in teams that have the same topics, as the instances of one service do. */
export function drawGroup(random: SeededRandom): Workload {
  const topics = TOPICS.slice(0, random.between(1, TOPICS.length));
  // Either each topic has a team of its own, or the teams' topics overlap.
  const teams = random.oneIn(2)
    ? topics
    : Array.from({ length: random.between(1, 4) }, () =>
        random
          .shuffle(topics)
          .slice(random.between(0, topics.length - 1))
          .sort()
          .join(''),
      );
  const members = teams.map((own) => Array<string>(random.between(1, 3)).fill(own));
  return groupOf({
    assignor: random.pick(random.oneIn(2) ? BALANCING : (Object.keys(ASSIGNORS) as [Assignor])),
    sizes: topics.map(() => random.pick([1, 2, 2, 3, 6, 9])),
    members: members.flat().slice(0, MOST_MEMBERS),
    leaves: random.oneIn(2),
  });
}

function groupOf(shape: Shape): Workload {
  const { assignor, sizes, members } = shape;
  const leaves = shape.leaves && members.length > 1;
  const used = TOPICS.filter((topic) => members.join('').includes(topic));
  const sizeOf = (topic: string): number => sizes[TOPICS.indexOf(topic)] ?? 1;
  const names = members.map((_, index) => `m${index + 1}`);
  const reading = (as: string, first: number): Written[] => {
    const on = names.slice(first);
    const topics = used.filter((topic) => members.slice(first).join('').includes(topic));
    const records = topics.flatMap((topic) =>
      Array.from({ length: sizeOf(topic) }, (_, partition) => ({ topic, partition })),
    );
    return [
      step('group.settle', { on }),
      step('broker.write', { as, records }),
      step('receive', { on, records: as, also: first ? 'r' : [] }),
    ];
  };
  const isEven = new Set(members).size === 1;
  const steps = [
    ...members.map((topics, index) =>
      step('consumer.open', { as: names[index], topics: [...topics], ...ASSIGNORS[assignor] }),
    ),
    ...reading('r', 0),
    ...(leaves ? [step('close', { on: names[0] }), ...reading('later', 1)] : []),
  ];
  return {
    name: 'groups',
    shape: [
      assignor,
      isEven ? 'same-topics' : 'different-topics',
      members.join('-'),
      used.map((topic) => topic + sizeOf(topic)).join('-'),
      ...(leaves ? ['one-leaves'] : []),
    ],
    variety: isEven || assignor === 'kip848' ? 3 : BALANCING.includes(assignor) ? 30 : 6,
    family: 'groups',
    says: `A group of ${members.length} ${assignor} members with ${isEven ? 'the same' : 'different'} topics settles and reads every partition${leaves ? ', before and after one leaves' : ''}`,
    topics: Object.fromEntries(used.map((topic) => [topic, { partitions: sizeOf(topic) }])),
    script: () => ({ phases: [], recover: () => steps }),
    simpler: () =>
      [
        ...(leaves ? [{ ...shape, leaves: false }] : []),
        ...[...new Set(members)].map((team) => ({
          ...shape,
          members: members.toSpliced(members.lastIndexOf(team), 1),
        })),
      ]
        .filter((each) => each.members.length > 0)
        .map(groupOf),
  };
}
