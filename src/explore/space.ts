// All the cases that a subject can run in an environment.
import { needsOf, whyNotHosted, whyUnsupported } from '../catalog/needs.ts';
import { type Capability, hasCapability } from '../formats/capabilities.ts';
import type { Environment } from '../formats/environment.ts';
import { type Exploration, WORKLOADS, type WorkloadName } from '../formats/exploration.ts';
import type { TargetApi } from '../formats/faults/codes.ts';
import { BROKERS } from '../formats/faults/failover.ts';
import type { Subject } from '../formats/subject.ts';
import { checkProgram } from '../program/check.ts';
import { hash } from '../program/style.ts';
import { SeededRandom } from '../soak/random.ts';
import { type Case, idOf, movesRole } from './case.ts';
import { faultsFor, LENGTHS, lengthsOf } from './faults.ts';
import { adminWorkload } from './workloads/admin.ts';
import { drawArrangement } from './workloads/arrangements.ts';
import { consumerWorkloads } from './workloads/consumers.ts';
import { drawGroup } from './workloads/groups.ts';
import { producerWorkloads } from './workloads/producers.ts';
import { shareWorkload } from './workloads/share.ts';
import { transactionWorkloads } from './workloads/transactions.ts';
import type { Workload } from './workloads/workload.ts';
import { scriptOf, type WrittenCase, writeCase } from './write.ts';

/** How many shapes a seed draws, of groups and of transactions each. */
const SHAPES = 500;
const DRAWN = { groups: drawGroup, arrangements: drawArrangement };

/** The requests that a workload made in each of its phases. */
export type Requests = Map<string, Set<TargetApi>>;

export class Space {
  readonly workloads: Workload[];
  /** Why each of the workloads that were asked for is left out, if it is. */
  readonly leftOut = new Map<WorkloadName, string>();
  private readonly subject: Pick<Subject, 'protocol' | 'capabilities' | 'styles'>;
  private readonly environment: Environment;
  private readonly seed: number;
  private readonly styles: number;
  private readonly shapes: Workload[];
  private readonly settings = new Map<Workload, string[]>();

  constructor(
    { seed, workloads = [...WORKLOADS] }: Pick<Exploration, 'seed' | 'workloads'>,
    subject: Space['subject'],
    environment: Environment,
  ) {
    this.subject = subject;
    this.environment = environment;
    this.seed = seed;
    this.styles = Math.max(1, ...Object.values(subject.styles ?? {}).map(({ length }) => length));
    const can = (capability: Capability): boolean => hasCapability(subject, capability);
    const written = [
      ...producerWorkloads(can),
      ...transactionWorkloads(can),
      ...consumerWorkloads(can),
      shareWorkload(can),
      adminWorkload(can),
    ];
    this.workloads = written
      .filter(({ name }) => workloads.includes(name))
      .filter((workload) => this.admits({ workload, style: 1, learns: true }));
    this.shapes = Object.entries(DRAWN).flatMap(([name, draw]) => {
      const random = new SeededRandom(seed);
      return workloads.includes(name as WorkloadName) ? Array.from({ length: SHAPES }, () => draw(random)) : [];
    });
  }

  /** Whether there is anything to explore. */
  get isEmpty(): boolean {
    return this.workloads.length === 0 && !this.shapes.some((workload) => this.admits({ workload, style: 1 }));
  }

  /** A case as a scenario, or why this subject can't run it here. */
  write(explored: Case): WrittenCase | string {
    const written = writeCase(explored);
    if (!written) return 'has parts that do not go together';
    const needs = needsOf(written.scenario);
    return (
      whyUnsupported(needs, this.subject) ??
      whyNotHosted(needs, this.environmentOf(movesRole(explored))) ??
      checkProgram(written.scenario)[0]?.message ??
      written
    );
  }

  /** A role can move only among three brokers. */
  environmentOf(isForMoves: boolean): Environment {
    return isForMoves ? { ...this.environment, brokers: BROKERS } : this.environment;
  }

  /** The cases that need no fault: styles, settings at their edges, changes of topics, and shapes. */
  *withoutFaults(): Generator<Case> {
    for (const workload of this.workloads) {
      for (let style = 1; style <= this.styles; style++) yield { workload, style };
      for (const setting of this.settingsOf(workload)) yield this.styled({ workload, setting });
      for (const { name: phase, meanwhile = {} } of scriptOf({ workload }).phases)
        for (const [name, { standsAlone }] of Object.entries(meanwhile))
          if (standsAlone) yield this.styled({ workload, phase, meanwhile: name });
    }
    for (const workload of this.shapes) yield this.styled({ workload });
  }

  /** Every fault at every request that a workload was seen to make, for every length, with every `meanwhile`. */
  *withFaults(workload: Workload, requests: Requests): Generator<Case> {
    const periodic = requests.get('running') ?? new Set();
    for (const length of Object.keys(LENGTHS) as (keyof typeof LENGTHS)[]) {
      const { phases } = scriptOf({ workload, aim: { length } });
      for (const [index, { name: phase, meanwhile = {} }] of phases.entries())
        for (const api of requests.get(phase) ?? []) {
          // A request that comes all the time is in a short phase only by chance. The first of its kind is special, though.
          if (periodic.has(api) && phase !== 'running' && index > 0) continue;
          const others = api === 'ApiVersions' ? [] : Object.keys(meanwhile);
          for (const fault of faultsFor(api).filter((each) => lengthsOf(each).includes(length)))
            for (const other of [undefined, ...others])
              yield this.styled({ workload, phase, aim: { api, fault, length }, meanwhile: other });
        }
    }
  }

  /** The cases that go further from one that showed new behaviour: a second fault in its recovery, or a setting. */
  *beyond(explored: Case, recovery: TargetApi[]): Generator<Case> {
    if (!explored.aim || explored.second || explored.setting || movesRole(explored)) return;
    for (const api of recovery)
      for (const fault of faultsFor(api)) if (!fault.moves) yield { ...explored, second: { api, fault } };
    for (const setting of this.settingsOf(explored.workload)) yield { ...explored, setting };
  }

  /** A number that follows from a text and the seed alone. */
  draw(text: string): number {
    return new SeededRandom(hash(`${this.seed} ${text}`)).between(0, 2 ** 30);
  }

  private settingsOf(workload: Workload): string[] {
    const names =
      this.settings.get(workload) ??
      Object.keys(workload.settings ?? {}).filter(
        (setting) => typeof this.write({ workload, setting, style: 1 }) !== 'string',
      );
    this.settings.set(workload, names);
    return names;
  }

  /** The style follows from the rest of the case and not from the seed, so that a case is the same in every exploration. */
  private styled(explored: Omit<Case, 'style'>): Case {
    return { ...explored, style: 1 + (hash(idOf({ ...explored, style: 1 })) % this.styles) };
  }

  private admits(explored: Case): boolean {
    const written = this.write(explored);
    if (typeof written === 'string') this.leftOut.set(explored.workload.name, written);
    return typeof written !== 'string';
  }
}
