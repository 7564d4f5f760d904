import { REQUEST_TIMEOUT, SESSION } from '../faults.ts';
import {
  attempt,
  type Can,
  closing,
  optionsOf,
  RECOVERY,
  retried,
  step,
  UNDISTURBED,
  type Workload,
  type Written,
} from './workload.ts';

export function shareWorkload(can: Can): Workload {
  // A short lock brings back the records of a fetch whose answer was lost.
  const options = { topics: 't', lock_duration: SESSION, ...optionsOf(can, { request_timeout: REQUEST_TIMEOUT }) };
  const open = (as: string, own: object): Written =>
    retried('share.open', { as, ...options, ...own }, { may_report: 'any' });
  const close = closing('s');
  return {
    name: 'share',
    family: 'share',
    says: 'A share member tells the truth about its decisions and goes on',
    topics: { t: {} },
    // A member that closes while it is still looking for its coordinator can't leave, and stays until its session ends.
    groups: { group: { settings: { 'share.session.timeout.ms': SESSION } } },
    settings: { 'one-record': { max_records: 1 } },
    script: ({ setting }) => ({
      phases: [
        {
          name: 'start',
          says: 'as it starts',
          before: [step('broker.write', { as: 'before', topic: 't', count: 2 })],
          call: open('s', setting),
          after: [step('acquire', { on: 's', records: 'before', hold: true })],
        },
        {
          name: 'acknowledge',
          says: 'as it acknowledges',
          call: step('share.acknowledge', { on: 's' }),
          meanwhile: { close },
        },
        {
          name: 'running',
          says: 'as it waits for records',
          after: [step('rest', { for: '1s' })],
          isOptional: true,
          meanwhile: { close },
        },
        { name: 'close', says: 'as it closes', call: step('close', { on: 's' }) },
      ],
      recover({ phase, meanwhile, mayBeBroken }) {
        const isClosed = phase === 'close' || meanwhile === 'close';
        const on = isClosed || mayBeBroken ? 'next' : 's';
        return [
          ...(mayBeBroken && !isClosed ? [attempt('close', { on: 's' })] : []),
          ...(on === 'next' ? [open('next', { client: UNDISTURBED })] : []),
          step('broker.write', { as: 'after', topic: 't' }),
          step('acquire', { on, records: 'after', also: 'before', within: RECOVERY }),
          attempt('close', { on }),
        ];
      },
    }),
  };
}
