// Whether a client renews its login before its session expires (SEC-102). A broker doesn't log logins, but it closes a
// connection at the first request after the session's end. So a connection that was served for longer has logged in again.
import { groupBy } from '../../formats/lists.ts';
import { SESSION_LIFETIME } from '../../formats/protocol/client.ts';
import { atLine, brokerServed } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Run } from '../run/run.ts';

/** A handle that has been busy for this long has had two chances to renew. One that is idle has no need to. */
const BUSY_TIME = 2.5 * SESSION_LIFETIME;

export function judgeLogins(run: Run, judge: Judge): void {
  if (!run.hasEveryRequest || !run.can('sasl.renews_logins')) return;
  for (const handle of run.handles.values()) {
    const requests = run.requestsOf(handle).filter(({ login }) => login);
    const isRenewed = requests.some(({ login }) => login?.renewed);
    const busy = [...groupBy(requests, ({ api, broker, asked }) => JSON.stringify([api, broker, asked])).values()].find(
      (lines) => lines.reduce((time, { at, until }) => time + until - at, 0) >= BUSY_TIME,
    );
    const [first, last] = [busy?.[0], busy?.at(-1)];
    if (!first || !last) continue;
    judge.checkInTime(
      'SEC-102',
      'login-not-renewed',
      isRenewed,
      { since: first.at, at: last.until },
      handle.open.step,
      () => [
        atLine(handle.name, `kept no connection for longer than its session of ${SESSION_LIFETIME} ms`, handle.open),
        brokerServed(last),
      ],
    );
  }
}
