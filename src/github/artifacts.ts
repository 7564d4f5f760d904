import { readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import client, { type Artifact, GHESNotSupportedError } from '@actions/artifact';
import { InvalidError, messageOf } from '../formats/errors.ts';
import { digestFile } from '../system/digest.ts';
import { makeScratch } from '../system/scratch.ts';
import { listTree } from '../system/tree.ts';
import type { Inputs } from './inputs.ts';
import { DiskQuota, extractZip } from './zip.ts';

/** What a job of this run has uploaded: a plan, a cell's shard, complete evidence, or a notice that it has no plan. */
export interface Upload extends Artifact {
  kind: 'plan' | 'shard' | 'evidence' | 'unplanned';
  /** The cell of a shard. It is empty for the other kinds. */
  cell: string;
  attempt: number;
}

export class NoArtifactsError extends InvalidError {}

const PART = /^testlab-(?<key>[0-9a-f]{8})-(?<kind>plan|shard)(?:-(?<cell>.+))?-attempt-(?<attempt>\d+)$/;
const RESULT = /^testlab-(?<kind>evidence|unplanned)-.+-(?<key>[0-9a-f]{8})-attempt-(?<attempt>\d+)$/;

type Owner = Pick<Inputs, 'key' | 'attempt'>;

/** The attempt is in the name, as a name can be uploaded only once and every attempt counts. */
export function uploadName({ key, attempt }: Owner, cell?: string): string {
  return `testlab-${key}-${cell === undefined ? 'plan' : `shard-${cell}`}-attempt-${attempt}`;
}

/** The name of what a job leaves behind. `id` is one that no other job has. */
export function resultName(
  { key, attempt }: Owner,
  kind: 'evidence' | 'report' | 'statement' | 'refused' | 'unplanned',
  id: string,
): string {
  return `testlab-${kind}-${id}-${key}-attempt-${attempt}`;
}

/**
 * Lists this key's uploads. It uses the run's artifact service, which unlike the REST API needs no permission and no
 * paging.
 */
export async function listUploads({ key }: Inputs): Promise<Upload[]> {
  const { artifacts } = await callService("list this run's artifacts", () => client.listArtifacts());
  return parseUploads(artifacts, key);
}

/** The uploads of one qualification and subject among a run's artifacts, oldest attempt first. */
export function parseUploads(artifacts: Artifact[], key: string): Upload[] {
  return artifacts
    .flatMap((artifact): Upload[] => {
      const parts = (PART.exec(artifact.name) ?? RESULT.exec(artifact.name))?.groups;
      if (parts?.key !== key) return [];
      const kind = parts.kind as Upload['kind'];
      return [{ ...artifact, kind, cell: parts.cell ?? '', attempt: Number(parts.attempt) }];
    })
    .sort((a, b) => a.attempt - b.attempt);
}

export async function upload(name: string, directory: string, { retentionDays }: Inputs): Promise<void> {
  const files = (await listTree(directory)).files.map((file) => join(directory, file));
  await callService(`upload ${name}`, () => client.uploadArtifact(name, files, directory, { retentionDays }));
}

/** Where artifacts are downloaded to. Each gets a folder of its own, and together they can't fill the disk. */
export class Downloads {
  /** The folder that holds each artifact's zip as it arrived, even a damaged one. */
  readonly received: string;
  private readonly root: string;
  private readonly quota: DiskQuota;

  private constructor(root: string, received: string, quota: DiskQuota) {
    this.root = root;
    this.received = received;
    this.quota = quota;
  }

  static async open(): Promise<Downloads> {
    const [{ path }, received] = [await makeScratch('inbox'), await makeScratch('received')];
    return new Downloads(path, received.path, await DiskQuota.of(path));
  }

  /** Gives the folder into which the artifact was extracted. */
  async fetch({ id, name, size, digest }: Artifact): Promise<string> {
    const [path, folder] = [join(this.root, `${id}.download`), join(this.root, String(id))];
    const zip = join(this.received, `${id}-${name.replace(/[^\w.-]/g, '_').slice(0, 200)}.zip`);
    await callService(`download ${name}`, async () => {
      this.quota.take(size);
      // The client's own extraction has no limits, and never ends on a zip that was cut short.
      await client.downloadArtifact(id, { path, skipDecompress: true });
      await rename(join(path, (await readdir(path))[0] ?? ''), zip);
      if (digest && digest !== `sha256:${await digestFile(zip)}`)
        throw new InvalidError("what arrived doesn't have the digest that was uploaded");
    });
    await callService(`extract ${name}`, () => extractZip(zip, folder, this.quota));
    return folder;
  }
}

async function callService<T>(purpose: string, request: () => Promise<T>): Promise<T> {
  try {
    return await request();
  } catch (error) {
    if (error instanceof GHESNotSupportedError) {
      throw new NoArtifactsError(
        `Testlab can't ${purpose} on GitHub Enterprise Server, which its artifact client doesn't support. Only the mode "all" works there.`,
      );
    }
    const cause = messageOf(error);
    const hint = cause.includes('(409)')
      ? '. Another job of this run has the same mode and inputs. Give each qualification its own "key".'
      : '';
    throw new InvalidError(`Testlab could not ${purpose}: ${cause}${hint}`);
  }
}
