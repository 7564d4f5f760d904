import type { Task } from '../../system/cache.ts';

export interface PackageIdentity {
  name: string;
  version: string;
}

/** How one language's packages are fetched, packed and installed, always through its own package manager. */
export interface Ecosystem {
  /** The program that fetches packages. */
  manager: string;
  /** What a package file's name ends with. */
  extension: string;
  /** The names of files that hold sources and no package. `pack` takes one as it does a checkout. */
  sourceArchive?: RegExp;
  /** Downloads an exact version into `directory`, and gives the file's path. */
  fetch(identity: PackageIdentity, directory: string, task: Task): Promise<string>;
  /** The versions of a package that its registry has, in any order. */
  versions(name: string, task: Task): Promise<string[]>;
  /** Packs a checkout into `directory`, and gives the file's path. `name` picks from a checkout of several packages. */
  pack(checkout: string, directory: string, task: Task, name: string): Promise<string>;
  /** Reads the name and the version from a package file. */
  identify(file: string, task: Task): Promise<PackageIdentity>;
  /** Makes the adapter whose files are in `directory` ready to run against the package `name`, in `file`. */
  install(file: string, directory: string, task: Task, name?: string): Promise<void>;
  /**
   * Where `install` only fills the folder `packages`, and needs few of the adapter's files for that: which of them. An edit of any
   * other then installs nothing again.
   */
  dependencies?(files: string[], directory: string): { inputs: string[]; packages: string } | undefined;
  /** What an installation depends on beside the package and the adapter, found without the network. */
  toolchain(task: Task): Promise<unknown>;
  /** Rejects if this machine lacks what this one package needs beyond the toolchain. */
  check?(name: string, task: Task): Promise<void>;
  /** What decides which file `fetch` gives, where a version has several. It is found without the network. */
  platform?(task: Task): Promise<unknown>;
  /** Variables that the adapter installed in `directory` needs. The manifest's own variables override them. */
  env?(directory: string): Record<string, string>;
  /** The program to run for the first word of the adapter's command, where that is not simply the one on PATH. */
  program?(name: string, task: Task): Promise<string | undefined>;
}
