import { expect, test } from 'vitest';
import { contractsOf, flawedSubject, testlab, testlabJson } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

// An adapter with no client, which gets the protocol right but for the mistake that its argument names.
const ADAPTER = `
const mistake = process.argv[2];
const emit = (event) => process.stdout.write(JSON.stringify(event) + '\\n');
function take(line) {
  const { id, command, handle } = JSON.parse(line);
  if (command === 'hello') return emit({ event: 'completed', id, result: { protocol: 1, capabilities: process.argv.slice(3) } });
  if (command === 'no.such_command' && mistake === 'throws') throw new Error('unknown to me');
  if (command === 'no.such_command') return emit({ event: 'refused', id, reason: 'unknown' });
  if (command === 'producer.send' && mistake === 'blocks') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  if (command === 'admin.list_topics') return emit({ event: 'refused', id, reason: 'not yet' });
  if (command === 'consumer.open' && mistake === 'poll-throws') emit({ event: 'error', handle, error: { kind: 'other', message: 'poll is not a function' } });
  if (command === 'close' && mistake === 'poll-throws') emit({ event: 'stopped', handle });
  if (command === 'finish') process.exitCode = mistake === 'exits-badly' ? 4 : 0;
  emit({ event: 'completed', id });
  if (command === 'finish') process.stdin.destroy();
}
if (mistake === 'reads-chunks') process.stdin.on('data', (chunk) => take(String(chunk)));
else require('node:readline').createInterface({ input: process.stdin }).on('line', take);
`;

const check = (manifest) =>
  testlabJson(['check'], { cwd: scratch({ 'testlab.yaml': manifest, 'adapter.cjs': ADAPTER }) });
const mistaken = (mistake, ...capabilities) =>
  JSON.stringify({
    schema: 1,
    id: 'mine',
    command: ['node', 'adapter.cjs', mistake, 'producer', ...capabilities],
    capabilities: ['producer', ...capabilities],
  });

test('a bundled adapter passes every check, and produces', async () => {
  const { exitCode, stdout, stderr } = await testlab(['check', '--subject', 'kafkajs'], { cwd: scratch() });
  expect(stderr).toContain('✓ handshake\n✓ framing\n✓ unknown command\n✓ overlap\n✓ finish');
  expect(stdout).toContain('7 passed, 1 unsupported. Status: passed');
  expect(exitCode).toBe(0);
});

test.for([
  [flawedSubject('not-json'), 'handshake', /"Starting up\.\.\." to stdout, which is not JSON/, /flush/],
  [flawedSubject('other-capabilities'), 'handshake', /offers \[\], and its manifest declares \[producer\]/, /manifest/],
  [mistaken('reads-chunks'), 'framing', /given two commands in one write[\s\S]*SyntaxError/, /by lines/],
  [
    mistaken('throws'),
    'unknown command',
    /was given `no.such_command`, and ended with status 1[\s\S]*unknown to me/,
    /refused/,
  ],
  [mistaken('blocks'), 'overlap', /did not answer `ping` while `producer.send` waited/, /another thread/],
  [mistaken('exits-badly'), 'finish', /ended with status 4/, /status 0/],
  [mistaken('none', 'group.classic'), 'group.classic', /never said `stopped`/, /./],
  [mistaken('none', 'admin', 'admin.list_topics'), 'admin', /refused `admin.list_topics` \(not yet\)/, /./],
])('mistake %# is the first that is named, with its fix', async ([manifest, id, problem, fix]) => {
  const { exitCode, json } = await check(manifest);
  expect(json.checks.find((each) => each.problem)).toEqual({
    id,
    problem: expect.stringMatching(problem),
    fix: expect.stringMatching(fix),
  });
  expect([exitCode, json.status, json.runs]).toEqual([3, 'invalid', []]);
});

test('the error of a member that can never poll is shown', async () => {
  const { json } = await check(mistaken('poll-throws', 'group.classic'));
  expect(json.checks.at(-1)).toEqual({ id: 'group.classic', note: expect.stringContaining('poll is not a function') });
});

test('an adapter that speaks well and sends nothing is caught by the scenarios', async () => {
  const { json, stderr } = await check(mistaken('none'));
  expect(stderr).toContain('suspect the adapter first');
  expect(json.checks.filter((each) => each.problem)).toEqual([]);
  expect(contractsOf(json.runs[0])).toEqual(['PROD-001']);
  expect(json.gate).toBe('fail');
});
