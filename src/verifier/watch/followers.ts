// WIRE-109: a leader answers a consumer in another rack with no records, and with the follower that it should read from.
import { atLine, brokerServed, nameHandle } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';

/** A client may have to look the follower up first, and fetch from the leader meanwhile. It has done so after this many milliseconds. */
const TIME_TO_FOLLOW = 10_000;

export function judgeRedirections(run: Run, judge: Judge): void {
  for (const consumer of run.hasEveryRequest ? run.handlesOf('consumer.open') : []) {
    const fetches = run.requestsOf(consumer, 'Fetch');
    const redirections = fetches.filter(({ redirected }) => redirected !== undefined);
    const [first, last] = [redirections[0], redirections.at(-1)];
    if (!first || !last) continue;
    const hasFollowed = fetches.some(
      ({ broker, until }) => until >= first.at && redirections.some(({ redirected }) => redirected === broker),
    );
    if (!hasFollowed && last.until - first.at < TIME_TO_FOLLOW) continue;
    judge.checkInTime(
      'WIRE-109',
      'follower-ignored',
      hasFollowed,
      { since: first.at, at: last.until },
      consumer.open.step,
      () => [
        brokerServed(last),
        atLine(nameHandle(consumer), `never fetched from broker ${last.redirected}`, consumer.open),
      ],
    );
  }
}
