import { kindOf } from '../formats/protocol/failure.ts';
import { partitionKey } from '../formats/values.ts';
import type { Citation } from '../formats/verdict.ts';
import { atLine, brokerHolds, brokerShows, citeCall, citeSend, nameRecord, scenarioSays } from './citations.ts';
import type { Judge } from './judge.ts';
import { citeAbsence } from './producer.ts';
import { type Run, succeeded } from './run/run.ts';
import type { Send, Transaction } from './run/send.ts';
import type { Stored } from './run/stored.ts';
import type { Call } from './run/types.ts';
import { judgeTransactionOffsets } from './transaction-offsets.ts';

const visible = ({ copies }: Send): Stored[] => copies.filter(({ visibility }) => visibility === 'committed');
const isStaged = (send: Send): boolean => send.outcome === 'acknowledged';

/** Compares what a read-committed reader sees of each transaction with how the client said that it ended. */
export function judgeTransactions(run: Run, judge: Judge): void {
  for (const transaction of run.transactions) {
    const end = transaction.ends.find(succeeded);
    const commit = transaction.ends.find(({ command }) => command.command === 'transaction.commit');
    const isCommitted = end?.command.command === 'transaction.commit';

    if (isFenced(run, transaction)) judgeFenced(run, transaction, commit, judge);
    else if (isCommitted) judgeCommitted(run, transaction, end, judge);
    else if (commit && !end) judgeUnknown(run, transaction, commit, judge);
    else judgeAbsent('TXN-002', transaction, end, judge);

    if (end) judgeEnded(run, transaction, end, judge);
    judgeTransactionOffsets(run, transaction, end, judge);
  }
  judgeMarkersBetween(run, judge);
}

/** Whether another producer took the ID over while the transaction was open. Some clients do so only as they first begin. */
function isFenced(run: Run, { producer, ends }: Transaction): boolean {
  return run.transactions.some(
    ({ producer: { open }, begin }) =>
      open.command.transactional_id === producer.open.command.transactional_id &&
      open.seq > producer.open.seq &&
      succeeded(begin) &&
      begin.answer.seq < (ends[0]?.seq ?? Infinity),
  );
}

/** The coordinator must no longer have a transaction open that the client says it has ended. */
function judgeEnded(run: Run, { producer, begin, sends, ends, offsets }: Transaction, end: Call, judge: Judge): void {
  // After a failure, a client may abort by giving its epoch up, and that reaches the broker only with its next transaction.
  const hasFailed = !sends.every(isStaged) || ![...ends, ...offsets].every(succeeded);
  if (hasFailed && end.command.command === 'transaction.abort') return;
  for (const state of run.statesOf(end, 'transaction')) {
    const isOfNext = (next: Transaction): boolean =>
      next.producer.open.command.transactional_id === producer.open.command.transactional_id &&
      begin.seq < next.begin.seq &&
      next.begin.seq < state.history;
    const isEnded = state.fact.state !== 'Ongoing';
    if (isEnded || run.transactions.some(isOfNext)) continue;
    judge.violate(offsets.length > 0 ? 'TXN-008' : 'TXN-001', 'not-ended', end.step, [
      citeCall(end),
      brokerShows(`transactional ID "${state.fact.transactional_id}"`, 'the transaction is still open', state),
    ]);
  }
}

function isReportedAsFenced({ terminals: [terminal] }: Send): boolean {
  return terminal?.error != null && kindOf(terminal.error) === 'fenced';
}

/** Whether every send was refused at once or as fenced, or else failed with the broker having heard of none of them. */
function isEmpty(run: Run, { producer, begin, sends }: Transaction): boolean {
  if (sends.every((send) => send.outcome === 'rejected' || isReportedAsFenced(send))) return true;
  const wasHeardOf = run.requestsOf(producer, 'AddPartitionsToTxn', 'Produce').some(({ until }) => until >= begin.at);
  return run.hasEveryRequest && !wasHeardOf && sends.every((send) => send.outcome !== undefined && !isStaged(send));
}

