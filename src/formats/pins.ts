import { z } from 'zod';

/** Everything that fixes which bytes a Kafka version is. */
export const KafkaPin = z.strictObject({
  schema: z.literal(1),
  version: z.string().regex(/^\d+\.\d+\.\d+$/),
  java: z
    .strictObject({ min: z.int(), max: z.int().optional() })
    .describe('The major versions of Java that its brokers run on.'),
  image: z
    .string()
    .regex(/^[\w./:-]+@sha256:[0-9a-f]{64}$/)
    .nullable()
    .describe('The image for the `compose` driver, by digest. Without one the version is native-only.'),
  jars: z
    .record(z.string(), z.string().regex(/^[0-9a-f]{64}$/))
    .describe("The SHA-256 of every jar on a broker's class path, by Maven coordinates."),
});
export type KafkaPin = z.infer<typeof KafkaPin>;
