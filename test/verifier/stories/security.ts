import { story } from '../story.ts';
import { story as promising } from './watch.ts';

export const expect = { may_fail: 'any' };
export const client = (connect_with) => story().call('client.open', { as: 'wrong', connect_with });
export const send = (connection, terminal, options = {}) =>
  client(connection)
    .producer({ client: 'wrong', ...options })
    .send('a', { terminal }, {}, expect);

/** A producer with short sessions is busy for three seconds for each entry, which says whether that was a later session. */
export function renewing(sessions, capabilities = ['sasl.renews_logins']) {
  const tale = promising(...capabilities)
    .call('client.open', { as: 'brief', connect_with: 'short_sessions' })
    .producer({ client: 'brief' });
  for (const renewed of sessions)
    tale.served('p', 'Metadata', { span: 3000, count: 30, login: { user: 'testlab', renewed } });
  return tale;
}

/** A producer's credentials rotate, its connections are cut after `pause`, and a second later it is served as `user`. */
export function rotating(user, pause = 3000) {
  const tale = promising().call('client.open', { as: 'client', security: 'sasl-plain', connect_with: 'rotating' });
  tale.producer().served('p', 'Metadata', { login: { user: 'testlab' } });
  return tale
    .call('client.rotate', { on: 'client' })
    .wait(pause)
    .cut()
    .wait(1000)
    .served('p', 'Metadata', { login: { user } });
}
