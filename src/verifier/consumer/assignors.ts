// CONS-110: among members with the same topics, each assignor has its own idea of a fair share.
import { groupBy } from '../../formats/lists.ts';
import { partitionKey } from '../../formats/values.ts';
import { atLine, brokerShows } from '../citations.ts';
import type { Judge } from '../judge.ts';
import { isCall } from '../run/run.ts';
import type { Handle, State } from '../run/types.ts';

type Member = Handle<'consumer.open'>;

/** Checks a group that has settled. It is for classic groups, in which a client computes the assignment. */
export function judgeBalance(members: Member[], state: State<'group'>, step: string, judge: Judge): void {
  const [first] = members;
  const assignor = first && assignorOf(first);
  const isUniform = members.every(
    (member) =>
      assignorOf(member) === assignor &&
      member.open.command.topics.toSorted().join() === first?.open.command.topics.toSorted().join() &&
      !member.calls.some((call) => isCall(call, 'consumer.subscribe')),
  );
  if (!first || !assignor || !isUniform || members.length < 2) return;

  const shares = state.fact.members.map(({ partitions }) => partitions);
  // The range assignor shares each topic out by itself. The others share all the partitions out together.
  const pools = assignor === 'range' ? [...groupBy(shares.flat(), ({ topic }) => topic).keys()] : [undefined];
  const isFair = pools.every((topic) => {
    const counts = shares.map((share) => share.filter((place) => (topic ?? place.topic) === place.topic).length);
    return Math.max(...counts) - Math.min(...counts) <= 1;
  });
  judge.check('CONS-110', 'unbalanced', isFair, step, () => [
    atLine(`consumer "${first.name}"`, `was opened with the ${assignor} assignor`, first.open),
    brokerShows(
      `group "${state.fact.group}"`,
      shares.map((share) => share.map(partitionKey).join(', ') || 'nothing').join('; '),
      state,
    ),
  ]);
}

function assignorOf({ open: { command } }: Member): string | null {
  if (command.protocol !== 'classic' || command.pattern !== null) return null;
  return command.cooperative ? 'cooperative' : command.assignor;
}
