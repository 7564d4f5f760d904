import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { InvalidError } from '../../../formats/errors.ts';
import { findProgram } from '../../../system/tool.ts';

/** Something that the build needs, and the Debian package that has it. */
interface Need {
  what: string;
  debian: string;
}

export const C_COMPILER = process.env.CC || 'cc';
export const CXX_COMPILER = process.env.CXX || 'c++';
/** Those of the running Node, so that the addon fits it and nothing is downloaded. */
export const NODE_HEADERS = join(dirname(dirname(process.execPath)), 'include', 'node');

const PROGRAMS = { npm: 'npm', bash: 'bash', make: 'make', [C_COMPILER]: 'gcc', [CXX_COMPILER]: 'g++' };
/** Without one of these librdkafka builds all the same, and can't read that codec. */
const LIBRARIES = [
  { header: 'zlib.h', what: "zlib's headers", debian: 'zlib1g-dev' },
  { header: 'zstd.h', what: "libzstd's headers", debian: 'libzstd-dev' },
];

/** What this machine lacks to build the witness, and the command that installs it. */
export async function missingToolchain(): Promise<{ problem: string; fix: string } | undefined> {
  const missing: Need[] = Object.entries(PROGRAMS).flatMap(([program, debian]) =>
    findProgram(program) ? [] : [{ what: `\`${program}\` on PATH`, debian }],
  );
  if (!existsSync(join(NODE_HEADERS, 'node.h')))
    missing.push({ what: `Node's headers in ${NODE_HEADERS}`, debian: 'libnode-dev' });
  for (const library of findProgram(C_COMPILER) ? LIBRARIES : []) {
    const flags = (process.env.CPPFLAGS ?? '').split(' ').filter(Boolean);
    const input = `#include <${library.header}>\n`;
    const { failed } = await execa(C_COMPILER, [...flags, '-E', '-'], { input, stdout: 'ignore', reject: false });
    if (failed) missing.push(library);
  }
  if (missing.length === 0) return undefined;
  return {
    problem: `Testlab needs ${missing.map(({ what }) => what).join(', ')} to build the librdkafka witness.`,
    fix: `sudo apt-get install ${missing.map(({ debian }) => debian).join(' ')}`,
  };
}

export async function checkToolchain(): Promise<void> {
  const missing = await missingToolchain();
  if (missing) throw new InvalidError(`${missing.problem} On Debian or Ubuntu: ${missing.fix}`);
}
