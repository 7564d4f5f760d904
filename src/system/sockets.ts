import { readlinkSync } from 'node:fs';
import { descendantsOf, listProc, readProc } from './process-tree.ts';

/** The inodes of the sockets that a process and its descendants hold. Nothing where there is no `/proc`. */
export function socketsOf(pid: number): Set<string> | undefined {
  if (listProc(`${pid}/fd`).length === 0) return undefined;
  const pids = [pid, ...descendantsOf(pid).map((descendant) => descendant.pid)];
  return new Set(pids.flatMap((each) => listProc(`${each}/fd`).flatMap((file) => inodeOf(`/proc/${each}/fd/${file}`))));
}

/** Counts those of a process's sockets that are TCP connections to one of these ports. */
export function countConnections(pid: number, sockets: Set<string>, ports: Set<number>): number {
  if (sockets.size === 0) return 0;
  const rows = ['tcp', 'tcp6'].flatMap((table) => readProc(`${pid}/net/${table}`).split('\n'));
  return rows.filter((row) => {
    const [, , remote = '', , , , , , , inode = ''] = row.trim().split(/\s+/);
    return sockets.has(inode) && ports.has(Number.parseInt(remote.split(':')[1] ?? '', 16));
  }).length;
}

function inodeOf(link: string): string[] {
  try {
    return /^socket:\[(\d+)\]$/.exec(readlinkSync(link))?.slice(1) ?? [];
  } catch {
    // The file was closed after it was listed.
    return [];
  }
}
