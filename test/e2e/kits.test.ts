import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { commandOf } from '../../src/harness/family-checks.ts';
import { kitFolder } from '../../src/subject/kits.ts';
import { scratch } from '../support/scratch.ts';
import { describeWith } from '../support/tools.ts';

const STARTERS = {
  python3: async () => [
    'python3',
    [resolve('test/fixtures/kits/adapter.py')],
    { env: { PYTHONPATH: kitFolder('python'), PYTHONDONTWRITEBYTECODE: '1' } },
  ],
  async go() {
    const cwd = scratch({
      'go.mod': `module own\ngo 1.22\nrequire testlab/adapter v0.0.0\nreplace testlab/adapter => ${kitFolder('go')}\n`,
      'adapter.go': readFileSync('test/fixtures/kits/adapter.go'),
    });
    await execa('go', ['build', '-trimpath'], { cwd, env: { CGO_ENABLED: '0', GOWORK: 'off' } });
    return [join(cwd, 'own'), [], {}];
  },
};

/** Starts the kit's adapter with an open producer. `ask` gives the events up to the answers to its commands. */
async function converse(tool) {
  const [program, args, options] = await STARTERS[tool]();
  const child = execa(program, args, { ...options, reject: false, buffer: { stdout: false } });
  onTestFinished(() => child.kill('SIGKILL'));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const tell = (command) => child.stdin.write(`${JSON.stringify(command)}\n`);
  async function ask(...commands) {
    commands.forEach(tell);
    const events = [];
    while (!commands.every(({ id }) => events.some((event) => event.id === id)))
      events.push(JSON.parse((await lines.next()).value));
    return events;
  }
  const connection = { bootstrap: ['b:1'], tls: null, sasl: null };
  await ask({ id: 'h', command: 'hello', protocol: 2 });
  await ask({ id: 'c', command: 'client.open', handle: 'client', client_id: 'c', connection });
  const [opened] = await ask({ id: 'p', ...commandOf(['producer.open', {}], 'p') });
  return { child, tell, ask, opened };
}

const send = (topic, more = {}, value = '') => ({
  id: topic,
  command: 'producer.send',
  handle: 'p',
  records: [{ operation: topic, topic, partition: null, key: null, value, headers: [], timestamp: null }],
  ...more,
});
const namesOf = (events) => events.map(({ event }) => event);

for (const tool of Object.keys(STARTERS))
  describeWith([tool], `the kit for ${tool}`, () => {
    test('says `accepted` before a terminal that came first, and passes on bytes and errors', async () => {
      const { ask, opened } = await converse(tool);
      expect(opened.result).toEqual({ configuration: { bootstrap: ['b:1'] } });
      expect(await ask(send('t', {}, { base64: 'AP8=' }))).toMatchObject([
        { event: 'accepted' },
        { event: 'terminal', terminal: 'acknowledged', partition: 2, offset: '255' },
        { event: 'completed' },
      ]);
      expect((await ask(send('t', {}, 'é')))[1]).toMatchObject({ partition: 2, offset: String(0xc3 + 0xa9) });
      expect(namesOf(await ask(send('refuses')))).toEqual(['rejected', 'completed']);
      expect(await ask({ id: 'x', command: 'close', handle: 'p' })).toMatchObject([
        { event: 'failed', error: { kind: 'other' } },
      ]);
      expect(namesOf(await ask({ id: 'f', command: 'producer.flush', handle: 'p' }))).toEqual(['refused']);
      expect(namesOf(await ask(send('t', { handle: 'nobody' })))).toEqual(['refused']);
    });

    test("keeps an actor's order, and lets pings and other actors go on beside it", async () => {
      const { ask, tell } = await converse(tool);
      tell(send('blocks', { actor: 'a' }));
      tell(send('behind', { actor: 'a' }));
      const events = await ask(send('beside', { actor: 'b' }), { id: 'ping', command: 'ping' });
      expect(new Set(events.map(({ id, operation }) => id ?? operation))).toEqual(new Set(['beside', 'ping']));
    });

    test('holds a command until every party is at its barrier', async () => {
      const { ask, tell } = await converse(tool);
      const barrier = { name: 'both', parties: 2 };
      tell(send('first', { actor: 'a', barrier }));
      expect(namesOf(await ask(send('free', { actor: 'c' })))).toEqual(['accepted', 'terminal', 'completed']);
      const events = await ask(send('second', { actor: 'b', barrier }), send('next', { actor: 'a' }));
      expect(events[0]).toEqual({ event: 'released', barrier: 'both' });
      expect(events.filter(({ id }) => id).map(({ id }) => id)).toEqual(expect.arrayContaining(['first', 'second']));
    });

    test('lists what the client left running, and still exits', async () => {
      const { ask, child } = await converse(tool);
      await ask(send('leaks'));
      const [{ result }] = await ask({ id: 'end', command: 'finish' });
      expect(result.active).toContainEqual({ kind: 'thread', name: 'leak' });
      expect((await child).exitCode).toBe(0);
    });

    test.runIf(tool === 'python3')("reports a thread's crash, and blames its own mistake on no client", async () => {
      const { ask } = await converse(tool);
      expect((await ask(send('crashes')))[0]).toEqual({
        event: 'crashed',
        message: expect.stringContaining('ZeroDivisionError'),
      });
      expect(await ask(send('misfits'))).toMatchObject([
        { event: 'refused', reason: expect.stringContaining('does not fit this client') },
      ]);
    });
  });
