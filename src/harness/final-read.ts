import { freezeRanges } from '../environment/witness/wire.ts';
import { isAcknowledged } from './adapter-session.ts';
import type { StepContext } from './steps/context.ts';
import { findSends } from './steps/locate.ts';
import { awaitMarkers, transactionalIdOf } from './steps/producer.ts';

/** How long a record that needed no full acknowledgement may take to show in the log after its client has gone. */
const LANDING_BOUND = 10_000;

/** Reads all the run's topics into the evidence, once the client has stopped and what it sent has settled. */
export async function readFinalState(context: StepContext, signal: AbortSignal): Promise<void> {
  const { session, observer } = context;
  await awaitMarkers(
    context,
    [...session.handles.values()].flatMap(({ open }) => transactionalIdOf(open)),
    signal,
  );

  const sends = [...session.sends.values()];
  const acknowledged = sends.filter(isAcknowledged);
  const inTransit = acknowledged.filter((send) => !session.isStored(send));
  await context.poll(
    async () => (await findSends(context, inTransit, signal)).length === inTransit.length,
    LANDING_BOUND,
    signal,
  );

  // The request of a failed send may still be in the broker's queue, so wait until the log stops growing.
  const topics = await observer.topics(signal);
  let previous: string | undefined;
  const hasStoppedGrowing = async (): Promise<boolean> => {
    const before = previous;
    previous = (await freezeRanges(context.cluster.kafka, topics, signal)).map(({ high }) => high).join();
    return previous === before;
  };
  if (acknowledged.length < sends.length) await context.poll(hasStoppedGrowing, LANDING_BOUND, signal);
  await observer.read(topics, signal);
  await observer.compareState(signal);
}
