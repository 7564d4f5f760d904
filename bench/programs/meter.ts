// Loaded before a measured script. As that exits, it writes what the process and its children used. It needs Linux.
import { readFileSync, writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const TICKS_PER_SECOND = 100;

if (isMainThread) {
  const resident: number[] = [];
  setInterval(() => resident.push(process.memoryUsage.rss() / 2 ** 20), 10_000).unref();

  process.on('exit', () => {
    const fields = readFileSync('/proc/self/stat', 'utf8').replace(/.*\) /s, '').split(' ');
    const cpuAt = (index: number): number => (Number(fields[index]) + Number(fields[index + 1])) / TICKS_PER_SECOND;
    // `resourceUsage` would count the parent's memory too, which this process had until it was replaced by Node.
    const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]);
    const usage = { cpu: cpuAt(11), childrenCpu: cpuAt(13), resident, memory: peak / 1024 };
    writeFileSync(process.env.USAGE_FILE ?? '', JSON.stringify(usage));
  });
}
