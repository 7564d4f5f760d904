import { ErrorCode, WireError, within } from '../errors.ts';
import { ByteReader, ByteWriter } from './bytes.ts';
import { type Dialect, readStruct, writeStruct } from './struct.ts';
import { covers, type Draft, type Field, newestOf, type Table } from './table.ts';
import { APIS, EMBEDDED } from './tables.generated.ts';
import type { Embedded, Requests, Responses } from './types.generated.ts';

// Requests and responses, with their headers and without the length that frames them.

export type { Draft, Embedded, Requests, Responses };
export type Api = keyof Requests;

/** What a response needs to know of its request. */
export interface Exchange<A extends Api = Api> {
  api: A;
  version: number;
  correlationId: number;
}

/** A decoded request. Checking `api` narrows `body`. */
export type Request<A extends Api = Api> = {
  [K in A]: Exchange<K> & { clientId: string | null; body: Requests[K] };
}[A];

/** The client ID keeps its old encoding in flexible headers, so that any broker can read any request's header. */
const HEADER: Field[] = [
  { name: 'key', type: 'int16' },
  { name: 'version', type: 'int16' },
  { name: 'correlationId', type: 'int32' },
  { name: 'clientId', type: 'string', nullable: [0], default: null },
];
const NON_FLEXIBLE: Dialect = { version: 0, flexible: false };
const API_BY_KEY = new Map(Object.entries(APIS).map(([api, { key }]) => [key, api as Api]));

export function encodeRequest<A extends Api>(
  header: Exchange<A> & { clientId?: string | null },
  body: Draft<Requests[A]>,
): Buffer {
  const table = APIS[header.api];
  return within(`Can't write a ${header.api} v${header.version} request`, () => {
    const dialect = dialectOf(table, header.version);
    const writer = writeStruct(new ByteWriter(), HEADER, { ...header, key: table.key }, NON_FLEXIBLE);
    writeStruct(writer, [], {}, dialect);
    return writeStruct(writer, table.request, body as object, dialect).finish();
  });
}

/** Reads the start of any request, even one whose API or version the tables lack. */
export function peekRequest(frame: Buffer): {
  key: number;
  api: Api | undefined;
  version: number;
  correlationId: number;
  /** Null if the request has none, or ends before it. */
  clientId: string | null;
} {
  return within("Can't read a request's header", () => {
    const reader = new ByteReader(frame);
    const key = reader.int(2);
    const header = { key, api: API_BY_KEY.get(key), version: reader.int(2), correlationId: reader.int(4) };
    const length = frame.length >= 10 ? reader.int(2) : -1;
    return { ...header, clientId: length < 0 ? null : frame.toString('utf8', 10, 10 + length) };
  });
}

/** Whether the tables have this version of an API. */
export function isKnown(api: Api | undefined, version: number): api is Api {
  return api !== undefined && covers(APIS[api].versions, version);
}

/** Like a broker, this ignores bytes after the body: some clients send a few. */
export function decodeRequest(frame: Buffer): Request {
  const { key, api, version, correlationId } = peekRequest(frame);
  if (api === undefined) throw new WireError(`Can't read a request with the unknown API key ${key}`);
  return within(`Can't read a ${api} v${version} request`, () => {
    const dialect = dialectOf(APIS[api], version);
    const reader = new ByteReader(frame);
    const { clientId } = readStruct(reader, HEADER, NON_FLEXIBLE);
    readStruct(reader, [], dialect);
    return { api, version, correlationId, clientId, body: readStruct(reader, APIS[api].request, dialect) } as Request;
  });
}

export function encodeResponse<A extends Api>(exchange: Exchange<A>, body: Draft<Responses[A]>): Buffer {
  const { api, version, correlationId } = exchange;
  return within(`Can't write a ${api} v${version} response`, () => {
    const dialect = responseDialect(exchange, () => (body as { errorCode?: number }).errorCode);
    const writer = new ByteWriter().int(4, correlationId);
    if (api !== 'ApiVersions') writeStruct(writer, [], {}, dialect);
    return writeStruct(writer, APIS[api].response, body as object, dialect).finish();
  });
}

export function decodeResponse<A extends Api>(exchange: Exchange<A>, frame: Buffer): Responses[A] {
  const { api, version, correlationId } = exchange;
  return within(`Can't read a ${api} v${version} response`, () => {
    const reader = new ByteReader(frame);
    const answered = reader.int(4);
    if (answered !== correlationId) throw new WireError(`it answers request ${answered}, not ${correlationId}`);
    const dialect = responseDialect(exchange, () => new ByteReader(frame.subarray(4)).int(2));
    if (api !== 'ApiVersions') readStruct(reader, [], dialect);
    const body = readStruct(reader, APIS[api].response, dialect);
    reader.expectEnd();
    return body as Responses[A];
  });
}

export function encodeEmbedded<N extends keyof Embedded>(name: N, version: number, body: Draft<Embedded[N]>): Buffer {
  const table = EMBEDDED[name];
  return writeStruct(
    new ByteWriter().int(2, version),
    table.fields,
    body as object,
    dialectOf(table, version),
  ).finish();
}

/** These structures only ever grow at the end, so a newer one is read as the newest that is known. */
export function decodeEmbedded<N extends keyof Embedded>(name: N, bytes: Buffer): Embedded[N] {
  const table = EMBEDDED[name];
  return within(`Can't read a ${name}`, () => {
    const reader = new ByteReader(bytes);
    return readStruct(reader, table.fields, dialectOf(table, Math.min(reader.int(2), newestOf(table)))) as Embedded[N];
  });
}

function dialectOf(table: Table, version: number): Dialect {
  if (!covers(table.versions, version))
    throw new WireError(`the known versions are ${table.versions[0]} to ${newestOf(table)}`);
  return { version, flexible: table.flexible !== null && version >= table.flexible };
}

/** A broker that lacks the version of an ApiVersions request says so in version 0. */
function responseDialect({ api, version }: Exchange, errorCode: () => number | undefined): Dialect {
  const refused = api === 'ApiVersions' && errorCode() === ErrorCode.UNSUPPORTED_VERSION;
  return dialectOf(APIS[api], refused ? 0 : version);
}
