import { story } from '../stories/watch.ts';
import { FAILS } from '../story.ts';

const OLD = { login: { user: 'testlab' } };
const NEW = { login: { user: 'testlab-next' } };
const FIRST_SESSION = { login: { user: 'testlab', renewed: false } };
const brief = () =>
  story('sasl.renews_logins')
    .call('client.open', { as: 'brief', connect_with: 'short_sessions' })
    .producer({ client: 'brief' });
const busy = (tale, span, fields) => tale.served('p', 'Metadata', { span, count: 30, ...FIRST_SESSION, ...fields });
const rotatable = () =>
  story().call('client.open', { as: 'client', security: 'sasl-plain', connect_with: 'rotating' }).producer();
const rotated = (tale = rotatable(), how = {}) => tale.call('client.rotate', { on: 'client' }, how).wait(3000);
const asks = (tale, pause, as, handle = 'p') => tale.wait(pause).served(handle, 'Metadata', as);
const withOther = () => rotatable().call('client.open', { as: 'other' }).producer({ as: 'q', client: 'other' });

export default {
  'a handle that is busy for just long enough, and never renews': ['SEC-102', () => busy(brief(), 7500)],
  'a handle that is briefly busy with each of two brokers': [
    'passes',
    () => busy(busy(brief(), 4000), 4000, { broker: 2 }),
  ],
  'a handle that is busy where sessions do not expire': ['passes', () => busy(brief(), 9000, OLD)],

  'a request with the old credentials that was on its way at the cut': [
    'passes',
    () => asks(rotated().cut(), 400, OLD),
  ],
  'a request with the old credentials just after that': ['SEC-103', () => asks(rotated().cut(), 600, OLD)],
  'new credentials after a last request with the old': [
    'passes',
    () => asks(asks(rotated().cut(), 100, OLD), 1000, NEW),
  ],
  'new credentials, and then the old again': ['SEC-103', () => asks(asks(rotated().cut(), 100, NEW), 1000, OLD)],
  'new credentials that show only before the cut': ['passes', () => asks(rotated(), 0, NEW).wait(100).cut()],
  'a request after the cut that needs no login': ['passes', () => asks(rotated().cut(), 1000, {})],
  'the old credentials after a rotation that failed': [
    'passes',
    () => asks(rotated(rotatable(), FAILS).cut(), 1000, OLD),
  ],
  'the old credentials of a client that did not rotate': [
    'passes',
    () => asks(rotated(withOther()).cut(), 1000, OLD, 'q'),
  ],
  "the old credentials after a cut of another client's connections": [
    'passes',
    () => {
      const tale = rotated(withOther());
      tale.during('network.cut', { client: 'other' }, () =>
        tale.relay('network_proxy', 'cut', { route: 'other', connections: 1 }),
      );
      return asks(tale, 1000, OLD);
    },
  ],
};
