import { once } from 'node:events';
import { createServer } from 'node:net';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { countPorts, describeCluster } from '../../../src/environment/drivers/description.ts';
import { reservePorts } from '../../../src/environment/drivers/ports.ts';

// Every search begins at the same block, which is the case that could collide.
vi.mock('node:crypto', async (original) => ({ ...(await original()), randomInt: () => 0 }));

const blockOf = (port) => Math.floor((port - 20_000) / 64);

test('reservations that race get blocks of their own', async () => {
  const reservations = await Promise.all(Array.from({ length: 8 }, reservePorts));
  const blocks = reservations.map((ports) => blockOf(ports.take()));
  for (const ports of reservations) ports.release();
  expect(new Set(blocks).size).toBe(8);
});

test('a block that another process has reserved is passed over', async () => {
  const script = `
    import crypto from 'node:crypto';
    import { syncBuiltinESMExports } from 'node:module';
    crypto.randomInt = () => 0;
    syncBuiltinESMExports();
    const { reservePorts } = await import('./src/environment/drivers/ports.ts');
    console.log(String((await reservePorts()).take()));
    process.stdin.resume();`;
  const other = execa('node', ['--import', 'tsx', '--input-type=module', '-e', script]);
  const theirs = Number(String((await once(other.stdout, 'data'))[0]));
  const ours = await reservePorts();
  ours.release();
  other.stdin.end();
  await other;
  expect(theirs).toBeGreaterThan(20_000);
  expect(blockOf(ours.take())).not.toBe(blockOf(theirs));
});

test('a block in which some other program listens is passed over', async () => {
  const first = await reservePorts();
  const port = first.take();
  const squatter = createServer().listen(port, '127.0.0.1');
  await once(squatter, 'listening');
  first.release();
  const second = await reservePorts();
  second.release();
  squatter.close();
  expect(blockOf(second.take())).not.toBe(blockOf(port));
});

test('a cluster of any layout gets enough ports, also where it only just needs another block', async () => {
  const support = fc.record({
    routes: fc.integer({ min: 0, max: 20 }),
    changes: fc.boolean(),
    hosts: fc.subarray(['host_name', 'ipv6']),
  });
  const layout = fc.tuple(fc.constantFrom('2.8.2', '4.4.0'), fc.constantFrom(1, 3), fc.record({ sasl: fc.boolean() }));
  const isEnough = fc.asyncProperty(layout, support, async (cluster, faultSupport) => {
    const ports = await reservePorts(countPorts(...cluster, faultSupport));
    try {
      expect(describeCluster(...cluster, ports, faultSupport).nodes).toHaveLength(cluster[1]);
    } finally {
      ports.release();
    }
  });
  const examples = [[['4.4.0', 3, { sasl: true }], { routes: 10, changes: false, hosts: [] }]];
  await fc.assert(isEnough, { seed: 1, numRuns: 30, examples });
});
