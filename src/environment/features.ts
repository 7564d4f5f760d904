// A cluster's feature levels, and what follows from them for a scenario.
import type { Feature } from '../formats/features.ts';
import type { KafkaClient } from '../kafka/client.ts';
import type { Responses } from '../kafka/codec/messages.ts';
import { APIS } from '../kafka/codec/tables.generated.ts';
import { checked, TransientError } from '../kafka/errors.ts';
import { retry } from '../kafka/retry.ts';
import { onEveryBroker } from './witness/wire-log.ts';

type Levels = Record<string, number>;

const UPGRADE = 1;
/** Other features can depend on this one's level, so it is raised first. */
const METADATA_VERSION = 'metadata.version';
/** Raising this one changes how the quorum's voters are kept, which no client can see. */
const KRAFT_VERSION = 'kraft.version';

/** Gives the level of each feature that is switched on, once all brokers agree. */
export function readFeatureLevels(kafka: KafkaClient, signal: AbortSignal): Promise<Levels> {
  return retry('read the feature levels', signal, async () => {
    const [first = {}, ...others] = await onEveryBroker(kafka, signal, async (node) =>
      levelsIn(await askVersions(kafka, signal, node)),
    );
    if (others.some((other) => JSON.stringify(other) !== JSON.stringify(first)))
      throw new TransientError('the brokers differ');
    return first;
  });
}

/** Rejects unless the cluster runs an older version of its metadata than its brokers support. */
export async function checkOlderLevels(kafka: KafkaClient, signal: AbortSignal): Promise<void> {
  const versions = await retry('read the features', signal, () => askVersions(kafka, signal));
  const highest = versions.supportedFeatures.find(({ name }) => name === METADATA_VERSION)?.maxVersion ?? 0;
  if ((levelsIn(versions)[METADATA_VERSION] ?? 0) >= highest)
    throw new Error(`its ${METADATA_VERSION} is the newest, ${highest}`);
}

/** Raises each feature to the highest level that the brokers support, and waits until they all show that. */
export async function raiseFeatureLevels(kafka: KafkaClient, signal: AbortSignal): Promise<void> {
  const { supportedFeatures } = await retry('read the features', signal, () => askVersions(kafka, signal));
  const wanted = supportedFeatures
    .filter(({ name }) => name !== KRAFT_VERSION)
    .sort((a, b) => Number(b.name === METADATA_VERSION) - Number(a.name === METADATA_VERSION));
  for (const { name: feature, maxVersion: maxVersionLevel } of wanted) {
    await retry(`raise ${feature} to ${maxVersionLevel}`, signal, async () => {
      if (((await readFeatureLevels(kafka, signal))[feature] ?? 0) === maxVersionLevel) return;
      const featureUpdates = [{ feature, maxVersionLevel, upgradeType: UPGRADE }];
      const { results } = checked(
        await kafka.send('UpdateFeatures', { timeoutMs: 10_000, featureUpdates }, { signal }),
      );
      for (const result of results) checked(result);
      throw new TransientError('not every broker shows that level');
    });
  }
}

/** Asks one broker which of the features that scenarios can need it lacks. */
export async function findLackingFeatures(kafka: KafkaClient, signal: AbortSignal): Promise<Feature[]> {
  const versions = await askVersions(kafka, signal);
  const levels = levelsIn(versions);
  const shareFetch = versions.apiKeys.find(({ apiKey }) => apiKey === APIS.ShareFetch.key)?.maxVersion ?? 0;
  const hasShareGroups = (levels['share.version'] ?? 0) >= 1;
  const has: Partial<Record<Feature, boolean>> = {
    'KIP-848 groups': (levels['group.version'] ?? 0) >= 1,
    'KIP-890 transactions': (levels['transaction.version'] ?? 0) >= 2,
    'share groups': hasShareGroups,
    'stable share groups': hasShareGroups && shareFetch >= 2,
  };
  return (Object.keys(has) as Feature[]).filter((feature) => !has[feature]);
}

async function askVersions(kafka: KafkaClient, signal: AbortSignal, node?: number): Promise<Responses['ApiVersions']> {
  return checked(
    await kafka.send('ApiVersions', { clientSoftwareName: 'testlab', clientSoftwareVersion: '1' }, { node, signal }),
  );
}

function levelsIn({ finalizedFeatures }: Responses['ApiVersions']): Levels {
  const sorted = finalizedFeatures.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return Object.fromEntries(sorted.map(({ name, maxVersionLevel }) => [name, maxVersionLevel]));
}
