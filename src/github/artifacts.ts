import { join } from 'node:path';
import client, { type Artifact, GHESNotSupportedError } from '@actions/artifact';
import { InvalidError, messageOf } from '../formats/errors.ts';
import { listTree } from '../system/digest.ts';
import type { Inputs } from './inputs.ts';

/** A plan, or a cell's shard, that a job of this run has uploaded. */
export interface Upload extends Artifact {
  kind: 'plan' | 'shard';
  /** Empty for a plan. */
  cell: string;
  attempt: number;
}

export class NoArtifactsError extends InvalidError {}

const NAME = /^testlab-(?<key>[0-9a-f]{8})-(?<kind>plan|shard)(?:-(?<cell>.+))?-attempt-(?<attempt>\d+)$/;

/** The attempt is in the name, as a name can be uploaded only once and every attempt counts. */
export function uploadName({ key, attempt }: Pick<Inputs, 'key' | 'attempt'>, cell?: string): string {
  return `testlab-${key}-${cell === undefined ? 'plan' : `shard-${cell}`}-attempt-${attempt}`;
}

export async function listUploads({ key }: Inputs): Promise<Upload[]> {
  const { artifacts } = await ask("list this run's artifacts", () => client.listArtifacts());
  return recognize(artifacts, key);
}

/** The uploads of one qualification and subject among a run's artifacts, oldest attempt first. */
export function recognize(artifacts: Artifact[], key: string): Upload[] {
  return artifacts
    .flatMap((artifact): Upload[] => {
      const parts = NAME.exec(artifact.name)?.groups;
      if (parts?.key !== key) return [];
      const kind = parts.kind === 'plan' ? 'plan' : 'shard';
      return [{ ...artifact, kind, cell: parts.cell ?? '', attempt: Number(parts.attempt) }];
    })
    .sort((a, b) => a.attempt - b.attempt);
}

export async function upload(name: string, directory: string): Promise<void> {
  const files = (await listTree(directory)).files.map((file) => join(directory, file));
  await ask(`upload ${name}`, () => client.uploadArtifact(name, files, directory));
}

/** Extracts an artifact into a folder of its own below `parent`, and gives that folder. */
export async function download({ id, name, digest }: Artifact, parent: string): Promise<string> {
  const path = join(parent, String(id), name);
  const { digestMismatch } = await ask(`download ${name}`, () =>
    client.downloadArtifact(id, { path, expectedHash: digest }),
  );
  if (digestMismatch) throw new InvalidError(`The download of ${name} doesn't have the digest that was uploaded.`);
  return path;
}

async function ask<T>(purpose: string, request: () => Promise<T>): Promise<T> {
  try {
    return await request();
  } catch (error) {
    if (error instanceof GHESNotSupportedError) {
      throw new NoArtifactsError(
        `Testlab can't ${purpose} on GitHub Enterprise Server, which its artifact client doesn't support. Only the mode "all" works there.`,
      );
    }
    throw new InvalidError(`Testlab could not ${purpose}: ${messageOf(error)}`);
  }
}
