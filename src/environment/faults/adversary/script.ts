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

  /** Counts a request, and gives the fault that is to hit it. No two faults are aimed at one API at a time. */
  match(api: string | undefined): Armed | undefined {
    for (const [armed, before] of this.counts) {
      if (!armed.api.some((each) => each === api)) continue;
      this.counts.set(armed, before + 1);
      const ordinal = before + 1 - armed.nth;
      return ordinal >= 0 && (armed.times === 'all' || ordinal < armed.times) ? armed : undefined;
    }
    return undefined;
  }
}
