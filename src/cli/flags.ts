import { InvalidArgumentError, Option } from 'commander';
import { DRIVERS, REPORT_FORMATS, SECURITY_MODES, WITNESSES } from '../formats/choices.ts';
import { unknownName } from '../formats/issues.ts';

function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^(0|[1-9]\d{0,9})$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Expected a whole number from ${least}.`);
    return Number(text);
  };
}

const count = wholeNumber(1);
const append = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** An option with a list of values, where a typo gets the nearest. */
function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((value) => {
    if (values.includes(value)) return value;
    throw new InvalidArgumentError(`It is an ${unknownName('value', value, values)}`);
  });
}

/** Every flag, by the name under which commands list it. */
export const FLAGS = {
  subject: () =>
    new Option('--subject <name[@version]|file>', 'the client to test (default: ./testlab.yaml, else kafkajs)'),
  manifest: () => new Option('--subject <file>', 'the manifest to write to (default: ./testlab.yaml)'),
  candidate: () => new Option('--candidate <path>', 'a checkout or a package file, in place of the registry version'),
  checkout: () =>
    new Option('--candidate <path>', 'the candidate to name in a new manifest (default: the one that was tested)'),
  version: () => new Option('--version <version>', "the client's version in its registry, in place of a candidate"),
  qualification: () =>
    new Option('--qualification <name|file>', 'pr, release, explore, self-test, or a manifest').makeOptionMandatory(),
  environments: () => new Option('--qualification <name|file>', "prepare all of a qualification's environments"),
  cell: () => new Option('--cell <id>', 'run this cell alone, as a shard'),
  shard: () =>
    new Option('--shard <dir>', 'a shard, or a directory of shards; repeat it for each')
      .argParser(append)
      .makeOptionMandatory(),
  pack: () => new Option('--pack <name|file>', 'run a pack').argParser(append),
  scenario: () => new Option('--scenario <id|glob|file>', 'run these scenarios').argParser(append),
  repeat: () => new Option('--repeat <n>', 'run each scenario this many times').argParser(count),
  failed: () => new Option('--failed', 'run only what did not pass in the newest evidence'),
  failedIn: () => new Option('--failed-in <dir>', 'run only what did not pass in this evidence'),

  driver: () => choice('--driver <driver>', 'what starts Kafka; native by default', DRIVERS),
  kafka: () => new Option('--kafka <version>', 'a pinned version, such as 4.3'),
  brokers: () => new Option('--brokers <n>', '1 or 3 (default: what each scenario needs)').argParser(count),
  security: () => choice('--security <mode>', 'by default, what each scenario needs', SECURITY_MODES),
  witness: () => choice('--witness <name>', 'a second witness', WITNESSES),
  bootstrap: () =>
    new Option('--bootstrap <host:port>', 'where an external cluster is').argParser((text) => text.split(',')),
  jobs: () => new Option('--jobs <n>', 'runs side by side (default: by CPU and memory)').argParser(count),
  bail: () => new Option('--bail', 'stop at the first failure that closes the gate'),
  isolate: () => new Option('--isolate', 'give every run a fresh cluster'),

  stream: () => new Option('--stream', "print commands, events and the adapter's log as they happen"),
  debugLog: () => new Option('--debug-log', "turn on the client's own log, and keep all of it in the evidence"),
  debugger: () => new Option('--debugger', 'wait for a debugger to attach to the adapter, and turn deadlines off'),
  keep: () => new Option('--keep', "leave the cluster and the runs' topics up, until Ctrl-C"),

  seed: () =>
    new Option('--seed <n>', 'what the workload and its faults follow from (default: any)').argParser(wholeNumber(0)),
  operations: () => new Option('--operations <n>', 'how many records to send (default: 20000)').argParser(count),
  duration: () => new Option('--duration <time>', 'how long to go on for, such as 10m'),
  shrink: () => new Option('--shrink <time>', 'how long to spend on shrinking a failure; 0 for none (default: 2m)'),
  budget: () => new Option('--budget <time>', 'how long to explore for (default: 10m)'),
  workload: () => new Option('--workload <name...>', 'explore only these (default: all that the subject supports)'),
  part: () => new Option('--part <i/n>', 'explore only this part of the cases, such as 2/4'),
  state: () => new Option('--state <file>', 'keep what has been tried in this file, and go on from it'),
  good: () => new Option('--good <version|commit>', 'one that passes').makeOptionMandatory(),
  bad: () => new Option('--bad <version|commit>', 'one that fails, older or newer').makeOptionMandatory(),
  repository: () => new Option('--candidate <path>', 'the git checkout whose commits --good and --bad name'),
  passes: () =>
    new Option('--repeat <n>', 'how often a good one must pass (default: by how often the bad one fails)').argParser(
      count,
    ),
  scenarioFile: () => new Option('--out <file>', 'where to write the scenario (default: shrunk.yaml)'),

  format: () => choice('--format <format>', "by default what --out's extension says, else markdown", REPORT_FORMATS),
  out: () => new Option('--out <file>', 'where to write it (default: stdout)'),
  reason: () => new Option('--reason <text>', 'why they fail (default: what the evidence shows)'),
  action: () => new Option('--action <owner/repo@ref>', "where Testlab's action is published, for the workflows"),
  adapter: () => new Option('--adapter', 'also write the start of an adapter, for an npm, a Python or a Go package'),
  unusedFor: () =>
    new Option(
      '--unused-for <days>',
      'prune what no command has used for this long; 0 for all (default: 30)',
    ).argParser(wholeNumber(0)),
  evidence: () => new Option('--evidence <dir>', 'where to put the evidence (default: testlab-evidence)'),
  all: () => new Option('--all', "leave none of a run's lines out"),
  json: () => new Option('--json', 'print one JSON value on stdout'),
};
export type FlagName = keyof typeof FLAGS;
