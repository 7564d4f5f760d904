import { expect, test } from 'vitest';
import { loadPin, pinnedVersions, resolveKafkaVersion } from '../../src/catalog/pins.ts';
import { UsageError } from '../../src/formats/errors.ts';

test('one patch of 2.8, and of each minor from 3.6 to 4.4 is pinned, oldest first', () => {
  const minors = ['2.8', '3.6', '3.7', '3.8', '3.9', '4.0', '4.1', '4.2', '4.3', '4.4'];
  expect(minors.map(resolveKafkaVersion)).toEqual(pinnedVersions());
});

test.each(pinnedVersions())('the pin of %s holds that version of Kafka', (version) => {
  const pin = loadPin(version);
  expect(pin.version).toBe(version);
  expect(Object.keys(pin.jars)).toContain(`org.apache.kafka:kafka_2.13:${version}`);
});

test.each(['4', '4.3.0', '4.30', '', '../kafka/4.3.1'])('%j is refused with the list of pinned versions', (version) => {
  expect(() => loadPin(version)).toThrow(UsageError);
  expect(() => loadPin(version)).toThrow(pinnedVersions().join(', '));
});
