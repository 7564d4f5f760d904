import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { type Cluster, StartupError } from '../environment/cluster.ts';
import { removeLeftovers } from '../environment/leftovers.ts';
import { configure, createTopics, deleteUnderPrefix } from '../environment/provision.ts';
import { Recorder } from '../evidence/recorder.ts';
import { judgeRun, type RunEvidence, type RunInputs, writeRunInputs, writeRunOutcome } from '../evidence/run.ts';
import { beginEvidence, seal } from '../evidence/seal.ts';
import { environmentId } from '../formats/environment.ts';
import { messageOf } from '../formats/errors.ts';
import type { RunManifest } from '../formats/evidence.ts';
import { EVIDENCE_VERSION } from '../formats/versions.ts';
import { compile, type Program } from '../program/compile.ts';
import type { InstalledSubject } from '../subject/install.ts';
import { keepSubject } from '../subject/keep.ts';
import { harnessBuild } from '../system/build.ts';
import { withDeadline } from '../system/deadline.ts';
import { variablesFor } from './connections.ts';
import { type DebugOptions, MAX_TIMEOUT } from './debug-options.ts';
import { watchDisk } from './disk.ts';
import type { Lease } from './faults/lease.ts';
import { readFinalState } from './final-read.ts';
import { HealthMonitor } from './health-monitor.ts';
import { recordOperation } from './operations.ts';
import type { Starter } from './processes.ts';
import { RequestWatch } from './requests.ts';
import { StepContext } from './steps/context.ts';
import { runSteps } from './steps/index.ts';
import { HEAP_CAPS, UsageSampler } from './usage-sampler.ts';

/** The time allowed for reading the log after the deadline has passed, and for cleaning up after any run. */
const GRACE = 5000;
/** A failed run carries its own copy of a subject that can't be fetched again, if it is no larger than this. */
const PORTABLE_SUBJECT = 1024 * 1024;

export interface RunRequest extends Pick<RunManifest, 'id' | 'attempt' | 'plan' | 'witnesses'> {
  inputs: RunInputs;
  installed: InstalledSubject;
  /** The cluster, or why there is none. */
  cluster: Cluster | Error;
  lease: Lease;
  /** The directory in which the run's own is made. */
  parent: string;
  /** Its reason says what stopped the run. */
  interruption: AbortSignal;
  debug?: DebugOptions;
}

/** Runs one scenario and seals its evidence. It rejects only if the evidence can't be written. */
export async function runScenario(request: RunRequest): Promise<RunEvidence & { isClusterHealthy: boolean }> {
  const { id, attempt, plan, witnesses, inputs, installed, cluster, debug: { onEntry } = {} } = request;
  const started = new Date().toISOString();
  const partial = await beginEvidence(join(request.parent, id));
  const program = compile(inputs, `tl${randomBytes(5).toString('hex')}-`);
  await writeRunInputs(partial, inputs, program);

  const unwritable = new AbortController();
  const secrets = [...(cluster instanceof Error ? [] : cluster.secrets), ...passedSecrets(installed)];
  const recorder = new Recorder(partial, secrets, () => unwritable.abort(), onEntry && ((entry) => onEntry(entry, id)));
  const readLogs = cluster instanceof Error ? undefined : cluster.markLogs();
  let isClusterHealthy = false;
  if (cluster instanceof Error) recordNoCluster(recorder, program, cluster);
  else
    isClusterHealthy = await executeRun(
      { ...request, interruption: AbortSignal.any([request.interruption, unwritable.signal]) },
      program,
      cluster,
      recorder,
    );
  const { observations, states } = recorder.counts;
  recorder.history({ source: 'harness', kind: 'ended', observations, states, requests: recorder.requestCount });
  recorder.close();

  const verdict = await judgeRun(partial, inputs, witnesses);
  if (verdict.status !== 'passed') {
    for (const [name, log] of Object.entries((await readLogs?.()) ?? {})) recorder.file(`brokers/${name}`, log);
    await keepSubject(installed, partial, PORTABLE_SUBJECT);
  }
  const manifest: RunManifest = {
    schema: EVIDENCE_VERSION,
    kind: 'run',
    id,
    scenario: inputs.scenario.id,
    environment: environmentId(inputs.environment),
    cluster: cluster instanceof Error ? null : cluster.setup,
    attempt,
    plan,
    witnesses,
    supports_compatibility_claim: inputs.environment.driver !== 'model',
    harness: harnessBuild(),
    protocol: inputs.subject.protocol,
    started,
    duration: recorder.now(),
  };
  const evidence = { ...inputs, manifest, verdict };
  await writeRunOutcome(partial, evidence);
  await seal(partial);
  return { ...evidence, isClusterHealthy };
}

function passedSecrets({ subject, launch }: InstalledSubject): string[] {
  return subject.pass_env
    .filter((name) => /secret|token|pass|key|credential/i.test(name))
    .flatMap((name) => launch.env[name] ?? []);
}

