import type { Fact } from '../../formats/admin/facts.ts';
import type { Resource } from '../../formats/admin/resources.ts';

// A sentinel is a topic that the harness creates right after an admin call. Every broker applies changes to the metadata
// in the same order, so a broker that shows the sentinel also shows all that the call did. That is how the witness can
// prove that a call changed nothing, without waiting for a fixed time.

/** Released evidence names its sentinels this way, so the text must not change. */
const SENTINEL_NAME = 'testlab-fence-';

/** The name of the sentinel that follows a command. */
export function sentinelFor(prefix: string, commandId: string): string {
  return prefix + SENTINEL_NAME + commandId;
}

export function isSentinel(about: Resource | Fact): boolean {
  return 'topic' in about && about.topic?.includes(SENTINEL_NAME) === true;
}
