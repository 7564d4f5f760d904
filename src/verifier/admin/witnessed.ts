import { type AdminName, covers, isChange, isValidation, resourcesOf } from '../../formats/admin-effects.ts';
import type { Resource } from '../../formats/protocol/admin.ts';
import type { Step } from '../../formats/scenario.ts';
import type { Citation } from '../../formats/verdict.ts';
import { brokerShows, clientSaid, nameCall } from '../citations.ts';
import type { ContractId } from '../contracts.ts';
import type { Run } from '../run/run.ts';
import type { Call, State } from '../run/types.ts';

/** The history lines within which a step, and the witness's reads around it, took place. */
interface Stretch {
  step: string | null;
  from: number;
  to: number;
}

/** One admin call, with what the scenario expects of it, what the witness read around it and what ran beside it. */
export class Witnessed {
  readonly run: Run;
  readonly call: Call<AdminName>;
  readonly contractOf: (resource: Resource) => ContractId;
  readonly resources: Resource[];
  readonly expected: Step<'admin.delete_topics'>['expect'];
  readonly before: State[];
  readonly after: State[];
  private readonly beside: Call[];
  private readonly isEnvironmentActing: boolean;

  constructor(run: Run, call: Call<AdminName>, contractOf: Witnessed['contractOf']) {
    this.run = run;
    this.call = call;
    this.contractOf = contractOf;
    this.resources = resourcesOf(call.command);
    this.expected = run.expectationOf(call);
    const states = run.states.get(call.command.id) ?? [];
    this.before = states.filter(({ phase }) => phase === 'before');
    this.after = states.filter(({ phase }) => phase === 'after');

    const own = stretchOf(run, call);
    this.beside = [...run.calls.values()].filter((each) => each !== call && overlap(run, own, stretchOf(run, each)));
    this.isEnvironmentActing = run
      .entriesOf('control')
      .filter(({ step }) => run.steps.get(step)?.action.startsWith('broker.'))
      .some(({ step, begun, seq }) => overlap(run, own, { step, from: begun, to: seq }));
  }

  isSingledOut(resource: Resource): boolean {
    return this.expected.only?.some((each) => covers(each, resource)) ?? true;
  }

  mustFail(resource: Resource): boolean {
    return this.expected.fails !== undefined && this.isSingledOut(resource);
  }

  /** The admin changes beside this call that may have touched the resource. */
  rivalsFor(resource: Resource): Call<AdminName>[] {
    return this.beside.filter(
      (each): each is Call<AdminName> =>
        isChange(each.command) &&
        !isValidation(each.command) &&
        resourcesOf(each.command).some((changed) => covers(changed, resource)),
    );
  }

  /** Whether anything but an admin call may have changed the resource meanwhile. */
  isDisturbed({ group }: Resource): boolean {
    const commitsUnasked = this.run
      .handlesOf('consumer.open')
      .some(
        ({ open, closedAt }) =>
          open.command.group === group && open.command.auto_commit !== null && closedAt > this.call.seq,
      );
    const isOtherCall = ({ command }: Call): boolean => !command.command.startsWith('admin.');
    return this.isEnvironmentActing || commitsUnasked || (group !== undefined && this.beside.some(isOtherCall));
  }

  isContested(resource: Resource): boolean {
    return this.isDisturbed(resource) || this.rivalsFor(resource).length > 0;
  }

  said(resource: Resource, text: string): Citation {
    const { call } = this;
    return clientSaid(`${nameCall(call)} ${nameResource(resource)}`.trim(), text, call.answer ?? call);
  }
}

export function shows(state: State, text: string): Citation {
  const subject = nameResource(resourceOf(state)) || 'the cluster';
  return brokerShows(subject, state.phase === 'before' ? `before the call, ${text}` : text, state);
}

export function resourceOf({ fact }: State): Resource {
  const { group, topic, partition } = fact as Resource;
  return { group, topic, partition };
}

export function nameResource({ group, topic = '', partition }: Resource): string {
  const place = partition === undefined ? topic : `${topic}[${partition}]`;
  return group === undefined ? place : `group ${group} ${place}`.trim();
}

function stretchOf(run: Run, { step, seq, answer, command }: Call): Stretch {
  const read = run.states.get(command.id)?.findLast(({ phase }) => phase === 'after');
  return { step, from: seq, to: read?.history ?? answer?.seq ?? Infinity };
}

/** A read before a call leaves no line of its own start, so between lanes an actor's step lasts as long as its group. */
function overlap(run: Run, a: Stretch, b: Stretch): boolean {
  const laneOf = ({ step }: Stretch): string => step?.replace(/\.?\d+$/, '') ?? '';
  const widen = (stretch: Stretch): Stretch => {
    const start = run.controlsOf('actors.start').find(({ step }) => stretch.step?.startsWith(`${step}.`));
    if (!start || laneOf(a) === laneOf(b)) return stretch;
    const join = run.entriesOf('joined').find(({ name }) => name === start.args.as);
    return { ...stretch, from: start.begun, to: join?.seq ?? Infinity };
  };
  const [first, second] = [widen(a), widen(b)];
  return first.from < second.to && second.from < first.to;
}
