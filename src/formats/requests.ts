import { z } from 'zod';

// The lines of `client-requests.jsonl`: the requests that the brokers served for the run's handles.

/** What a request asked for. Each field is there only for the APIs that have it. Times are in milliseconds. */
export const Asked = z
  .strictObject({
    acks: z.int(),
    transaction_timeout: z.int(),
    isolation: z.enum(['read_uncommitted', 'read_committed']),
    max_wait: z.int(),
    max_bytes: z.int(),
    /** The largest limit among the partitions that a fetch names. */
    partition_max_bytes: z.int(),
    max_records: z.int(),
    rack: z.string(),
    session_timeout: z.int(),
    rebalance_timeout: z.int(),
    assignors: z.array(z.string()),
    instance_id: z.string().nullable(),
    /** The generation or the member epoch that the sender claims. It is -1 from a sender that claims to be no member. */
    generation: z.int(),
    /** The records that a share member rejects, each as `partition@offset`. */
    rejected: z.array(z.string()),
  })
  .partial();
export type Asked = z.infer<typeof Asked>;

/** One request, or several alike that followed each other closely. Times are milliseconds since the run began. */
export const ClientRequest = z.strictObject({
  /** The client ID, less the run's prefix. That is the name of a handle. */
  client: z.string(),
  broker: z.int(),
  api: z.string(),
  /** When the broker took up the first of them, and when it had answered the last. */
  at: z.int(),
  until: z.int(),
  /** Where there are several: how many, and when the broker took up the last. */
  count: z.int().optional(),
  last: z.int().optional(),
  /** Where several were refused: when the broker had answered the first, which it may have kept waiting for long. */
  answered: z.int().optional(),
  asked: Asked.optional(),
  /** The error codes anywhere in the answer. */
  errors: z.array(z.int()).optional(),
  /** The follower that the answer to a fetch told the client to read from. */
  redirected: z.int().optional(),
  /** Who sent it, if the client logged in. Where sessions expire, also whether its connection had outlived its first. */
  login: z.strictObject({ user: z.string(), renewed: z.boolean().optional() }).optional(),
  /** Set for a request that Testlab could not parse. It is the size of the request, or of its line in the broker's log. */
  unparsed: z.int().optional(),
  /** Set once a run has too many lines. Such a line only counts requests, however far apart they were. */
  summarized: z.literal(true).optional(),
});
export type ClientRequest = z.infer<typeof ClientRequest>;

/** Describes a line in a few words, as in `Heartbeat ×12 to broker 1, answered with 27`. */
export function describeRequest(request: ClientRequest): string {
  const { api, count, broker, asked = {}, errors, redirected, login, unparsed } = request;
  const fields = Object.entries(asked).map(([name, value]) => `${name} ${value}`);
  return [
    `${api}${count ? ` ×${count}` : ''} to broker ${broker}${fields.length > 0 ? ` (${fields.join(', ')})` : ''}`,
    login && `as ${login.user}`,
    login?.renewed !== undefined && `in ${login.renewed ? 'a later' : 'the first'} session of its connection`,
    redirected !== undefined && `sent on to broker ${redirected}`,
    errors && `answered with the error ${errors.join(', ')}`,
    unparsed !== undefined && `${unparsed} bytes that could not be parsed`,
  ]
    .filter(Boolean)
    .join(', ');
}
