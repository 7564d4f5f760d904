import { story } from '../stories/faults.ts';
import { ANY } from '../story.ts';

const LARGE = 32 * 1024;

/**
 * Sends records that are all stored in partition 0. The defaults are just enough to accuse the client. `fieldsOf` gives
 * what else the send with this index says. With `overlaps`, no send ends before the last is made.
 */
function piled({
  capabilities = ['producer.spreads_unkeyed'],
  partitions = 4,
  sends = 41,
  size = LARGE,
  fieldsOf = () => ({}),
  overlaps = false,
  isStored = true,
} = {}) {
  const tale = story({ capabilities, partitions }).producer().producer({ as: 'q' });
  const names = Array.from({ length: sends }, (_, index) => `s${index}`);
  for (const [index, name] of names.entries()) {
    const fields = fieldsOf(index);
    const value = { sha256: index.toString(16).padStart(64, '0'), size };
    tale.send(name, null, { value: { size }, ...fields }, ANY);
    tale.history.at(-3).command.records[0].value = value;
    if (!overlaps) tale.terminal(name, isStored ? {} : { terminal: 'possibly_sent' });
    if (isStored) tale.store(value, { key: fields.key ?? null });
  }
  if (overlaps) for (const name of names) tale.terminal(name);
  return tale;
}

export default {
  'just enough large records with no key in one partition': ['PROD-106', () => piled()],
  'one record fewer may be chance': ['passes', () => piled({ sends: 40 })],
  'smaller records may share a batch': ['passes', () => piled({ size: LARGE - 1 })],
  'records that were sent all at once may share a choice of partition': ['passes', () => piled({ overlaps: true })],
  'one partition of only three may be chance': ['passes', () => piled({ partitions: 3 })],
  'records in one partition, from a client that does not promise to spread them': [
    'passes',
    () => piled({ capabilities: [] }),
  ],
  'records in one partition, in a run with a fault': ['passes', () => piled().cut()],
  'records with one key belong in one partition': ['passes', () => piled({ fieldsOf: () => ({ key: 'k' }) })],
  'records that name one partition belong in it': ['passes', () => piled({ fieldsOf: () => ({ partition: 0 }) })],
  'two producers that each sent too few records to judge': [
    'passes',
    () => piled({ fieldsOf: (index) => ({ on: index % 2 ? 'p' : 'q' }) }),
  ],
  'records that were never stored are in no partition': ['passes', () => piled({ isStored: false })],
  'a key in a topic that the scenario does not declare': [
    'passes',
    () =>
      story({ capabilities: ['producer.murmur2'] })
        .producer()
        .send('a', {}, { topic: 'u', key: 'foobar' })
        .store('a', { topic: 'u', key: 'foobar' }),
  ],
};
