import { z } from 'zod';
import { DRIVERS, SECURITY_LAYERS, SECURITY_MODES, WITNESSES } from './choices.ts';

export const Driver = z.enum(DRIVERS);
export type Driver = z.infer<typeof Driver>;

export const SecurityMode = z.enum(SECURITY_MODES);
export type SecurityMode = z.infer<typeof SecurityMode>;

export const hasTls = (mode: SecurityMode): boolean => SECURITY_LAYERS[mode].tls !== null;
export const hasSasl = (mode: SecurityMode): boolean => SECURITY_LAYERS[mode].sasl !== null;
export const isSecured = (mode: SecurityMode): boolean => hasTls(mode) || hasSasl(mode);

export const WitnessName = z.enum(WITNESSES);
export type WitnessName = z.infer<typeof WitnessName>;

/** Every run has the `wire` witness, whichever others are asked for. */
export function withWire(witnesses: WitnessName[]): WitnessName[] {
  return [...new Set(['wire' as const, ...witnesses])];
}

/** Where a run happens. `kafka` is an exact, pinned version, or null where the driver starts no Apache Kafka. */
export const Environment = z.strictObject({
  driver: Driver,
  kafka: z.string().nullable(),
  brokers: z.int().min(1),
  security: SecurityMode,
  /** Where an external cluster was. */
  bootstrap: z.array(z.string()).optional(),
  /** The features that were looked for before the run, and that the external cluster or the machine doesn't have. */
  lacks: z.array(z.string()).optional(),
});
export type Environment = z.infer<typeof Environment>;

export function environmentId({ driver, kafka, brokers, security }: Environment): string {
  return driver === 'model' ? 'model' : [driver, kafka, `${brokers}b`, security].filter(Boolean).join('-');
}

/** The environment in words, for a report. */
export function describeEnvironment({ driver, kafka, brokers, security }: Environment): string {
  if (driver === 'model') return 'the model broker';
  const details = [
    brokers > 1 && `${brokers} brokers`,
    isSecured(security) && security,
    driver === 'compose' && driver,
  ];
  return [kafka === null ? 'an external cluster' : `Kafka ${kafka}`, ...details].filter(Boolean).join(', ');
}

/** What the brokers of a cluster that Testlab started ran on. It differs between machines, so no plan holds it. */
export const ClusterSetup = z.strictObject({
  /** The digest of the pin's list of jars with their checksums, or the image by its digest. */
  kafka: z.union([z.strictObject({ jars: z.string() }), z.strictObject({ image: z.string() })]),
  /** The JDK, as the first broker's JVM printed it. It is null if that broker's log doesn't say. */
  java: z.strictObject({ version: z.string(), runtime: z.string() }).nullable(),
  /** What every broker was started with, apart from its ID, addresses, data directory and credentials. */
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
export type ClusterSetup = z.infer<typeof ClusterSetup>;

/** One operation of the environment. An operation that failed, and that Testlab then recovered from, is marked `recovered`. */
export const EnvironmentOperation = z.strictObject({
  /** Stable and unique within a run, such as `broker-1.start.1`. It also names the file that keeps the output. */
  id: z.string(),
  name: z.string(),
  outcome: z.enum(['ok', 'recovered', 'failed']),
  duration: z.number(),
  detail: z.string().optional(),
});
export type EnvironmentOperation = z.infer<typeof EnvironmentOperation>;
