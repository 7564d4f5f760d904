// WIRE-101: a request must agree with what its handle was opened with.
import { sizeOf } from '../../formats/bytes.ts';
import { kindOfCode } from '../../formats/protocol/failure.ts';
import type { Asked } from '../../formats/requests.ts';
import { atLine, brokerHolds, brokerServed, citeCall, nameHandle } from '../citations.ts';
import type { Judge } from '../judge.ts';
import type { Check } from '../rules.ts';
import { isCall, type Run, succeeded } from '../run/run.ts';
import type { Handle } from '../run/types.ts';
import { CLOCK_ERROR } from './disturbances.ts';

/** One of a handle's settings, and the field of a request that shows it. */
interface Setting {
  check: Check;
  name: string;
  /** What the handle was opened with. Null leaves the client's default, which can be anything. */
  value: unknown;
  field: keyof Asked;
  /** By default the field must be equal to the value. `earlier` has the requests that showed the field before. */
  allows?(sent: never, earlier: () => Asked[]): boolean;
}

export function judgeSettings(run: Run, judge: Judge): void {
  for (const handle of run.handles.values()) {
    for (const setting of settingsOf(handle)) if (setting.value !== null) judgeSetting(run, handle, setting, judge);
  }
  for (const member of run.handlesOf('share.open')) judgeRejections(run, member, judge);
  for (const consumer of run.handlesOf('consumer.open')) judgeUnaskedCommits(run, consumer, judge);
  judgeBatchSizes(run, judge);
}

function settingsOf({ open: { command } }: Handle): Setting[] {
  const limit = (check: Check, name: string, value: number | null, field: keyof Asked): Setting => ({
    check,
    name,
    value,
    field,
    allows: (sent: number) => sent <= (value ?? Infinity),
  });
  if (command.command === 'producer.open') {
    const { acks, transaction_timeout: timeout } = command;
    return [
      {
        check: 'wrong-acks',
        name: 'acks',
        value: acks,
        field: 'acks',
        allows: (sent) => sent === (acks === 'all' ? -1 : acks),
      },
      { check: 'wrong-timeout', name: 'transaction_timeout', value: timeout, field: 'transaction_timeout' },
    ];
  }
  if (command.command === 'share.open') {
    return [
      limit('wrong-timeout', 'fetch_max_wait', command.fetch_max_wait, 'max_wait'),
      limit('wrong-limit', 'max_records', command.max_records, 'max_records'),
    ];
  }
  if (command.command !== 'consumer.open') return [];
  const assignor = command.cooperative ? 'cooperative' : command.assignor;
  return [
    { check: 'wrong-isolation', name: 'isolation', value: command.isolation, field: 'isolation' },
    limit('wrong-timeout', 'fetch_max_wait', command.fetch_max_wait, 'max_wait'),
    limit('wrong-limit', 'fetch_max_bytes', command.fetch_max_bytes, 'max_bytes'),
    {
      ...limit('wrong-limit', 'partition_max_bytes', command.partition_max_bytes, 'partition_max_bytes'),
      // librdkafka documents this limit as where it starts, and doubles it after a fetch that gave it nothing to deliver.
      allows: (sent: number, earlier) =>
        sent <= (command.partition_max_bytes ?? Infinity) ||
        earlier().some(({ partition_max_bytes: before = 0 }) => before < sent && sent <= 2 * before),
    },
    { check: 'wrong-timeout', name: 'session_timeout', value: command.session_timeout, field: 'session_timeout' },
    { check: 'wrong-timeout', name: 'max_poll_interval', value: command.max_poll_interval, field: 'rebalance_timeout' },
    { check: 'wrong-rack', name: 'rack', value: command.rack, field: 'rack' },
    { check: 'wrong-instance', name: 'instance_id', value: command.instance_id, field: 'instance_id' },
    {
      check: 'wrong-assignor',
      name: 'the assignor',
      value: assignor,
      field: 'assignors',
      // Clients spell an assignor's name in their own ways, such as `roundrobin` and `RoundRobinAssigner`.
      allows: ([first = '']: string[]) =>
        first
          .toLowerCase()
          .replace(/[^a-z]/g, '')
          .startsWith(assignor ?? ''),
    },
  ];
}

function judgeSetting(run: Run, handle: Handle, { check, name, value, field, allows }: Setting, judge: Judge): void {
  const shown = run.requestsOf(handle).filter(({ asked }) => asked?.[field] !== undefined);
  const wrong = shown.find(({ asked, at }) => {
    // The log's times are too rough to tell the order of requests that follow each other closely.
    const earlier = (): Asked[] => shown.flatMap((each) => (each.at <= at + CLOCK_ERROR && each.asked) || []);
    return !(allows?.(asked?.[field] as never, earlier) ?? asked?.[field] === value);
  });
  if (shown.length > 0) judge.exercise('WIRE-101');
  if (!wrong) return;
  if (mayBeOverridden(handle, wrong.asked?.[field])) judge.excuse('native-option');
  else
    judge.violate('WIRE-101', check, handle.open.step, [
      atLine(nameHandle(handle), `was opened with ${name} ${value}`, handle.open),
      brokerServed(wrong),
    ]);
}

