import type { Capability } from '../../formats/capabilities.ts';
import type { Action } from '../../formats/scenario.ts';
import { REQUEST_TIMEOUT } from '../faults.ts';
import { type Can, closing, optionsOf, type Phase, retried, step, type Workload, type Written } from './workload.ts';

const FIRST = { topic: 't', partition: 0 };

/** Each call has a resource that no other call changes, so that it can run by itself or after the others. */
const CALLS: [Action & Capability, Written['args']][] = [
  ['admin.describe_cluster', {}],
  ['admin.list_topics', {}],
  ['admin.describe_topics', { topics: ['t', 'grown'] }],
  ['admin.create_topics', { topics: { topic: 'made', partitions: 2 } }],
  ['admin.add_partitions', { topics: { topic: 'grown', partitions: 2 } }],
  ['admin.list_offsets', { at: 'latest', partitions: [FIRST, { topic: 't', partition: 1 }] }],
  ['admin.delete_records', { offsets: { ...FIRST, offset: 1 } }],
  ['admin.describe_settings', { topics: 't', names: 'retention.ms' }],
  ['admin.alter_settings', { topics: { topic: 'grown', settings: { 'retention.ms': '3600000' } } }],
  ['admin.list_groups', {}],
  ['admin.describe_groups', { groups: 'group' }],
  ['admin.list_group_offsets', { partitions: FIRST }],
  ['admin.alter_group_offsets', { offsets: { ...FIRST, offset: 2 } }],
  ['admin.delete_groups', { groups: 'group' }],
  ['admin.delete_topics', { topics: 'doomed' }],
];

export function adminWorkload(can: Can): Workload {
  const calls = CALLS.filter(([action]) => can(action));
  const close = closing('a');
  const phases: Phase[] = [
    {
      name: 'open',
      says: 'as it opens',
      before: [
        step('broker.write', { as: 'r', topic: 't', partition: [0, 1], count: 4 }),
        step('broker.commit', { offsets: { ...FIRST, offset: 1 } }),
      ],
      call: retried('admin.open', { as: 'a', ...optionsOf(can, { request_timeout: REQUEST_TIMEOUT }) }),
    },
    ...calls.map(([action, args]): Phase => {
      const name = action.replace('admin.', '');
      return {
        name,
        says: `in ${name}`,
        call: step(action, { on: 'a', ...args }),
        isOptional: true,
        meanwhile: { close },
      };
    }),
  ];
  const [question] = calls.filter(([action]) => /describe_(cluster|topics)|list_topics/.test(action));
  return {
    name: 'admin',
    family: 'admin',
    says: 'An admin tells the truth and goes on',
    topics: { t: { partitions: 2 }, grown: {}, doomed: {}, made: { absent: true } },
    script: () => ({
      phases,
      recover: ({ meanwhile }) =>
        meanwhile === 'close' || !question ? [] : [retried(question[0], { on: 'a', ...question[1] })],
    }),
  };
}
