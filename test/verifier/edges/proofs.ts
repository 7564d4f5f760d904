import { assign } from '../stories/consumer.ts';
import { ANY, ERROR, FAILS, story } from '../story.ts';

const skipped = (tale, action, fields, expect) =>
  tale.add('harness', 'skipped', { step: tale.step(action, fields, expect).id });
const unopened = (setting) => story(setting).write('a').call('consumer.open', { as: 'c', topics: 't' }, FAILS);
const unreceived = (setting) => skipped(unopened(setting), 'receive', { on: 'c', records: 'a' });
const V2 = { schema: 2 };
const reporting = (expect, schema) =>
  story({ schema })
    .call('consumer.open', { as: 'c', topics: 't' }, { expect })
    .event('error', { handle: 'c', error: ERROR });
const unbegun = (setting) =>
  story(setting).producer({ transactional_id: 'tx' }).call('transaction.begin', { on: 'p' }, FAILS);

/** One step sends `s1` and `s2`, each until it is acknowledged. These are the attempts, and `!` marks those that fail. */
function retried(...attempts) {
  const tale = story(V2).producer();
  const { id: step } = tale.step(
    'producer.send',
    { on: 'p', as: 's', topic: 't', repeat: 2 },
    { may_fail_first: 'any' },
  );
  for (const attempt of attempts) {
    const operation = attempt.replace('!', '');
    const records = [
      { operation, topic: 't', partition: null, key: null, value: operation, headers: [], timestamp: null },
    ];
    const id = tale.issue({ command: 'producer.send', handle: 'p', records }, step);
    if (operation === attempt) tale.event('accepted', { operation }).complete(id).terminal(operation).store(operation);
    else tale.event('rejected', { operation, error: ERROR }).complete(id);
  }
  return tale;
}

/** An open that fails, and is made again. */
function reopened(error) {
  const tale = story(V2).call('producer.open', { as: 'p' }, { error: ERROR, expect: { may_fail_first: 'any' } });
  const { id: _, ...command } = tale.history.at(-2).command;
  const id = tale.issue(command, '1');
  return error ? tale.event('failed', { id, error }).end({ early: true }) : tale.complete(id).send('a').store('a');
}

export default {
  'in version 1, steps that a failed open skips': ['passes', () => unreceived()],
  'in version 2, steps that a failed open skips': ['CONS-001 CONS-012', () => unreceived(V2)],
  'a skipped step, though another consumer has received': [
    'CONS-001 CONS-012',
    () =>
      assign(unreceived(V2).consumer({ as: 'd' }), 'd', 0)
        .deliver('a', { handle: 'd' })
        .control('receive', { on: 'd', records: 'a' }),
  ],
  'a skipped step that had nothing to prove': ['passes', () => skipped(unopened(V2), 'close', { on: 'c' })],
  'a skipped call that might have failed': ['passes', () => skipped(unopened(V2), 'consumer.commit', { on: 'c' }, ANY)],
  'a send that a failed begin skips': [
    'TXN-004',
    () => skipped(unbegun(V2), 'producer.send', { on: 'p', as: 'a', topic: 't' }),
  ],
  'every step skipped for no reason': [
    'HARNESS-001',
    () => skipped(skipped(story(), 'producer.open', { as: 'p' }), 'producer.flush', { on: 'p' }),
  ],
  'a step skipped on a handle that is open': [
    'HARNESS-001',
    () => skipped(story().producer(), 'producer.flush', { on: 'p' }),
  ],
  'a skip of a step that the scenario lacks': [
    'HARNESS-001',
    () => story().producer().add('harness', 'skipped', { step: '9' }),
  ],
  'a step on a handle that nothing had opened yet': [
    'HARNESS-001',
    () => skipped(story(V2), 'producer.flush', { on: 'p' }),
  ],
  'a round that came too late': [
    'passes',
    () => skipped(skipped(story(V2).producer(), 'round', { not_after: 1 }), 'producer.flush', { on: 'p' }),
  ],
  'a round that was in time': ['HARNESS-001', () => skipped(story().producer(), 'round', { not_after: 100 })],

  'a contract that the scenario names, and the run exercises': [
    'passes',
    () =>
      story({ ...V2, proves: 'PROD-003' })
        .producer()
        .send('a')
        .store('a'),
  ],
  'a contract that no step comes near': ['HARNESS-001', () => story({ ...V2, proves: 'PROD-003' }).producer()],
  'a contract that a failed send leaves unproven': [
    'PROD-003',
    () =>
      story({ ...V2, proves: 'PROD-003' })
        .producer()
        .send('a', { terminal: 'possibly_sent' }, {}, ANY),
  ],
  'a contract that a failed call leaves unproven': [
    'CONS-003',
    () =>
      story({ ...V2, proves: 'CONS-003' })
        .consumer()
        .call('consumer.commit', { on: 'c', offsets: { topic: 't', partition: 0, offset: 0 } }, FAILS),
  ],
  'a contract that skipped steps leave unproven': [
    'CONS-102',
    () => skipped(unopened({ ...V2, proves: 'CONS-102' }), 'close', { on: 'c' }),
  ],
  'a contract that an unrelated failure does not explain': [
    'HARNESS-001',
    () =>
      story({ ...V2, proves: 'CONS-003' })
        .producer()
        .send('a', { terminal: 'possibly_sent' }, {}, ANY),
  ],
  'a receive of records that were never stored': [
    'HARNESS-001',
    () =>
      story(V2)
        .producer()
        .send('a', { terminal: 'possibly_sent' }, {}, ANY)
        .consumer()
        .control('receive', { on: 'c', records: 'a' }),
  ],

  'in version 1, an open that may fail may also report': ['passes', () => reporting(ANY, 1)],
  'in version 2, an open that may fail may not report': ['CLIENT-001', () => reporting(ANY, 2)],
  'a consumer that may report': ['passes', () => reporting({ may_report: 'any' }, 2)],
  'a consumer that may report must still open': [
    'CLIENT-001 LIFE-011',
    () => story(V2).call('consumer.open', { as: 'c', topics: 't' }, { error: ERROR, expect: { may_report: 'any' } }),
  ],

  'repeated sends that each succeed in the end': ['passes', () => retried('s1!', 's1.2!', 's1.3', 's2!', 's2.2')],
  'a repeated send that was never made again': ['CLIENT-001', () => retried('s1!', 's2')],
  'a repeated send whose last attempt failed': ['CLIENT-001', () => retried('s1', 's2!', 's2.2!')],
  'an open that succeeds when it is made again': ['passes', () => reopened()],
  'an open that never succeeds': ['CLIENT-001 LIFE-002', () => reopened(ERROR)],

  'a contract that a send which succeeded does not explain': [
    'HARNESS-001',
    () =>
      story({ ...V2, proves: 'PROD-010' })
        .producer()
        .send('a')
        .store('a'),
  ],
  'a contract that two skipped steps owe is named once': [
    'CONS-001 CONS-012',
    () => skipped(unreceived(V2), 'receive', { on: 'c', records: 'a' }),
  ],
};