function recordNoCluster(recorder: Recorder, { prefix }: Program, error: Error): void {
  recorder.history({ source: 'harness', kind: 'started', prefix });
  for (const operation of error instanceof StartupError ? error.operations : []) recordOperation(recorder, operation);
  recorder.history({ source: 'harness', kind: 'trouble', message: error.message });
}

/** Writes all of the history but its last line. Returns whether the cluster is fit for another run. */
async function executeRun(
  request: RunRequest,
  program: Program,
  cluster: Cluster,
  recorder: Recorder,
): Promise<boolean> {
  const { prefix } = program;
  const { inputs, lease, interruption, debug } = request;
  const isUnbounded = debug?.awaitDebugger !== undefined;
  const disk = watchDisk(cluster);
  const cutShort = AbortSignal.any([interruption, disk.full]);
  const deadline = withDeadline(cutShort, isUnbounded ? MAX_TIMEOUT : inputs.scenario.deadline);
  const context = new StepContext(
    { program, protocol: inputs.subject.protocol, cluster, recorder, deadline, isUnbounded },
    starterOf(request, cluster, recorder),
    lease,
  );
  recorder.history({ source: 'harness', kind: 'started', prefix });
  for (const operation of cluster.startup) recordOperation(recorder, operation);

  const requests = cluster.requests && new RequestWatch(context, cluster.requests);
  await runAdapter(context, request).catch(context.fail);
  await context.session.end();
  // An actor may still write to the history after the run has halted.
  await Promise.allSettled([...context.progress.actors.values()].flat());
  const isCleared = await context.faults.clear(cutShort);

  const signal = deadline.aborted ? withDeadline(cutShort, GRACE) : deadline;
  const succeeds = (name: string, work: () => Promise<void>): Promise<boolean> =>
    context.operate(name, null, work, signal).then(
      () => true,
      () => false,
    );
  await succeeds('broker_observe', () => readFinalState(context, signal));
  const isRunning = await succeeds('health', () => cluster.probe(signal));
  const isHealthy = isRunning && (!requests || (await succeeds('requests_observe', () => requests.awaitEnd(signal))));
  requests?.record();
  disk.stop();
  if (deadline.aborted) {
    const message = cutShort.aborted
      ? messageOf(cutShort.reason)
      : `passed its deadline of ${inputs.scenario.deadline} ms`;
    recorder.history({ source: 'harness', kind: 'trouble', message });
  }
  // What this leaves behind is under a prefix that no other run has, so a failure here spoils nothing.
  const cleanupSignal = AbortSignal.timeout(GRACE);
  await context.writer
    .abortOpen(cleanupSignal)
    .then(() => (debug?.keepCluster ? undefined : deleteUnderPrefix(cluster.kafka, prefix, cleanupSignal)))
    .then(() =>
      debug?.keepCluster ? undefined : removeLeftovers(cluster.kafka, inputs.scenario, prefix, cleanupSignal),
    )
    .catch(() => {});
  return (isHealthy && isCleared && !disk.full.aborted) || interruption.aborted;
}

/** Creates the topics that must exist at the start, and gives groups their settings. */
async function provision({ program, cluster: { kafka }, signal }: StepContext): Promise<void> {
  const topics = [...program.topics].flatMap(([topic, declared]) => (declared.absent ? [] : { topic, ...declared }));
  await createTopics(kafka, topics, signal);
  for (const [name, { settings }] of Object.entries(program.scenario.groups ?? {}))
    await configure(kafka, { group: program.prefix + name }, settings, signal);
}

function starterOf(
  { id, installed, inputs, lease, debug = {} }: RunRequest,
  cluster: Cluster,
  recorder: Recorder,
): Starter {
  const { subject, launch } = installed;
  const { onLog, keepsWholeLog } = debug;
  return {
    subject,
    launch: inputs.scenario.soak ? { ...launch, env: { ...HEAP_CAPS, ...launch.env } } : launch,
    variables: variablesFor(inputs.scenario, cluster, lease.principal),
    logging: { keepsWholeLog, onLog: onLog && ((line) => onLog(recorder.redact(line), id)) },
  };
}

async function runAdapter(context: StepContext, { interruption, debug }: RunRequest): Promise<void> {
  const { session, faults, processes, recorder, signal } = context;
  await context.operate('provision', null, () => provision(context));
  await faults.relays.start();

  const { pid, hello, style } = await processes.start(undefined, (id) => debug?.awaitDebugger?.(id, signal));
  recorder.file('adapter.json', `${JSON.stringify({ schema: 1, ...hello, style }, null, 2)}\n`);

  const monitor = new HealthMonitor(recorder, session, (timeout) => faults.probe(timeout), interruption);
  const sampler = context.program.scenario.soak && new UsageSampler(recorder, pid);
  await runSteps(context, () => sampler?.sample())
    .then(() => processes.recordConnections())
    .catch(context.fail);
  sampler?.stop();
  await monitor.stop();
  signal.throwIfAborted();
  await processes.finish();
}
