// WIRE-110: a real broker closes the connection on a version that it lacks. The one behind the adversary would serve it.
import { atLine } from '../citations.ts';
import { eventsOf } from '../faults/relays.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';

export function judgeVersions(run: Run, judge: Judge): void {
  for (const { step, args } of run.controlsOf('adversary.arm')) {
    if (!args.versions) continue;
    const offered: Partial<Record<string, number>> = args.versions;
    const requests = eventsOf(run, 'protocol_adversary', 'request');
    const hits = eventsOf(run, 'protocol_adversary', 'hit').filter(({ fault }) => fault === args.as);
    const offers = requests.filter(({ n }) => hits.some(({ request }) => request === n));
    // A client may remember what a broker offered it before the fault, so only one whose first connection met it is judged.
    const isJudged = ({ client_id }: (typeof requests)[number]): boolean =>
      requests.find((each) => each.client_id === client_id)?.fault === args.as;
    for (const request of requests) {
      const highest = offered[request.api ?? ''];
      const offer = offers.find(({ connection }) => connection === request.connection);
      if (highest === undefined || !offer || request.api === 'ApiVersions' || !isJudged(request)) continue;
      const holds = judge.check('WIRE-110', 'version-not-offered', request.version <= highest, step, () => [
        atLine('the broker', `offered ${request.api} up to version ${highest}`, offer),
        atLine(
          request.client_id === undefined ? 'the client' : `handle "${request.client_id}"`,
          `sent version ${request.version} on that connection`,
          request,
        ),
      ]);
      if (!holds) break;
    }
  }
}
