import { z } from 'zod';

/** A package that the current directory builds. */
export interface Project {
  ecosystem: string;
  name: string;
  version?: string;
  /** The project file that describes it. */
  file: string;
  /** The folder to pack, where that is not the one that holds `file`. */
  folder?: string;
  /** What a runner must do before it can be packed. */
  build?: string;
  /** The versions of Node that it needs, if a runner's own may not do. */
  node?: string;
}

/** What one project file says. */
export type ProjectFile = Pick<Project, 'version' | 'build' | 'node'> & {
  name?: string;
  /** Globs for the folders of a workspace's other packages. */
  members?: string[];
  /** The version of each member that gives none of its own. */
  membersVersion?: string;
  /** Whether the file may be there only to install Testlab, beside a client in another language. */
  isTooling?: boolean;
};

/**
 * These schemas read a field as undefined if it is absent or has another type, as when it is inherited from a
 * workspace.
 */
export const text = z.string().optional().catch(undefined);
export const list = z.array(z.string()).optional().catch(undefined);
export const table = <T extends z.ZodRawShape>(shape: T): z.ZodType<z.output<z.ZodObject<T>> | undefined> =>
  z.object(shape).optional().catch(undefined);
export const named = table({ name: text, version: text });
