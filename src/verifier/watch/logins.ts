// Whether a client renews its login before its session expires (SEC-102), and takes up new credentials (SEC-103). A broker doesn't
// log logins, but it names the user of each request, and closes a connection at the first request after the session's end. So a
// connection that was served for longer has logged in again.
import { groupBy } from '../../formats/lists.ts';
import { NEXT_USER, ROTATING_TOKEN_LIFETIME, SESSION_LIFETIME } from '../../formats/protocol/client.ts';
import { atLine, brokerServed, citeCall, nameHandle } from '../citations.ts';
import { eventsOf } from '../faults/relays.ts';
import type { Judge } from '../judge.ts';
import { type Run, succeeded } from '../run/run.ts';

/** A handle that has been busy for this long has had two chances to renew. One that is idle has no need to. */
const BUSY_TIME = 2.5 * SESSION_LIFETIME;

export function judgeLogins(run: Run, judge: Judge): void {
  if (!run.hasEveryRequest || !run.can('sasl.renews_logins')) return;
  for (const handle of run.handles.values()) {
    const requests = run.requestsOf(handle).filter(({ login }) => login?.renewed !== undefined);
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
        atLine(
          nameHandle(handle),
          `kept no connection for longer than its session of ${SESSION_LIFETIME} ms`,
          handle.open,
        ),
        brokerServed(last),
      ],
    );
  }
}

/** A request that was on its way when its connection was cut may still be served, for about this long. */
const TIME_IN_TRANSIT = 500;

/** A connection keeps its user, so the new credentials show only once every connection has been cut, and the old token is over. */
export function judgeRotations(run: Run, judge: Judge): void {
  for (const rotation of run.callsOf('client.rotate').filter(succeeded)) {
    const client = rotation.command.handle;
    const cut = eventsOf(run, 'network_proxy', 'cut').find(
      ({ route, at }) => route === client && at >= rotation.answer.at + ROTATING_TOKEN_LIFETIME,
    );
    for (const handle of cut ? run.handles.values() : []) {
      if (!cut || !('client' in handle.open.command) || handle.open.command.client !== client) continue;
      const logins = run.requestsOf(handle).filter(({ login, at, last = at }) => login && last > cut.at);
      if (logins.some(({ login }) => login?.user === NEXT_USER)) judge.exercise('SEC-103');
      const old = logins.find(
        ({ login, at, last = at }) => login?.user !== NEXT_USER && last > cut.at + TIME_IN_TRANSIT,
      );
      if (!old) continue;
      judge.checkInTime(
        'SEC-103',
        'old-credentials',
        false,
        { since: rotation.at, at: old.until },
        rotation.step,
        () => [citeCall(rotation), atLine('the proxy', 'cut every connection', cut), brokerServed(old)],
      );
    }
  }
}
