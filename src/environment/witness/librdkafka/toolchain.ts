import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { fixFor, MissingToolError } from '../../../system/missing.ts';
import { findProgram } from '../../../system/tool.ts';

const C_COMPILER = process.env.CC || 'cc';
export const CXX_COMPILER = process.env.CXX || 'c++';
/** Those of the running Node, so that the addon fits it and nothing is downloaded. */
export const NODE_HEADERS = join(dirname(dirname(process.execPath)), 'include', 'node');

/** For gzip and Zstandard. librdkafka has the other codecs in its own source. */
const HEADERS = ['zlib.h', 'zstd.h'];

/** Rejects, naming all that is missing, unless this machine can build the witness. */
export async function checkToolchain(): Promise<void> {
  const missing = ['npm', 'bash', 'make', C_COMPILER, CXX_COMPILER].filter((program) => !findProgram(program));
  if (!existsSync(join(NODE_HEADERS, 'node.h'))) missing.push('node.h');
  for (const header of findProgram(C_COMPILER) ? HEADERS : []) {
    const options = { input: `#include <${header}>\n`, stdout: 'ignore', reject: false } as const;
    if ((await execa(C_COMPILER, [...flagsIn('CPPFLAGS'), '-E', '-'], options)).failed) missing.push(header);
  }
  if (missing.length === 0) return;
  const names = missing.map((name) => `\`${name}\``).join(' and ');
  const message = `Testlab needs ${names} to build the librdkafka witness. On Debian or Ubuntu, run \`${fixFor(missing)}\`.`;
  throw new MissingToolError(missing, message);
}

/** How a user points the build at libraries in an unusual place. librdkafka's own `configure` reads these too. */
export function flagsIn(variable: 'CPPFLAGS' | 'LDFLAGS'): string[] {
  return (process.env[variable] ?? '').split(' ').filter(Boolean);
}
