import { expect, onTestFinished, test, vi } from 'vitest';
import { Recorder } from '../../src/evidence/recorder.ts';
import { AdapterSession } from '../../src/harness/adapter-session.ts';
import { scratch } from '../support/scratch.ts';

/** A session with no adapter. The test says the adapter's events itself. */
function openSession(keepsInboxes) {
  const recorder = new Recorder(scratch(), [], () => {});
  onTestFinished(() => recorder.close());
  const halt = vi.fn();
  const session = new AdapterSession(recorder, { protocol: 2, keepsInboxes }, halt);
  const say = (event) => session.receive(event, 1, undefined);
  const send = (handle, operation, terminal) => {
    const records = [{ operation, topic: 't', key: null, value: operation, headers: [] }];
    const { id } = session.issue({ command: 'producer.send', handle, records }, null).command;
    say({ event: 'accepted', operation });
    say({ event: 'completed', id });
    if (terminal) say({ event: 'terminal', operation, terminal });
    return id;
  };
  return { session, halt, say, send };
}

test('only the sends that are surely stored are forgotten, and no command ID comes again', () => {
  const { session, halt, say, send } = openSession(false);
  session.issue({ command: 'producer.open', handle: 'strong', acks: 'all' }, null);
  session.issue({ command: 'producer.open', handle: 'weak', acks: 1 }, null);
  send('strong', 'stored', 'acknowledged');
  send('strong', 'uncertain', 'possibly_sent');
  send('strong', 'in-flight');
  send('weak', 'in-transit', 'acknowledged');

  expect(session.forgetStoredSends()).toEqual(['stored']);
  expect([...session.sends.keys()]).toEqual(['uncertain', 'in-flight', 'in-transit']);
  expect([[...session.calls.keys()], session.handles.get('strong').calls]).toEqual([['c1', 'c2'], []]);
  expect(send('strong', 'next')).toBe('c7');
  say({ event: 'terminal', operation: 'stored', terminal: 'acknowledged' });
  expect(halt).not.toHaveBeenCalled();
});

test.each([
  [true, 1],
  [false, 0],
])('if keepsInboxes is %s, a delivery leaves %i in the inbox, and moves the position', (keepsInboxes, kept) => {
  const { session, say } = openSession(keepsInboxes);
  session.issue({ command: 'consumer.open', handle: 'c', group: 'g' }, null);
  const record = { topic: 't', partition: 0, offset: '4', key: null, value: 'v', headers: [] };
  say({ event: 'records', handle: 'c', records: [record] });
  expect(session.handles.get('c').inbox).toHaveLength(kept);
  expect([...session.deliveredOffsets.get('g').values()]).toEqual([5n]);
});