/**
 * The subject's own `options` have the last word. Their names are the client's, so an option is recognised by its value, or
 * is taken to explain anything where the value that was sent is not known.
 */
export function mayBeOverridden({ open: { command } }: Handle, sent?: unknown): boolean {
  const values = Object.values('native' in command ? command.native : {}).map((value) => JSON.stringify(value));
  const spellings = sent === -1 ? ['-1', 'all'] : [sent].flat().map(String);
  const isSpelt = (value: string): boolean =>
    spellings.some((each) => (typeof sent === 'number' ? value.split(/[^\w-]/) : value).includes(each));
  return sent === undefined ? values.length > 0 : values.some(isSpelt);
}

/** A consumer that is not to commit by itself, and is never told to commit, must send no commit. */
function judgeUnaskedCommits(run: Run, consumer: Handle<'consumer.open'>, judge: Judge): void {
  const { auto_commit, commit_on_revoke } = consumer.open.command;
  const [commit] = run.requestsOf(consumer, 'OffsetCommit');
  const isAsked =
    auto_commit !== null || commit_on_revoke || consumer.calls.some((call) => isCall(call, 'consumer.commit'));
  if (!commit || isAsked) return;
  // kafkajs applies its reset policy by a commit, once a fetch has found its position out of range.
  const codes = [
    ...run.requestsOf(consumer, 'Fetch').flatMap(({ errors = [] }) => errors),
    ...run.controlsOf('adversary.arm').flatMap(({ args }) => args.code ?? []),
  ];
  if (codes.some((code) => kindOfCode(code) === 'offset_out_of_range')) judge.excuse('reset-by-commit');
  else if (mayBeOverridden(consumer)) judge.excuse('native-option');
  else
    judge.violate('WIRE-101', 'unasked-commit', consumer.open.step, [
      atLine(nameHandle(consumer), 'was opened without automatic commits, and was never told to commit', consumer.open),
      brokerServed(commit),
    ]);
}

/** Once the broker has moved past a record, its state no longer tells a rejection from an acceptance. The request does. */
function judgeRejections(run: Run, member: Handle<'share.open'>, judge: Judge): void {
  const requests = run.requestsOf(member, 'ShareFetch', 'ShareAcknowledge');
  const calls = member.calls.filter((call) => isCall(call, 'share.acknowledge'));
  const rejectedBy = ({ command }: (typeof calls)[number]): string[] =>
    command.decisions.flatMap(({ decision, partition, offset }) =>
      decision === 'reject' ? `${partition}@${offset}` : [],
    );
  const given = new Set(calls.flatMap(rejectedBy));
  for (const request of requests) {
    const stray = request.asked?.rejected?.find((record) => !given.has(record));
    judge.check('WIRE-101', 'wrong-decision', stray === undefined, member.open.step, () => [
      atLine(nameHandle(member), `was never told to reject ${stray}`, member.open),
      brokerServed(request),
    ]);
  }
  const [first] = requests;
  if (!first || run.hasFaults || !run.hasEveryRequest) return;
  const hasSentAny = requests.some(({ asked }) => asked?.rejected);
  for (const call of calls.filter((each) => each.command.commit && rejectedBy(each).length > 0)) {
    if (!succeeded(call) || call.answer.result.partitions.some(({ error }) => error)) continue;
    judge.check('WIRE-101', 'wrong-decision', hasSentAny, call.step, () => [
      citeCall(call, `rejected ${rejectedBy(call).join(', ')}, though none of its requests rejects a record`),
      brokerServed(requests.findLast(({ at }) => at <= call.answer.at) ?? first),
    ]);
  }
}

/**
 * A batch's size is read from the log. Clients let a batch pass its limit by one record, and Java sizes a batch for its first
 * record, so the two largest records are not counted. A limit on a compressed batch is only an estimate.
 */
function judgeBatchSizes(run: Run, judge: Judge): void {
  const limited = run.handlesOf('producer.open').filter(({ open }) => open.command.batch_size !== null);
  for (const batch of limited.length > 0 ? run.log.all().flatMap(({ batches }) => batches) : []) {
    const [first] = batch;
    const producer = run.sends.get(first?.origin?.operation ?? '')?.producer;
    const { batch_size = null, compression } = producer?.open.command ?? {};
    if (!first || !producer || batch_size === null || compression !== 'none' || mayBeOverridden(producer)) continue;
    const sizes = batch.map(({ key, value }) => sizeOf(key) + sizeOf(value)).sort((a, b) => b - a);
    const rest = sizes.slice(2).reduce((sum, size) => sum + size, 0);
    judge.check('WIRE-101', 'batch-too-large', rest <= batch_size, producer.open.step, () => [
      atLine(nameHandle(producer), `was opened with batch_size ${batch_size}`, producer.open),
      brokerHolds(first, `the first of a batch of ${batch.length} records, with over ${rest} bytes`),
    ]);
  }
}
