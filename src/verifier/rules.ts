// A contract can be broken in several ways, and each way is a check with a name. Known failures are written against these
// names, so a name never changes, whatever becomes of the wording of a violation.
import { ErrorKind, type Failure, kindOf } from '../formats/protocol/failure.ts';

/** What each check finds. The last group makes a run invalid. */
export const CHECKS = {
  'call-failed': 'A call failed, or was never answered.',
  'call-overdue': 'A call outlived its bound.',
  'call-succeeded': 'A call succeeded where it had to fail.',
  'error-reported': 'A consumer reported an error of its own accord.',
  'wrong-error': 'An error is not of the kind that the situation calls for.',
  threw: 'The client threw outside any call.',
  crashed: 'The client ended its process.',
  spun: 'The client kept using the CPU, and its adapter never answered again.',
  burned: 'The client kept a core busy with nothing to do.',
  'needlessly-fatal': 'An error that a retry mends was called fatal.',
  'not-exercised': 'A contract that the scenario must prove was never put to the test.',
  'no-progress': 'The client tried, and nothing worked, while or after a fault held.',

  'send-failed': 'A send was rejected, or ended without an acknowledgement.',
  'send-overdue': 'A send had no terminal within its bound.',
  'send-succeeded': 'A send was acknowledged where it had to fail.',
  'send-unsettled': 'A send still had no terminal when a flush, a close or a commit completed.',
  admissions: 'A send was not accepted or rejected exactly once.',
  terminals: 'A send has too few or too many terminals.',
  'cancel-stage': "A cancellation's stage went back, or contradicts the send's terminal.",
  'not-cancelled': 'A cancellation reported a stage that the scenario does not allow.',
  lost: 'A record that must be in the log is not there.',
  duplicated: 'A record is in the log more than once.',
  stored: 'A record is in the log, or visible, where it must not be.',
  copies: 'The log holds another number of copies than the scenario allows.',
  'unknown-record': 'A record was stored that nobody sent, or delivered that the log lacks.',
  'wrong-key': "A record's key differs.",
  'wrong-value': "A record's value differs.",
  'wrong-headers': "A record's headers differ.",
  'wrong-timestamp': "A record's timestamp differs.",
  'wrong-partition': 'A record is in another partition.',
  'not-spread': 'Records with no key all went to one partition.',
  'wrong-offset': 'An offset that the client reported or sent is not the right one.',
  'wrong-codec': 'A batch has another codec.',
  'wrong-sequence': 'A batch lacks its producer ID, or its sequence number leaves a gap.',
  'out-of-order': 'Records were stored or acquired in the wrong order.',

  'not-delivered': 'A record that was waiting did not come within the bound.',
  'no-error': 'A consumer did not report the error that the scenario waits for.',
  'unexpected-record': 'A record came that the step does not expect, or came again.',
  skipped: 'A delivery or a commit passed over a record.',
  'behind-position': "A record came from before the consumer's position.",
  marker: 'A transaction marker was delivered.',
  uncommitted: 'An aborted or undecided record was delivered.',
  'not-owned': 'A record came from a partition that the consumer did not own.',
  paused: 'A record came from a paused partition.',
  'after-close': 'Records came after the consumer had closed.',
  'not-committed': 'The broker lacks a commit that was reported, or was due.',
  'wrong-commit': 'The broker holds another offset than the right one.',

  'wrong-epoch': 'A member is absent from its group, or has no positive epoch.',
  'wrong-protocol': 'A group runs under another protocol.',
  'not-stable': 'A group did not settle.',
  'member-count': 'The broker counts other members than are live.',
  'partitions-uncovered': 'A subscribed partition has no owner, or two.',
  'wrong-assignment': 'A member reported other partitions than the broker gave it.',
  'wrong-instance': 'A static member joined without its instance ID.',
  'left-group': 'A static member gave up its place as it closed.',
  rebalanced: "A static member's restart cost another member its partitions.",
  'stream-ends': "A member's stream ended more than once.",
  'still-member': 'A member that closed is still in its group.',

  'evicted-commit': 'A member that had been evicted committed offsets.',
  unbalanced: "Members' shares of the partitions differ by more than one.",

  'wrong-acks': 'A request asked for other acknowledgements than its producer was opened with.',
  'unasked-commit': 'A consumer without automatic commits made one that it was not told to make.',
  'wrong-isolation': 'A fetch had another isolation level than its consumer.',
  'wrong-timeout': 'A request had another timeout than its handle was opened with.',
  'wrong-limit': 'A fetch asked for more than its consumer was limited to.',
  'wrong-assignor': 'A member joined with another assignor.',
  'wrong-rack': 'A fetch named another rack than its consumer.',
  'batch-too-large': "A batch is larger than its producer's batch size.",
  'too-many-in-flight': 'A producer had more requests in flight than it was limited to.',
  silent: 'A member sent its coordinator nothing for a session.',
  'not-rejoined': 'A member was told to join again, and did not.',
  'lost-partitions': 'A member lost its partitions, though nothing had evicted it.',
  'needless-rebalance': 'A group that was at rest rebalanced.',
  'retried-early': 'A send was retried sooner than the back-off allows.',
  storm: 'A handle sent far more requests than its work calls for.',
  'wrong-broker': 'A handle kept sending to a broker that said it was not the leader or the coordinator.',
  'throttle-ignored': 'A request was sent while the client was throttled.',
  'login-not-renewed': 'A busy handle never logged in again on an open connection.',
  'old-credentials': 'A handle logged in with the credentials from before a rotation.',
  'follower-ignored': 'A consumer did not go to the follower that the leader named.',
  'version-not-offered': 'A request had a higher version than the broker offered.',
  'request-after-close': 'A handle sent a request after it had closed.',
  'leaked-connection': 'A connection was still open after the last close.',
  'leaked-thread': 'A thread was still running after the last close.',
  'leaked-timer': 'A timer was still set after the last close.',
  'leaked-other': 'Something else kept the process alive after the last close.',
  'threw-late': 'The client threw after its last handle had closed.',

  'batch-size': 'A share batch has another size than it may.',
  'delivery-count': "A record's delivery count is too low.",
  'acquired-twice': 'A record was acquired while a member held it.',
  'wrong-decision': 'The broker holds another decision on a record than the one that was given.',
  'not-ended': 'A transaction that was reported as ended is still open.',
  returned: 'A record that was accepted or rejected came again.',
  partial: 'Only part of a transaction is visible.',
  overlapping: 'No marker stands between two transactions of one producer.',

  outcomes: 'The outcomes of a call do not match what it was about.',
  'resource-failed': 'One resource of a call failed.',
  'wrong-answer': "An answer is not the broker's.",
  'not-done': 'A change that was reported is not on the broker.',
  'side-effect': 'Something changed that had to stay.',

  'no-counters': 'A snapshot of metrics is empty.',
  'wrong-client-id': "Metrics are another producer's.",
  'inconsistent-counters': 'Counters contradict each other, or fell.',
  'counters-behind': 'Counters do not cover what was flushed.',
  'actor-unfinished': 'An actor, or one of its calls, had not completed at the join.',
  'memory-grows': "The process's memory keeps growing.",
  'threads-grow': "The process's threads keep growing.",
  'files-grow': "The process's open files keep growing.",

  'bad-event': 'An event is malformed, or about nothing that was issued.',
  'wrong-version': 'The adapter speaks another protocol, or loaded another version of its client.',
  capabilities: 'The adapter offers other capabilities than it declares, or refused a command.',
  barrier: 'Actors were not released once before they acted, or not joined once.',
  'adapter-exit': 'The adapter did not start or end as it must.',
  spoilt: 'The run was cut short, the environment failed, or the history is damaged.',
  stalled: 'The machine, the broker or the adapter paused while a bound was running.',
  unfinished: 'A step was not carried out, though the client had not failed.',
  unread: 'A witness did not read what a contract rests on.',
  'witnesses-differ': 'The two witnesses read different things.',
  'fault-unproven': 'A fault did not happen as its step says.',
  'fault-unmet': 'The client never met a fault.',
  'relay-failed': 'The proxy or the adversary did not run to a good end.',
  'never-started': 'The run never started.',
} as const;

export type Check = keyof typeof CHECKS;

/** A violation's `rule`: its check, then the kind and the code of the client's error, as in `send-failed/too_large/10`. */
export function ruleOf(check: Check, error?: Failure): string {
  return [check, error && kindOf(error), error?.code].filter((part) => part != null).join('/');
}

export function checkOf(rule: string | null): string | undefined {
  return rule?.split('/')[0];
}

/** Every rule that a violation can have, less the code. */
export const RULES: string[] = Object.keys(CHECKS).flatMap((check) => [
  check,
  ...ErrorKind.options.map((kind) => `${check}/${kind}`),
]);
