import type { FlagName } from './flags.ts';

export interface Definition {
  usage: string;
  alias?: string;
  description: string;
  flags: FlagName[];
  /** Arguments to `testlab`. */
  examples: string[];
  /** A command is loaded only when it is used, which keeps `--help` quick. */
  load(): Promise<(...args: never[]) => unknown>;
}

const SUBJECT: FlagName[] = ['subject', 'candidate', 'version'];
const ENVIRONMENT: FlagName[] = ['driver', 'kafka', 'brokers', 'security', 'bootstrap'];
const DEBUGGING: FlagName[] = ['stream', 'debugLog', 'debugger', 'keep'];
const OUTPUT: FlagName[] = ['evidence', 'json'];

export const COMMANDS: Definition[] = [
  {
    usage: 'run [scenario...]',
    description: 'Run scenarios, by ID, glob or file. With none, run the smoke pack.',
    flags: [
      ...SUBJECT,
      'pack',
      'repeat',
      'failed',
      'failedIn',
      ...ENVIRONMENT,
      'witness',
      'jobs',
      'isolate',
      'bail',
      ...DEBUGGING,
      ...OUTPUT,
    ],
    examples: ['run producer/round-trip --stream', 'run --pack core --subject java', 'run --failed'],
    load: async () => (await import('./commands/run.ts')).run,
  },
  {
    usage: 'show [run-dir|scenario]',
    description: 'Print a run as a timeline, or a scenario as its steps. With neither, show the newest evidence.',
    flags: ['all'],
    examples: ['show', 'show producer/round-trip', 'show evidence/cells/model/0001-producer-round-trip'],
    load: async () => (await import('./commands/show.ts')).show,
  },
  {
    usage: 'report [dir...]',
    description: 'Write a report of sealed evidence: of the newest, or of several side by side.',
    flags: ['format', 'out'],
    examples: ['report --out report.html', 'report before after --format markdown'],
    load: async () => (await import('./commands/report.ts')).report,
  },
  {
    usage: 'compare <before> <after>',
    description:
      'Say what newly fails, was fixed or is no longer supported. Each side is evidence, or a subject to run.',
    flags: ['pack', 'scenario', 'repeat', ...ENVIRONMENT, 'jobs', ...OUTPUT],
    examples: ['compare before after', 'compare kafkajs@1.16.0 kafkajs@2.2.4 --scenario consumer/headers'],
    load: async () => (await import('./commands/compare.ts')).compare,
  },
  {
    usage: 'accept [dir]',
    description: "Add the failures of the newest evidence, or of this, to the subject's known failures.",
    flags: ['manifest', 'checkout', 'reason', 'json'],
    examples: ['accept --reason "Null headers are not handled yet."'],
    load: async () => (await import('./commands/accept.ts')).accept,
  },
  {
    usage: 'explore',
    description: "Search for bugs that no scenario was written for, with a fault at each of the client's requests.",
    flags: [
      ...SUBJECT,
      'budget',
      'seed',
      'workload',
      'part',
      'state',
      'driver',
      'kafka',
      'security',
      'witness',
      'jobs',
      ...OUTPUT,
    ],
    examples: [
      'explore --subject kafkajs --budget 10m',
      'explore --workload classic cooperative --state explored.json',
    ],
    load: async () => (await import('./commands/explore.ts')).explore,
  },
  {
    usage: 'bisect <scenario...>',
    description: 'Find the version or the commit at which scenarios began to fail, or ceased to.',
    flags: ['subject', 'repository', 'good', 'bad', 'passes', ...ENVIRONMENT, 'jobs', ...OUTPUT],
    examples: [
      'bisect transaction/empty.commit --subject kafkajs --bad 1.16.0 --good 2.2.4',
      'bisect finding.yaml --candidate . --good v2.0.0 --bad HEAD',
    ],
    load: async () => (await import('./commands/bisect.ts')).bisect,
  },
  {
    usage: 'soak',
    description: 'Run a long workload under faults, generated from a seed. A failure is shrunk to a short scenario.',
    flags: [
      ...SUBJECT,
      'seed',
      'operations',
      'duration',
      'shrink',
      ...ENVIRONMENT,
      'witness',
      'stream',
      'debugLog',
      'keep',
      ...OUTPUT,
    ],
    examples: ['soak --subject kafkajs@1.16.0 --seed 1 --operations 2000', 'soak --subject java --duration 10m'],
    load: async () => (await import('./commands/soak.ts')).soak,
  },
  {
    usage: 'shrink [dir]',
    description: 'Cut a soak that failed earlier down to a short scenario.',
    flags: [...SUBJECT, 'shrink', 'scenarioFile', 'bootstrap', 'jobs', 'json'],
    examples: ['shrink --shrink 5m --out lost-send.yaml'],
    load: async () => (await import('./commands/soak.ts')).shrink,
  },
  {
    usage: 'plan',
    description: 'Show the cells of a qualification for a subject.',
    flags: ['qualification', ...SUBJECT, 'json'],
    examples: ['plan --qualification release --subject java'],
    load: async () => (await import('./commands/qualify.ts')).plan,
  },
  {
    usage: 'qualify',
    description: 'Run a qualification, or one of its cells.',
    flags: ['qualification', ...SUBJECT, 'cell', 'bootstrap', 'jobs', 'isolate', 'bail', ...OUTPUT],
    examples: ['qualify --qualification self-test', 'qualify --qualification self-test --cell one --evidence shards'],
    load: async () => (await import('./commands/qualify.ts')).qualify,
  },
  {
    usage: 'aggregate',
    alias: 'aggregate-qualification',
    description: "Join the shards of a qualification's cells into one verdict.",
    flags: ['qualification', 'shard', ...OUTPUT],
    examples: ['aggregate --qualification self-test --shard shards'],
    load: async () => (await import('./commands/qualify.ts')).aggregateShards,
  },
  {
    usage: 'verify <dir>',
    description: 'Check sealed evidence, and judge it again.',
    flags: ['json'],
    examples: ['verify testlab-evidence/20261225T120000Z-run-3f9a1c'],
    load: async () => (await import('./commands/verify.ts')).verify,
  },
  {
    usage: 'reproduce <dir>',
    description: 'Run a scenario again, from the inputs sealed with one of its runs.',
    flags: [...SUBJECT, 'bootstrap', ...DEBUGGING, ...OUTPUT],
    examples: ['reproduce evidence/cells/model/0001-producer-round-trip --stream'],
    load: async () => (await import('./commands/reproduce.ts')).reproduce,
  },
  {
    usage: 'list <what> [pattern...]',
    description: 'List scenarios, contracts, subjects, packs or qualifications: all, or those that match a glob.',
    flags: ['json'],
    examples: ["list scenarios 'group/*'", 'list contracts PROD', "list subjects 'kafka*'"],
    load: async () => (await import('./commands/catalog.ts')).list,
  },
  {
    usage: 'validate [file...]',
    description: 'Check manifests of any kind. With none, check ./testlab.yaml and all that is bundled.',
    flags: ['json'],
    examples: ['validate testlab.yaml'],
    load: async () => (await import('./commands/catalog.ts')).validate,
  },
  {
    usage: 'explain <contract>',
    description: 'Say what a contract demands.',
    flags: [],
    examples: ['explain PROD-003'],
    load: async () => (await import('./commands/catalog.ts')).explain,
  },
  {
    usage: 'check',
    description: 'Try an adapter with no Kafka, and say what to fix.',
    flags: [...SUBJECT, ...OUTPUT],
    examples: ['check --subject kafkajs'],
    load: async () => (await import('./commands/check.ts')).check,
  },
  {
    usage: 'init',
    description:
      'Write testlab.yaml and the GitHub workflows for the client in this directory. Nothing is overwritten.',
    flags: ['action', 'adapter', 'json'],
    examples: ['init', 'init --action acme/testlab@v1', 'init --adapter'],
    load: async () => (await import('./commands/init.ts')).init,
  },
  {
    usage: 'doctor',
    description: 'Say what this machine can run, and how to fix each gap.',
    flags: ['json'],
    examples: ['doctor'],
    load: async () => (await import('./commands/doctor.ts')).doctor,
  },
  {
    usage: 'prepare',
    description: 'Fill the cache, so that later runs need no network.',
    flags: [...SUBJECT, 'environments', 'driver', 'kafka', 'witness'],
    examples: ['prepare --subject java --kafka 3.9'],
    load: async () => (await import('./commands/prepare.ts')).prepareCache,
  },
  {
    usage: 'cache [list|prune]',
    description: 'List what the cache holds, or remove what has not been used for a while.',
    flags: ['unusedFor', 'json'],
    examples: ['cache list', 'cache prune --unused-for 7'],
    load: async () => (await import('./commands/cache.ts')).cache,
  },
];
