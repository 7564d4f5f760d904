import { z } from 'zod';

export const Connection = z.strictObject({
  bootstrap: z.array(z.string()).describe('Broker addresses, as `host:port`.'),
  tls: z
    .strictObject({ ca_variable: z.string().describe('The environment variable that holds the CA to trust, as PEM.') })
    .nullable()
    .describe('With TLS, the certificate chain and the host name are both checked.'),
  sasl: z
    .strictObject({
      mechanism: z.enum(['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']),
      username_variable: z.string(),
      password_variable: z.string(),
    })
    .nullable()
    .describe('Credentials are in the environment variables that are named here.'),
});
export type Connection = z.infer<typeof Connection>;
