import { offeredBy } from '../formats/capabilities.ts';
import { RelayName } from '../formats/faults/relay.ts';
import type { Entry } from '../formats/history.ts';
import { PANIC } from '../formats/panics.ts';
import { atLine, type Citation, citeCall, nameCall } from './citations.ts';
import type { Judge } from './judge.ts';
import type { Check } from './rules.ts';
import { type Run, succeeded } from './run/run.ts';

export const FATAL_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'];

/** Checks that the evidence is sound enough to judge the client by (HARNESS-001, CAP-001 and PROTO-001). */
export function judgeValidity(run: Run, judge: Judge): void {
  const breaches = run.entriesOf('breach').map((entry) => atLine('the adapter', entry.message, entry));
  const troubles = run.entriesOf('trouble').map((entry) => atLine('the run', entry.message, entry));
  const failures = run
    .entriesOf('operation')
    .filter(({ operation }) => operation.outcome === 'failed' && !RelayName.safeParse(operation.name).success)
    .map((entry) => atLine(entry.operation.id, entry.operation.detail ?? 'failed', entry));
  for (const citation of [...breaches, ...run.unmatchedEvents])
    judge.violate('PROTO-001', 'bad-event', null, [citation]);
  for (const citation of [...troubles, ...failures, ...run.damage, ...findRepeats(run), ...checkEnds(run)])
    judge.violate('HARNESS-001', 'spoilt', null, [citation]);
  judgeHandshake(run, judge);
  // If the run is invalid already, the adapter's exit is not reported too, unless the adapter never answered `hello`.
  const wasSilent =
    run.callsOf('hello').some(({ answer }) => !answer) && breaches.length + run.unmatchedEvents.length === 0;
  if (!judge.isInvalid || wasSilent)
    for (const citation of checkExit(run)) judge.violate('HARNESS-001', 'adapter-exit', null, [citation]);
  for (const citation of judge.isInvalid ? [] : checkFurtherExits(run))
    judge.violate('HARNESS-001', 'adapter-exit', null, [citation]);
  judge.exercise('HARNESS-001');
}

/** Finds repeats of the history entries that may occur only once in a run, a step or an outage. */
function findRepeats(run: Run): Citation[] {
  const seen = new Set<string>();
  const kinds = ['started', 'exit', 'control', 'skipped', 'outage'] as const;
  return kinds
    .flatMap((kind): readonly Entry<(typeof kinds)[number]>[] => run.entriesOf(kind))
    .flatMap((entry) => {
      const what =
        entry.kind === 'outage'
          ? `the phase \`${entry.phase}\` of fault "${entry.fault}"`
          : 'step' in entry
            ? `the end of step ${entry.step}`
            : `its \`${entry.kind}\` line`;
      if (seen.has(what)) return [atLine('the history', `has ${what} twice`, entry)];
      seen.add(what);
      return [];
    });
}

function checkEnds(run: Run): Citation[] {
  const { history, observations, states, requests } = run.counts;
  const [started] = run.entriesOf('started');
  const [ended] = run.entriesOf('ended');
  const last = { seq: Math.max(0, history - 1) };
  if (started?.seq !== 0 || ended?.seq !== last.seq)
    return [atLine('the history', 'lacks its first or its last line', last)];
  if (ended.observations === observations && ended.states === states && (ended.requests ?? 0) === requests) return [];
  return [atLine('the observations', 'are not as many as the history says', ended)];
}

function judgeHandshake(run: Run, judge: Judge): void {
  const [hello] = run.callsOf('hello');
  if (hello && succeeded(hello)) {
    const { protocol, client } = hello.answer.result;
    const capabilities = offeredBy(run.subject, hello.answer.result.capabilities);
    const cite = (text: string) => (): Citation[] => [atLine('the adapter', text, hello.answer)];
    judge.check(
      'PROTO-001',
      'wrong-version',
      protocol === run.subject.protocol,
      null,
      cite(`speaks protocol ${protocol}, and its manifest declares ${run.subject.protocol}`),
    );
    const { capabilities: declared, package: installed } = run.subject;
    const missing = declared.filter((name) => !capabilities.includes(name));
    const extra = capabilities.filter((name) => !declared.includes(name));
    judge.check(
      'CAP-001',
      'capabilities',
      missing.length === 0,
      null,
      cite(`does not offer ${missing.join(', ')}, which its manifest declares`),
    );
    judge.check(
      'CAP-001',
      'capabilities',
      extra.length === 0,
      null,
      cite(`offers ${extra.join(', ')}, which its manifest does not declare`),
    );
    const isInstalled = !client || !installed || client.version === installed.version;
    judge.check(
      'CAP-001',
      'wrong-version',
      isInstalled,
      null,
      cite(`loaded version ${client?.version} of its client, not ${installed?.version}`),
    );
  }
  for (const event of run.adapterEvents) {
    if (event.event !== 'refused') continue;
    const call = run.calls.get(event.id);
    judge.violate('CAP-001', 'capabilities', call?.step ?? null, [
      atLine('the adapter', `refused ${call ? nameCall(call) : event.id}: ${event.reason}`, event),
    ]);
  }
}

