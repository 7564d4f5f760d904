import { z } from 'zod';
import { control, type Fields } from '../protocol/define.ts';
import { BrokerId, GroupName, listOf, Name, Partition, TopicName, TransactionalId } from '../values.ts';

/** The size of a cluster whose brokers are stopped: the fewest that keep a quorum without one. */
export const BROKERS = 3;

export const Role = z.enum([
  'leader',
  'controller',
  'group_coordinator',
  'transaction_coordinator',
  'share_coordinator',
]);
export type Role = z.infer<typeof Role>;

const how = z
  .enum(['clean', 'kill', 'pause'])
  .default('clean')
  .describe('A paused broker keeps its connections open, and answers nothing.');

const address = z
  .enum(['same', 'new'])
  .optional()
  .describe('With `new` a broker comes back on another port for clients, and its old one refuses connections.');

/** The fields that say whose leader or coordinator is meant. */
export const roleFields = {
  topic: TopicName.optional().describe('The topic whose leader or share coordinator is meant.'),
  partition: Partition.default(0).describe('The partition whose leader or share coordinator is meant.'),
  group: GroupName.default('group').describe('The group whose group coordinator or share coordinator is meant.'),
  transactional_id: TransactionalId.optional().describe('The ID whose transaction coordinator is meant.'),
};

const target = {
  role: Role.optional().describe('Stop whichever broker has this role. The controller is the leader of the quorum.'),
  node: BrokerId.optional().describe('Stop this broker, in place of a role.'),
  ...roleFields,
};
export type Target = Partial<Pick<Fields<typeof target>, 'role' | 'node'>> & Fields<typeof roleFields>;

const needs = ({ role }: Target): ('real Kafka' | 'share groups')[] => [
  role === 'share_coordinator' ? 'share groups' : 'real Kafka',
];

export const failoverControls = {
  'broker.stop': control({
    summary:
      'Stops a broker, and waits until the others have taken its roles over. The client must then make progress.',
    args: {
      as: Name,
      ...target,
      nodes: listOf(BrokerId).optional().describe('Stop all of these at once, in place of a role.'),
      how,
    },
    needs,
  }),
  'broker.start': control({
    summary: 'Brings back what a `broker.stop` stopped, and waits until all its replicas are in sync.',
    args: { fault: Name, address },
  }),
  'broker.restart': control({
    summary: 'Stops a broker, waits until the others have taken its roles over, and brings it back.',
    args: { ...target, how, address },
    needs,
  }),
  'broker.roll': control({
    summary: 'Restarts every broker in turn.',
    args: { how, address },
    needs: () => ['real Kafka'],
  }),
};

/** What the environment saw of an outage. Only an outage of a role has `owner` and `successor`. */
export const OutageFact = z.strictObject({
  phase: z.enum(['owner', 'stopped', 'successor', 'still_down', 'restored', 'ready']),
  /** The broker that this phase is about. It is null if the role has no owner, or if the broker was not down. */
  node: z.int().nullable(),
});
export type OutageFact = z.infer<typeof OutageFact>;
