import { readlinkSync } from 'node:fs';
import { descendantsOf, listProc, readProc } from './process-tree.ts';

/** The inodes of the sockets that a process and its descendants hold. Nothing where there is no `/proc`. */
export function socketsOf(pid: number): Set<string> | undefined {
  if (listProc(`${pid}/fd`).length === 0) return undefined;
  const pids = [pid, ...descendantsOf(pid).map((descendant) => descendant.pid)];
  return new Set(pids.flatMap((each) => listProc(`${each}/fd`).flatMap((file) => inodeOf(`/proc/${each}/fd/${file}`))));
}

/**
 * Gives those of a process's sockets that are TCP connections to one of these ports. It is slow, as the kernel walks through all
 * the connections of the machine.
 */
export function connectionsAmong(pid: number, sockets: string[], ports: Set<number>): string[] {
  if (sockets.length === 0) return [];
  const rows = ['tcp', 'tcp6'].flatMap((table) => readProc(`${pid}/net/${table}`).split('\n'));
  return rows.flatMap((row) => {
    const [, , remote = '', , , , , , , inode = ''] = row.trim().split(/\s+/);
    return sockets.includes(inode) && ports.has(Number.parseInt(remote.split(':')[1] ?? '', 16)) ? inode : [];
  });
}

function inodeOf(link: string): string[] {
  try {
    return /^socket:\[(\d+)\]$/.exec(readlinkSync(link))?.slice(1) ?? [];
  } catch {
    // The file was closed after it was listed.
    return [];
  }
}
