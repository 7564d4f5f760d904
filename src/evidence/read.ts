import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { codeOf, InvalidError, messageOf } from '../formats/errors.ts';
import { EXPLAINED, showProblems } from '../formats/issues.ts';
import { splitLines } from '../system/lines.ts';

/** Reads one JSON file of some evidence. What is missing or malformed is an InvalidError that names the file. */
export async function readJson<T>(directory: string, file: string, schema: z.ZodType<T>): Promise<T> {
  try {
    return parse(await readFile(join(directory, file), 'utf8'), schema);
  } catch (error) {
    throw unreadable(file, error);
  }
}

export async function readJsonLines<T>(
  directory: string,
  file: string,
  schema: z.ZodType<T>,
  take: (value: T) => void,
): Promise<void> {
  let line = 0;
  try {
    for await (const batch of splitLines(createReadStream(join(directory, file)))) {
      for (const text of batch) {
        take(parse(text, schema));
        line++;
      }
    }
  } catch (error) {
    throw unreadable(codeOf(error) ? file : `${file}:${line}`, error);
  }
}

function parse<T>(text: string, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(JSON.parse(text), EXPLAINED);
  if (parsed.success) return parsed.data;
  throw new Error(showProblems(parsed.error.issues));
}

function unreadable(place: string, error: unknown): InvalidError {
  return new InvalidError(
    codeOf(error) === 'ENOENT' ? `${place} is missing` : `${place} can't be read: ${messageOf(error)}`,
  );
}
