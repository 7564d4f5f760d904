import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { LOOPBACK } from '../environment/drivers/ports.ts';
import { hasCapability, offeredBy } from '../formats/capabilities.ts';
import { messageOf } from '../formats/errors.ts';
import { RESULTS, type Result } from '../formats/protocol/index.ts';
import type { InstalledSubject } from '../subject/install.ts';
import { AdapterProbe } from './adapter-probe.ts';
import { checkFamily, commandOf, FAMILIES } from './family-checks.ts';

export interface CheckResult {
  id: string;
  /** What the adapter did, and what it should do. Both are absent if it passed. */
  problem?: string;
  fix?: string;
  /** What was left untried. */
  note?: string;
}

interface Check {
  id: string;
  fix: string;
  /** Throws what went wrong, and may return a note. The adapter is new, and has answered `hello` unless this is the check of that. */
  run(probe: AdapterProbe, installed: InstalledSubject): Promise<unknown>;
}

const PING = { command: 'ping' };
/** Long enough for an adapter to read the first part of a line by itself. */
const SPLIT_PAUSE = 100;
/** How long to wait for an open. A client that connects as it opens hangs on the silent broker, and the send is skipped. */
const OPEN_TIMEOUT = 1000;

const CHECKS: Check[] = [
  {
    id: 'handshake',
    fix: 'Answer `hello` with one line on stdout, and flush it: {"event":"completed","id":<its id>,"result":{"protocol":<its protocol>}}. Under protocol 1, the result also has "capabilities":[<those of the manifest>].',
    async run(probe, { subject }) {
      const hello = { command: 'hello', protocol: subject.protocol };
      const { protocol, capabilities } = RESULTS.hello.parse(await probe.complete(hello)) as Result<'hello'>;
      const offered = offeredBy(subject, capabilities).join(', ');
      if (protocol !== subject.protocol)
        throw new Error(`speaks protocol ${protocol}, and its manifest declares ${subject.protocol}`);
      if (offered !== subject.capabilities.join(', '))
        throw new Error(`offers [${offered}], and its manifest declares [${subject.capabilities.join(', ')}]`);
    },
  },
  {
    id: 'framing',
    fix: 'Read stdin as UTF-8, by lines of any length. One read may hold several commands, or a part of one.',
    async run(probe) {
      const [first, second, long] = [PING, PING, { ...PING, id: `é密😀${'x'.repeat(1024 * 1024)}` }].map((each) =>
        probe.prepare(each),
      );
      const bytes = Buffer.concat([first, second, long].flatMap((each) => each?.line ?? []));
      const middleOfLetter = bytes.indexOf('密') + 1;
      probe.write(bytes.subarray(0, middleOfLetter));
      await delay(SPLIT_PAUSE);
      probe.write(bytes.subarray(middleOfLetter));
      for (const each of [first, second]) await each?.completed('two commands in one write');
      await long?.completed('a command of 1 MiB, split inside a letter of its `id`');
    },
  },
  {
    id: 'unknown command',
    fix: 'Answer a command that you do not know with {"event":"refused","id":<its id>,"reason":<text>}, and go on.',
    async run(probe) {
      const { event } = await probe.send({ command: 'no.such_command', handle: 'nobody' }).answered();
      if (event !== 'refused') throw new Error(`answered \`no.such_command\` with \`${event}\``);
      await probe.complete(PING);
    },
  },
  {
    id: 'overlap',
    fix: 'Keep reading stdin while the client works: run its calls on another thread or task, and answer `ping` where you read it.',
    async run(probe, { subject }) {
      if (!subject.capabilities.includes('producer')) return;
      const silent = createServer((socket) =>
        socket
          .on('error', () => {})
          .resume()
          .unref(),
      ).unref();
      await once(silent.listen(0, LOOPBACK), 'listening');
      try {
        await pingWhileBlocked(probe, `${LOOPBACK}:${(silent.address() as AddressInfo).port}`);
      } finally {
        silent.close();
      }
    },
  },
  {
    id: 'finish',
    fix: 'Answer `finish`, end any child process, and exit with status 0.',
    async run(probe) {
      await probe.complete({ command: 'finish' });
      const { code, signal, orphans } = await probe.exit();
      if (code !== 0) throw new Error(`ended with ${signal ?? `status ${code}`}`);
      if (orphans) throw new Error('left processes behind');
    },
  },
];

/** Tries an adapter's side of the protocol, with no Kafka. Nothing is tried after a handshake that fails. */
export async function* checkAdapter(installed: InstalledSubject, signal: AbortSignal): AsyncIterable<CheckResult> {
  let isSound = true;
  for (const check of CHECKS) {
    const result = await runCheck(check, installed, signal);
    yield result;
    if (result.problem && check === CHECKS[0]) return;
    isSound &&= !result.problem;
  }
  if (!isSound) return;
  const checks = FAMILIES.filter(({ capability }) => hasCapability(installed.subject, capability)).map(
    (family): Check => ({
      id: family.capability,
      fix: "Do as the protocol's page says for each of these, or take the capability that needs it out of the manifest.",
      run: (probe, { subject }) => checkFamily(family, probe, subject, signal),
    }),
  );
  // These mostly wait, so they run side by side.
  yield* await Promise.all(checks.map((check) => runCheck(check, installed, signal)));
}

async function runCheck(check: Check, installed: InstalledSubject, signal: AbortSignal): Promise<CheckResult> {
  const { id, fix, run } = check;
  let probe: AdapterProbe | undefined;
  try {
    probe = await AdapterProbe.start(installed.launch, signal);
    if (check !== CHECKS[0]) await probe.complete({ command: 'hello', protocol: installed.subject.protocol });
    const note = await run(probe, installed);
    return typeof note === 'string' ? { id, note } : { id };
  } catch (error) {
    signal.throwIfAborted();
    return { id, problem: probe ? probe.explain(error) : messageOf(error), fix: probe && fix };
  } finally {
    await probe?.end();
  }
}

async function pingWhileBlocked(probe: AdapterProbe, broker: string): Promise<void> {
  const ping = (during: string): Promise<unknown> =>
    probe.send(PING).completed(`\`ping\` while ${during} waited for a silent broker`);
  const connection = { bootstrap: [broker], tls: null, sasl: null };
  const opens = [
    { command: 'client.open', handle: 'client', client_id: 'check', connection },
    commandOf(['producer.open', {}], 'p'),
  ];
  for (const open of opens) {
    const call = probe.send(open);
    await ping(`\`${open.command}\``);
    if ((await call.answeredWithin(OPEN_TIMEOUT))?.event !== 'completed') return;
  }
  const record = { operation: 's', topic: 't', partition: 0, key: null, value: 's', headers: [], timestamp: null };
  probe.send({ command: 'producer.send', handle: 'p', records: [record] });
  await ping('`producer.send`');
}