function judgeFenced(run: Run, transaction: Transaction, commit: Call | undefined, judge: Judge): void {
  // A client may end an empty transaction without asking the broker.
  if (commit && !isEmpty(run, transaction))
    judge.check('TXN-003', 'call-succeeded', !succeeded(commit), commit.step, () => [
      citeCall(commit, 'committed, though it had been replaced'),
    ]);
  judgeAbsent('TXN-003', transaction, commit, judge);
}

function judgeAbsent(
  contract: 'TXN-002' | 'TXN-003',
  { sends, begin }: Transaction,
  end: Call | undefined,
  judge: Judge,
): void {
  for (const send of sends) {
    const ending = end
      ? citeCall(end)
      : atLine(`send "${send.record.operation}"`, 'its transaction was never committed', begin);
    judge.check(contract, 'stored', visible(send).length === 0, send.call.step, () => [
      ending,
      ...visible(send).map(citeVisibility),
    ]);
  }
}

function judgeCommitted(run: Run, { sends }: Transaction, commit: Call, judge: Judge): void {
  const failed = sends.find(
    (send) => send.admissions[0]?.event === 'accepted' && send.terminals.length > 0 && !isStaged(send),
  );
  if (failed && run.can('transactions.doomed_by_failure'))
    judge.violate('TXN-101', 'call-succeeded', commit.step, [citeSend(failed), citeCall(commit)]);
  else if (run.expectationOf(commit as Call<'transaction.commit'>).fails) {
    judge.violate('TXN-001', 'call-succeeded', commit.step, [
      citeCall(commit),
      scenarioSays(commit.step, 'has this commit fail'),
    ]);
  }
  for (const send of sends) {
    const copies = visible(send).length;
    const isInTime = (send.terminals[0]?.seq ?? 0) < (commit.answer?.seq ?? 0);
    if (!judge.check('TXN-004', 'send-unsettled', isInTime, send.call.step, () => [citeCall(commit), citeSend(send)]))
      continue;
    judge.check(
      'TXN-002',
      copies === 0 ? 'lost' : 'duplicated',
      isStaged(send) ? copies === 1 : copies <= 1,
      send.call.step,
      () => [citeCall(commit), ...citeSendAndCopies(run, send)],
    );
  }
}

function judgeUnknown(run: Run, { sends }: Transaction, commit: Call, judge: Judge): void {
  const staged = sends.filter(isStaged);
  const present = staged.find((send) => visible(send).length > 0);
  const odd = present && staged.find((send) => visible(send).length !== 1);
  judge.check('TXN-102', 'partial', !odd, commit.step, () => [
    citeCall(commit),
    ...[present, odd].flatMap((send) => (send ? citeSendAndCopies(run, send) : [])),
  ]);
}

function citeSendAndCopies(run: Run, send: Send): Citation[] {
  return [citeSend(send), ...(send.copies.length > 0 ? send.copies.map(citeVisibility) : citeAbsence(run, send))];
}

function citeVisibility(copy: Stored): Citation {
  return brokerHolds(copy, `${nameRecord(copy)}, ${copy.visibility}`);
}

/** In each partition, a marker must stand between the records of one transaction and those of the producer's next. */
function judgeMarkersBetween(run: Run, judge: Judge): void {
  const latest = new Map<string, { transaction: Transaction; copy: Stored }>();
  for (const transaction of run.transactions) {
    const { producer, sends, ends } = transaction;
    if (
      run.can('transactions.doomed_by_failure') &&
      sends.some((send) => !isStaged(send)) &&
      ends.some(({ answer }) => answer?.error)
    ) {
      judge.exercise('TXN-101');
    }
    for (const copy of sends.flatMap(({ copies }) => copies)) {
      const key = [producer.name, partitionKey(copy), copy.generation].join();
      const previous = latest.get(key);
      latest.set(key, { transaction, copy });
      if (!previous || previous.transaction === transaction) continue;
      const markers = [...run.log.of(copy, copy.generation).markers.keys()];
      const isSeparated = markers.some((marker) => previous.copy.position < marker && marker < copy.position);
      judge.check('TXN-006', 'overlapping', isSeparated, transaction.begin.step, () => [
        brokerHolds(previous.copy),
        brokerHolds(copy, `${nameRecord(copy)} of the next transaction, with no marker before it`),
      ]);
    }
  }
}
