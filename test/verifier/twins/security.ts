import { client, expect, renewing, rotating, send } from '../stories/security.ts';
import { ERROR } from '../story.ts';

export default {
  'SEC-101': [
    (bad) => (bad ? send('wrong_password', 'acknowledged').store('a') : send('wrong_password', 'definitely_not_sent')),
    // It got through, whatever the client said.
    (bad) => (bad ? send('untrusted_ca', 'possibly_sent').store('a') : send('untrusted_ca', 'possibly_sent')),
    (bad) => client('wrong_host').call('client.ready', { on: 'wrong' }, { expect, error: bad ? undefined : ERROR }),
    (bad) => {
      const told = client('wrong_host').write('a');
      told.call('consumer.open', { as: 'c', client: 'wrong', topics: 't' }, { expect, error: bad ? undefined : ERROR });
      return bad
        ? told.event('assigned', { handle: 'c', partitions: [{ topic: 't', partition: 0 }] }).deliver('a')
        : told;
    },
    // Unusual credentials are valid ones.
    (bad) =>
      send(bad ? 'wrong_password' : 'unusual_credentials', 'acknowledged')
        .store('a')
        .call('client.open', { as: 'other', connect_with: 'wrong_host' }, { expect, error: ERROR }),
    (bad) => (bad ? send('expired_token', 'possibly_sent').store('a') : send('expired_token', 'possibly_sent')),
  ],
  'SEC-102': (bad) => renewing(bad ? [false, false, false] : [false, true, true]),
  'SEC-103': (bad) => rotating(bad ? 'testlab' : 'testlab-next'),
};
