import { z } from 'zod';
import { BrokerId, listOf } from '../values.ts';

export const BootstrapEntry = z.union([BrokerId, z.enum(['dead', 'silent', 'new_address', 'gateway', 'sni_gateway'])], {
  error: "expected a broker's number from 1 to 3, dead, silent, new_address, gateway or sni_gateway",
});
export type BootstrapEntry = z.infer<typeof BootstrapEntry>;

export function isGateway(entry: BootstrapEntry): entry is 'gateway' | 'sni_gateway' {
  return entry === 'gateway' || entry === 'sni_gateway';
}

export const BootstrapList = listOf(BootstrapEntry)
  .refine(({ length }) => length >= 1 && length <= 20, 'a bootstrap list has 1 to 20 entries')
  .describe(
    'The bootstrap list, in its order. A number is that broker. `dead` refuses connections, and `silent` accepts them and never answers. `new_address` is where broker 1 will be once it has moved. `gateway` leads to broker 1 under a host name, with a certificate of its own, and `sni_gateway` does so only if the TLS handshake names it. By default the list has every broker.',
  );

/** What a connection to each entry of a client's list met, just before the client was given it. Brokers are not tried. */
export const BootstrapFact = z.strictObject({
  step: z.string(),
  entries: z.array(
    z.strictObject({ address: z.string(), found: z.enum(['refused', 'silent', 'answered']).nullable() }),
  ),
});
export type BootstrapFact = z.infer<typeof BootstrapFact>;
