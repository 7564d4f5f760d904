import type { Rule } from '../../../formats/faults/adversary.ts';
import type { Topics } from './rewrites.ts';

export interface Armed extends Rule {
  name: string;
  released: Promise<void>;
  isReleased: boolean;
  /** For `prolong`: the error that the broker has given, by API. */
  prolonged: Map<string, number>;
}

/** What the adversary is to do on one route, and what it remembers across that route's connections. */
export class Script {
  readonly route: string;
  /** The broker's latest reply for each API, for a fault to deliver again. */
  readonly replies = new Map<string, Buffer>();
  /** Each topic as it was first described, for a fault to describe it so again. */
  readonly topics: Topics = new Map();
  private readonly counts = new Map<Armed, number>();

  constructor(route: string) {
    this.route = route;
  }

  /** Arms a fault, and returns the function that releases it. */
  arm(name: string, rule: Rule): () => void {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const armed = { ...rule, name, released, isReleased: false, prolonged: new Map() };
    this.counts.set(armed, 0);
    return () => {
      this.counts.delete(armed);
      armed.isReleased = true;
      release();
    };
  }

  /** Gives the fault that is aimed at an API. No two faults are aimed at one API at a time. */
  findAimedAt(api: string | undefined): Armed | undefined {
    return [...this.counts.keys()].find((armed) => armed.api.some((each) => each === api));
  }

  /** Counts a request for a fault that is aimed at it, and returns whether the fault is to hit it. */
  count(armed: Armed): boolean {
    const ordinal = (this.counts.get(armed) ?? 0) + 1;
    this.counts.set(armed, ordinal);
    return ordinal >= armed.nth && (armed.times === 'all' || ordinal < armed.nth + armed.times);
  }
}