function checkExit(run: Run): Citation[] {
  const [hello] = run.callsOf('hello');
  const [exit] = run.entriesOf('exit');
  if (!hello || !exit)
    return [atLine('the history', "lacks the adapter's start or end", { seq: run.counts.history - 1 })];
  const cite = (text: string): Citation[] => [
    atLine('the adapter', text + (exit.stderr && `. Its last words: ${exit.stderr}`), exit),
  ];
  if (!hello.answer && exit.killed)
    return cite(
      'did not answer `hello`. It must read commands from stdin, and flush one line of JSON to stdout for each',
    );
  if (hello.answer?.error) return [citeCall(hello)];
  if (!hello.answer) return cite(`ended (${describeExit(exit)}) before it answered \`hello\``);
  if (crashOf(run) || lateCrashOf(run)) return [];
  if (run.adapterEvents.some(({ event }) => event === 'crashed')) return cite('crashed with no client open');
  if (exit.killed) return run.finished && !run.finish?.overdue ? cite('did not exit after `finish`') : [];
  if (!run.finished) return cite(`ended (${describeExit(exit)}) before it was told to finish`);
  if (exit.code !== 0) return cite(`ended badly (${describeExit(exit)}) after \`finish\``);
  return exit.orphans ? cite('left processes behind, which were killed. It must end its children before it exits') : [];
}

/** A further process must be ended by the harness, or end well after its own `finish`. */
function checkFurtherExits(run: Run): Citation[] {
  if (crashOf(run) || lateCrashOf(run)) return [];
  return run.entriesOf('process').flatMap((entry) => {
    const { name, exit } = entry;
    const hasFinished = run.callsOf('finish').some(({ process }) => process === name);
    if (!exit || exit.killed || (hasFinished && exit.code === 0)) return [];
    return [atLine(`the process "${name}"`, `ended badly (${describeExit(exit)}): ${exit.stderr}`, entry)];
  });
}

function describeExit({ code, signal }: Pick<Entry<'exit'>, 'code' | 'signal'>): string {
  return signal ?? `status ${code}`;
}

/** Returns the crash, if any, for which the client is blamed. That is one that happened while a handle was open. */
export function crashOf(run: Run): { check: Check; citation: Citation } | undefined {
  for (const event of run.adapterEvents) {
    if (event.event !== 'crashed' || !run.hadOpenHandle(event.seq)) continue;
    const citation = atLine('the client', `threw outside any call: ${event.message}`, event);
    return { check: 'threw', citation: { ...citation, crash: event.message } };
  }
  const further = run.entriesOf('process').flatMap(({ exit, seq }) => (exit ? [{ ...exit, seq }] : []));
  const exit = [...further, ...run.entriesOf('exit')].find(({ killed, seq, signal, code, stderr }) => {
    const isCrash = FATAL_SIGNALS.includes(signal ?? '') || (code !== null && code !== 0 && PANIC.test(stderr));
    return isCrash && !killed && run.hadOpenHandle(seq);
  });
  if (!exit) return undefined;
  const citation = atLine('the client', `crashed its process (${describeExit(exit)}): ${exit.stderr}`, exit);
  return { check: 'crashed', citation: { ...citation, crash: exit.signal ?? exit.stderr } };
}

/** Cites an exception that came after the client had been used, and every handle had closed. */
export function lateCrashOf(run: Run): Citation | undefined {
  const event = run.adapterEvents.find((each) => each.event === 'crashed');
  const [first] = run.handles.values();
  if (event?.event !== 'crashed' || !first || first.open.seq > event.seq || run.hadOpenHandle(event.seq))
    return undefined;
  return {
    ...atLine('the client', `threw after its last handle had closed: ${event.message}`, event),
    crash: event.message,
  };
}
