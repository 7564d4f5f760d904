// Whether a scenario is legal as a whole. What holds for every step is here, and the rules of each kind are under `steps/`.
import { ENDED_BY } from '../formats/faults/index.ts';
import { type Problem, unknownName } from '../formats/issues.ts';
import type { HandleKind } from '../formats/protocol/define.ts';
import { expandRecords } from '../formats/records.ts';
import { ACTIONS, isCommand, type PlacedStep, type Scenario, type Step } from '../formats/scenario.ts';
import { listTopics } from './names.ts';
import type { ProgramState } from './state.ts';
import { checkCluster } from './steps/cluster.ts';
import { rulesOf, walk } from './steps/index.ts';
import { checkProcessUse } from './steps/processes.ts';
import type { Reference, StepProblem } from './steps/rules.ts';

/** The step that gave each name to a send, a write or a call. */
type Operations = Map<string, Step>;

const KINDS: Record<Reference[2], { description: string; fits(action: string): boolean }> = {
  send: { description: 'a send', fits: (action) => action === 'producer.send' },
  write: { description: 'a write', fits: (action) => action === 'broker.write' },
  record: {
    description: 'a send or a write',
    fits: (action) => action === 'producer.send' || action === 'broker.write',
  },
  call: { description: 'a call', fits: isCommand },
};

/** Finds references to unknown names, and steps that can't be combined. It expands the records, so check their limits first. */
export function checkProgram(scenario: Scenario): Problem[] {
  const problems: Problem[] = [...checkCluster(scenario)];
  const report = ({ path, step }: PlacedStep, stepProblems: Iterable<StepProblem | false>): void => {
    for (const stepProblem of stepProblems)
      if (stepProblem) problems.push({ path: [...path, step.action, ...stepProblem[0]], message: stepProblem[1] });
  };
  const operations: Operations = new Map();
  // One actor may name what another does, so references are checked only once all the steps of the group are known.
  const unchecked: PlacedStep[] = [];
  const checkUnchecked = (): void => {
    for (const placed of unchecked.splice(0)) report(placed, checkReferences(placed.step, operations));
  };

  const end = walk(scenario, (placed, state) => {
    const { step } = placed;
    if (placed.actor === undefined) checkUnchecked();
    report(placed, checkTopics(step, scenario));
    report(placed, checkHandles(step, state));
    report(placed, checkProcessUse(placed, state));
    report(placed, declareOperations(step, operations));
    report(placed, checkRetries(step, scenario));
    report(placed, rulesOf(step.action).check?.(placed, state) ?? []);
    unchecked.push(placed);
  });
  checkUnchecked();
  for (const [name, { started, isRunning }] of end.actors)
    if (isRunning) report(started, [[['as'], `the actors "${name}" are never joined: add an \`actors.join\` step`]]);
  for (const [name, { begun, isActive }] of end.faults)
    if (isActive)
      report(begun, [[['as'], `the fault "${name}" never ends: add a \`${ENDED_BY[begun.step.action]}\` step`]]);
  for (const [name, { hold }] of end.handles)
    if (hold && end.processes.get(end.processOf(name) ?? '') !== 'dead')
      report(hold, [[['on'], `the handler of "${name}" is never let go: add a \`consumer.release\` step`]]);
  for (const [name, condition] of end.processes)
    if (condition === 'frozen')
      problems.push({ path: ['steps'], message: `the process "${name}" stays frozen: thaw it or kill it` });
  return problems;
}

/** Returns the steps that are legal, but that no real application would take at that point. */
export function findMisuse(scenario: Scenario): Step[] {
  const found: Step[] = [];
  walk(scenario, ({ step }, state) => {
    if (rulesOf(step.action).isMisuse?.(step, state)) found.push(step);
  });
  return found;
}

function* checkTopics(step: Step, { topics }: Scenario): Generator<StepProblem> {
  const hint = '(one that must not exist is declared with `absent: true`)';
  for (const { topic, path } of listTopics(step))
    if (!Object.hasOwn(topics, topic)) yield [path, `${unknownName('topic', topic, Object.keys(topics))} ${hint}`];
}

function checkHandles(step: Step, { handles }: ProgramState): (StepProblem | false)[] {
  const check = (field: string, name: string, kinds: readonly HandleKind[]): StepProblem | false => {
    const handle = handles.get(name);
    if (!handle) return [[field], unknownName('handle', name, [...handles.keys()])];
    const kind = (handle.opener && ACTIONS[handle.opener.action].opens) ?? 'client';
    return !kinds.includes(kind) && [[field], `"${name}" is a ${kind}, and this step needs a ${kinds.join(' or ')}`];
  };
  const { action, args } = step;
  return [
    ...('on' in args ? [args.on].flat() : []).map((name) => check('on', name, ACTIONS[action].on ?? [])),
    'client' in args && check('client', args.client, ['client']),
    ...(rulesOf(action).handles?.(step) ?? []).map(([field, name, kind]) => check(field, name, [kind])),
  ];
}

function* declareOperations(step: Step, operations: Operations): Generator<StepProblem> {
  let names = isCommand(step.action) && 'as' in step.args && step.args.as !== undefined ? [step.args.as] : [];
  if (step.action === 'producer.send' || step.action === 'broker.write') {
    const records = expandRecords(step.args).flat();
    if (records.some(({ topic }) => topic === '')) yield [['topic'], 'is missing'];
    names = records.map(({ operation }) => operation);
    if (names.length !== 1 || names[0] !== step.args.as) names.unshift(step.args.as);
  }
  for (const name of names) {
    if (operations.has(name)) yield [['as'], `the name "${name}" is taken by an earlier step`];
    operations.set(name, step);
  }
}

function* checkReferences(step: Step, operations: Operations): Generator<StepProblem> {
  for (const [field, names, kind] of rulesOf(step.action).references?.(step) ?? []) {
    for (const name of names) {
      const source = operations.get(name);
      if (!source) yield [[field], unknownName('operation', name, [...operations.keys()].slice(0, 1000))];
      else if (!KINDS[kind].fits(source.action)) yield [[field], `"${name}" is not ${KINDS[kind].description}`];
    }
  }
}

function* checkRetries({ action, args, expect }: Step, { schema }: Scenario): Generator<StepProblem> {
  const expectations = [expect, ...Object.values(expect.if_promised ?? {})];
  if (!expectations.some(({ may_fail_first }) => may_fail_first)) return;
  if ('wait' in args && !args.wait) yield [['wait'], 'a call with `may_fail_first` is always waited for'];
  if (schema === 1 && ACTIONS[action].opens)
    yield [[], '`may_fail_first` on an open is new in version 2 of the manifests: change `schema: 1` to `schema: 2`'];
}
