import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { fixFor, hintedSystem, MissingToolError } from '../missing.ts';
import { findProgram } from '../tool.ts';

/** One way to compile node-rdkafka. */
export interface Build {
  /** What is being built. In a message it follows "to build". */
  title: string;
  /** The Node that will load the addon. Its own headers are used, so that nothing is downloaded. */
  node: string;
  /** With OpenSSL, which SCRAM needs too. */
  tls: boolean;
}

const C_COMPILER = process.env.CC || 'cc';
export const CXX_COMPILER = process.env.CXX || 'c++';

/** For gzip and Zstandard. librdkafka has the other codecs in its own source. */
const HEADERS = ['zlib.h', 'zstd.h'];

/** Rejects, naming all that is missing, unless this machine can make the build. */
export async function checkToolchain(build: Build): Promise<void> {
  const missing = ['npm', 'bash', 'make', C_COMPILER, CXX_COMPILER].filter((program) => !findProgram(program));
  if (!existsSync(join(nodeHeaders(build), 'node.h'))) missing.push('node.h');
  const headers = build.tls ? [...HEADERS, 'openssl/ssl.h'] : HEADERS;
  for (const header of findProgram(C_COMPILER) ? headers : []) {
    const options = { input: `#include <${header}>\n`, stdout: 'ignore', reject: false } as const;
    if ((await execa(C_COMPILER, [...flagsIn('CPPFLAGS'), '-E', '-'], options)).failed) missing.push(header);
  }
  if (missing.length === 0) return;
  const names = missing.map((name) => `\`${name}\``).join(' and ');
  const message = `Testlab needs ${names} to build ${build.title}. On ${hintedSystem().name}, run \`${fixFor(missing)}\`.`;
  throw new MissingToolError(missing, message);
}

export function nodeHeaders({ node }: Build): string {
  return join(dirname(dirname(node)), 'include', 'node');
}

/** How a user points the build at libraries in an unusual place. librdkafka's own `configure` reads these too. */
export function flagsIn(variable: 'CPPFLAGS' | 'LDFLAGS'): string[] {
  return (process.env[variable] ?? '').split(' ').filter(Boolean);
}
