let platform: string | undefined;

/**
 * Names the machines on which this one's compiled code runs, for a cache key: the system, the processor and, on Linux, the C
 * library. What was linked against one glibc may not load with an older one, and never loads with musl.
 */
export function nativePlatform(): string {
  platform ??= [process.platform, process.arch, ...(process.platform === 'linux' ? [libc()] : [])].join('-');
  return platform;
}

function libc(): string {
  // Without this, the report looks up the host name of every open socket.
  Object.assign(process.report, { excludeNetwork: true });
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return header.glibcVersionRuntime ? `glibc-${header.glibcVersionRuntime}` : 'musl';
}
