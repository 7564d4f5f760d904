// Pins a Kafka version: npx tsx scripts/pin-kafka.ts VERSION [IMAGE@sha256:DIGEST]
import { writeFile } from 'node:fs/promises';
import semver from 'semver';
import { loadPin, pinFile, pinnedVersions } from '../src/catalog/pins.ts';
import { TestlabError, UsageError } from '../src/formats/errors.ts';
import { KafkaPin } from '../src/formats/pins.ts';
import { resolveArtifacts } from '../src/system/maven.ts';
import { makeScratch } from '../src/system/scratch.ts';

/** Kafka's jars bring no logging binding. This one starts far sooner than Log4j, and fits their SLF4J. */
const LOGGING = 'org.slf4j:slf4j-simple:1.7.36';
/** Only ZooKeeper's transport under TLS uses Netty, and no cluster here has that. */
const UNUSED = ['io.netty:*'];

async function pinKafka(version = '', image?: string): Promise<void> {
  if (!KafkaPin.shape.version.safeParse(version).success || !KafkaPin.shape.image.safeParse(image ?? null).success) {
    throw new UsageError('Usage: npx tsx scripts/pin-kafka.ts MAJOR.MINOR.PATCH [IMAGE@sha256:DIGEST]');
  }
  const scratch = await makeScratch('pin');
  const jars = await resolveArtifacts([`org.apache.kafka:kafka_2.13:${version}`, LOGGING], scratch.path, {
    purpose: `fetch Kafka ${version}`,
    signal: AbortSignal.timeout(20 * 60_000),
    exclude: UNUSED,
  }).finally(scratch.remove);
  const pin: KafkaPin = {
    schema: 1,
    version,
    // Java 23 disabled `Subject.getSubject`, which SASL called until Kafka 3.9.1.
    java: { min: 17, ...(semver.lt(version, '3.9.1') && { max: 22 }) },
    image: image ?? (pinnedVersions().includes(version) ? loadPin(version).image : null),
    jars: Object.fromEntries(jars.map((jar) => [jar.coordinates, jar.sha256])),
  };
  await writeFile(pinFile(version), `${JSON.stringify(pin, null, 2)}\n`);
  console.log(`Pinned ${jars.length} jars in ${pinFile(version)}`);
}

try {
  await pinKafka(process.argv[2], process.argv[3]);
} catch (error) {
  if (!(error instanceof TestlabError)) throw error;
  console.error(error.message);
  process.exitCode = error.exitCode;
}
