import { isRefused } from '../formats/protocol/client.ts';
import type { Citation } from '../formats/verdict.ts';
import { brokerHolds, citeCall, citeSend, clientSaid, scenarioSays } from './citations.ts';
import type { Judge } from './judge.ts';
import { isCall, type Run } from './run/run.ts';
import type { Handle } from './run/types.ts';

/** The calls that can't succeed without the cluster. Others may have nothing to ask, or report their errors by resource. */
const ASK_THE_CLUSTER = ['client.ready', 'admin.describe_cluster', 'admin.list_topics', 'admin.list_groups'];

/** Checks that nothing gets through a connection that must be refused (SEC-101). */
export function judgeSecurity(run: Run, judge: Judge): void {
  for (const client of run.handlesOf('client.open')) {
    const step = run.stepOf(client.open.step);
    if (step?.action !== 'client.open' || !isRefused(step.args.connect_with)) continue;
    const why = scenarioSays(client.open.step, `connects with ${step.args.connect_with}`);
    for (const handle of run.handles.values()) {
      const { command } = handle.open;
      if (handle.name === client.name || ('client' in command && command.client === client.name))
        judgeHandle(run, handle, why, judge);
    }
  }
}

const isDelivery = ({ event }: Handle['events'][number]): boolean => event === 'records';

function judgeHandle(run: Run, { name, open, calls, events }: Handle, why: Citation, judge: Judge): void {
  // Many clients connect only when they must, so an open that succeeds shows nothing.
  if (open.answer?.error) judge.exercise('SEC-101');
  for (const call of calls) {
    if (ASK_THE_CLUSTER.includes(call.command.command) && call.answer)
      judge.check('SEC-101', 'call-succeeded', call.answer.error !== undefined, call.step, () => [
        citeCall(call, isCall(call, 'client.ready') ? 'ready' : 'done'),
        why,
      ]);
  }
  // A consumer has no call that must fail, so it is put to the test by records that another consumer did receive.
  if (isCall(open, 'consumer.open') && [...run.handles.values()].some(({ events }) => events.some(isDelivery)))
    judge.exercise('SEC-101');
  const delivery = events.find(isDelivery);
  if (delivery)
    judge.violate('SEC-101', 'unexpected-record', open.step, [
      clientSaid(`consumer "${name}"`, 'here are records', delivery),
      why,
    ]);

  for (const send of run.sends.values()) {
    const outcome = send.outcome;
    if (send.producer.name !== name || (outcome === undefined && send.copies.length === 0)) continue;
    // Without acknowledgements, a client may call a send done that it has only queued.
    const isClaimed = outcome === 'acknowledged' && send.producer.open.command.acks !== 0;
    judge.check(
      'SEC-101',
      isClaimed ? 'send-succeeded' : 'stored',
      !isClaimed && send.copies.length === 0,
      send.call.step,
      () => [citeSend(send), ...send.copies.slice(0, 1).map((copy) => brokerHolds(copy)), why],
    );
  }
}
