import { showBytes, sizeOf } from '../formats/bytes.ts';
import { type BytesSpec, expandRecords } from '../formats/records.ts';
import { partitionKey } from '../formats/values.ts';
import { atLine, brokerHolds } from './citations.ts';
import { difference, isAlike } from './content.ts';
import type { ContractId } from './contracts.ts';
import type { Judge } from './judge.ts';
import { judgePartitioning } from './partitioning.ts';
import type { Check } from './rules.ts';
import type { Run } from './run/run.ts';
import { Send } from './run/send.ts';
import type { Stored } from './run/stored.ts';

/** A client may skip compression that saves nothing. Every codec shrinks repeated text of this size many times over. */
const WORTH_COMPRESSING = 4096;

/** Checks that the log holds each send with the right bytes, partition, order, codec and sequence number. */
export function judgeStorage(run: Run, judge: Judge): void {
  for (const { records } of run.log.all()) {
    for (const stored of records) {
      judge.check('PROTO-002', 'unknown-record', stored.origin !== undefined, null, () => [
        brokerHolds(stored, `a record with the value ${showBytes(stored.value)}`),
      ]);
    }
    judgeSequences(records, judge);
  }
  const compressible = compressibleOperations(run);
  for (const send of run.sends.values()) {
    // Sends with the same bytes may have been given each other's copies, and may differ in their codec or timestamp.
    const isAsSent = (copy: Stored): boolean =>
      isAlike(copy, send.record) && copy.partition === (send.record.partition ?? copy.partition);
    if (send.hasLookalike && send.copies.every(isAsSent)) judge.excuse('lookalike');
    else for (const copy of send.copies) judgeCopy(run, send, copy, compressible.has(send.record.operation), judge);
  }
  judgeOrder(run, judge);
  judgePartitioning(run, judge);
}

function judgeCopy(
  run: Run,
  { record, call, producer, transaction }: Send,
  copy: Stored,
  compressible: boolean,
  judge: Judge,
): void {
  const compare = (contract: ContractId, check: Check, holds: boolean, given: string, stored: string): void => {
    judge.check(contract, check, holds, call.step, () => [
      atLine(`send "${record.operation}"`, `the client was given: ${given}`, call),
      brokerHolds(copy, stored),
    ]);
  };
  const contract = transaction ? 'TXN-005' : 'PROD-006';
  const [check, given = '', stored = ''] = difference(record, copy, run.can('headers.ordered')) ?? [];
  if (check) compare(contract, check, false, given, stored);
  compare(
    contract,
    'wrong-partition',
    copy.partition === (record.partition ?? copy.partition),
    `partition ${record.partition}`,
    `it in partition ${copy.partition}`,
  );
  if (record.timestamp !== null && BigInt(record.timestamp) > 0n && copy.timestamp_type === 'create') {
    compare(
      'PROD-105',
      'wrong-timestamp',
      copy.timestamp === record.timestamp,
      `timestamp ${record.timestamp}`,
      `timestamp ${copy.timestamp}`,
    );
  }
  if (copy.batch && compressible && sizeOf(record.value) >= WORTH_COMPRESSING) {
    const { compression } = producer.open.command;
    compare(
      'PROD-102',
      'wrong-codec',
      copy.batch.codec === compression,
      `codec ${compression}`,
      `a batch with codec ${copy.batch.codec}`,
    );
  }
}

/** Sends of generated text, to topics that keep the producer's codec. */
function compressibleOperations(run: Run): Set<string> {
  const keepsCodec = (topic: string): boolean =>
    run.program.topics.get(topic)?.given.every(([name]) => name !== 'compression.type') ?? false;
  const isText = (value: BytesSpec = null): boolean =>
    value !== null && typeof value === 'object' && 'fill' in value && value.fill === 'text';
  const records = run.steps.flatMap((step) =>
    step.action === 'producer.send' && [step.args, ...(step.args.records ?? [])].some(({ value }) => isText(value))
      ? expandRecords(step.args).flat()
      : [],
  );
  return new Set(
    records.filter(({ topic, value }) => isText(value) && keepsCodec(topic)).map(({ operation }) => operation),
  );
}

function judgeSequences(records: Stored[], judge: Judge): void {
  const latest = new Map<string, Stored>();
  for (const stored of records) {
    const send = stored.origin;
    if (!stored.batch) continue;
    const { producer_id, epoch } = stored.batch;
    const writer = `${producer_id}/${epoch}`;
    const previous = latest.get(writer);
    latest.set(writer, stored);
    if (!(send instanceof Send) || !send.isIdempotent) continue;
    // A topic that is made again keeps no producer state, so the first sequence number in it may be any.
    const follows = !previous || stored.sequence === previous.sequence + 1;
    const describe = (each: Stored): string => `producer ID ${each.batch?.producer_id}, sequence ${each.sequence}`;
    judge.check('PROD-103', 'wrong-sequence', producer_id !== '-1' && follows, send.call.step, () =>
      [...(previous && !follows ? [previous] : []), stored].map((each) => brokerHolds(each, describe(each))),
    );
  }
}

function judgeOrder(run: Run, judge: Judge): void {
  const latest = new Map<string, { send: Send; copy: Stored }>();
  for (const send of run.sends.values()) {
    const copy = send.copies.reduce<Stored | undefined>((a, b) => (a && a.position < b.position ? a : b), undefined);
    if (!copy || send.hasLookalike || send.outcome !== 'acknowledged' || send.producer.open.command.acks === 0)
      continue;
    // Actors promise no order between them.
    const key = [send.producer.name, send.call.command.actor, partitionKey(copy), copy.generation].join();
    const previous = latest.get(key);
    latest.set(key, { send, copy });
    const keepsOrder =
      send.isIdempotent || (send.producer.open.command.max_in_flight === 1 && run.can('producer.orders_retries'));
    if (!previous || !(keepsOrder || (previous.send.terminals[0]?.seq ?? Infinity) < send.call.seq)) continue;
    judge.check(
      send.transaction ? 'TXN-005' : 'PROD-011',
      'out-of-order',
      previous.copy.position < copy.position,
      send.call.step,
      () => [
        atLine(`send "${send.record.operation}"`, `was made after send "${previous.send.record.operation}"`, send.call),
        brokerHolds(copy),
        brokerHolds(previous.copy),
      ],
    );
  }
}
