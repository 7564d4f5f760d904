import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Recorder } from '../../src/evidence/recorder.ts';
import { sha256 } from '../../src/system/digest.ts';
import { scratch } from '../support/scratch.ts';

function open(secrets = [], files = {}, onEntry = undefined) {
  const directory = scratch(files);
  const onFailure = vi.fn();
  const recorder = new Recorder(directory, secrets, onFailure, onEntry);
  const read = (name) => readFileSync(join(directory, name), 'utf8');
  const lines = (name) =>
    read(name)
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return { directory, recorder, onFailure, read, lines };
}

test('each line is in its file at once, numbered and timed', () => {
  const before = performance.now();
  const { recorder, lines } = open();
  recorder.history({ kind: 'first' });
  recorder.state({ about: 'c1' });
  recorder.history({ kind: 'second' });
  recorder.observation({ kind: 'range' });
  const history = lines('history.jsonl');
  expect(history.map(({ seq, kind }) => `${seq} ${kind}`)).toEqual(['0 first', '1 second']);
  expect(history[0].at).toBeGreaterThanOrEqual(0);
  expect(history[1].at).toBeLessThanOrEqual(Math.ceil(performance.now() - before));
  expect(lines('broker-observations.jsonl')).toEqual([{ kind: 'range' }]);
  expect(lines('broker-state-observations.jsonl')).toEqual([{ about: 'c1', history: 1 }]);
  expect(recorder.counts).toEqual({ history: 2, observations: 1, states: 1 });
  recorder.close();
});

test('it writes over no history, and after `close` to none', () => {
  expect(() => open([], { 'history.jsonl': 'earlier' })).toThrow('EEXIST');
  const { recorder, read, onFailure } = open();
  recorder.close();
  recorder.history({ kind: 'late' });
  expect([read('history.jsonl'), onFailure.mock.calls.length]).toEqual(['', 1]);
});

test('a secret is in no line, no text file, no value, and nothing that a listener hears', () => {
  const heard = [];
  const secret = 'pa"ss'.repeat(5);
  const { recorder, directory, read, lines } = open([secret], {}, (entry) => heard.push(entry));
  recorder.history({ deep: [{ text: `a ${secret} b`, number: 1 }] });
  recorder.file('logs/deep/a.txt', `${secret}!`);
  const value = Buffer.from(secret.repeat(20));
  expect(recorder.keep(value)).toEqual({ sha256: sha256(value), size: 500 });
  recorder.close();
  expect(heard).toEqual(lines('history.jsonl'));
  expect(heard[0].deep).toEqual([{ text: 'a [secret] b', number: 1 }]);
  expect([read('logs/deep/a.txt'), existsSync(join(directory, 'values'))]).toEqual(['[secret]!', false]);
});

test("a password that is a common word is hidden in what a client said, and Testlab's own names stay", () => {
  const { recorder, read, lines } = open(['admin']);
  recorder.history({ command: 'admin.open', error: { message: 'admin is wrong' } });
  recorder.file('adapter.stderr.txt', 'password=admin');
  recorder.close();
  expect(lines('history.jsonl')).toMatchObject([{ command: 'admin.open', error: { message: '[secret] is wrong' } }]);
  expect(read('adapter.stderr.txt')).toBe('password=[secret]');
});

test('a secret of 24 characters is hidden everywhere, and one of 23 only in what a client said', () => {
  const [long, short] = ['a'.repeat(24), 'b'.repeat(23)];
  const { recorder, lines } = open([long, short]);
  recorder.history({ names: [long, short], detail: { said: [long, short], code: 58, cause: null } });
  recorder.close();
  expect(lines('history.jsonl')).toMatchObject([
    { names: ['[secret]', short], detail: { said: ['[secret]', '[secret]'], code: 58, cause: null } },
  ]);
});

test("the client's requests are written one to a line, without secrets, and are counted", () => {
  const secret = 's'.repeat(24);
  const { recorder, lines } = open([secret]);
  expect(recorder.requestCount).toBeUndefined();
  recorder.requests([{ api: 'Metadata' }, { api: 'Fetch', asked: { rack: secret } }]);
  recorder.close();
  expect(lines('client-requests.jsonl')).toEqual([{ api: 'Metadata' }, { api: 'Fetch', asked: { rack: '[secret]' } }]);
  expect(recorder.requestCount).toBe(2);
});

test('a value over 256 bytes is written once, under its digest, and a smaller one stands in its line', () => {
  const { recorder, directory } = open(['secret']);
  const large = Buffer.alloc(257, 0xff);
  expect([null, Buffer.alloc(256, 'a'), Buffer.from([0])].map((bytes) => recorder.keep(bytes))).toEqual([
    null,
    'a'.repeat(256),
    { base64: 'AA==' },
  ]);
  expect(recorder.keep(large)).toEqual({ sha256: sha256(large), size: 257 });
  const file = join(directory, 'values', sha256(large));
  expect(readFileSync(file)).toEqual(large);
  rmSync(file);
  recorder.keep(large);
  recorder.close();
  expect(readdirSync(join(directory, 'values'))).toEqual([]);
});

test('after a write that failed nothing more is written, and `close` says why', () => {
  const { recorder, read, onFailure } = open([], { taken: '' });
  recorder.file('taken/log.txt', 'text');
  recorder.history({ kind: 'after' });
  expect([read('history.jsonl'), onFailure.mock.calls.length]).toEqual(['', 1]);
  expect(() => recorder.close()).toThrow('EEXIST');
});
