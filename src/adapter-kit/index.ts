// What a JavaScript adapter imports as `testlab/adapter`. At run time it imports nothing outside this folder.
export type { Connection } from '../formats/protocol/client.ts';
export type { DeliveredRecord } from '../formats/protocol/consumer.ts';
export type { ErrorKind, Failure } from '../formats/protocol/failure.ts';
export type { Command, Event, Result } from '../formats/protocol/index.ts';
export type { SendRecord } from '../formats/protocol/producer.ts';
export { decodeAcl, encodeAcl } from './acls.ts';
export { type Login, readLogin, readTls, rotated } from './credentials.ts';
export { Handles, Refusal, startOrStop } from './handles.ts';
export { HandlerError, Hold } from './hold.ts';
export { decode, emit, encode } from './output.ts';
export { type Adapter, type Handlers, serve, style } from './serve.ts';
export { byTopic, given } from './shapes.ts';
