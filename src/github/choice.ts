import { existsSync } from 'node:fs';
import { z } from 'zod';
import { Source } from '../catalog/document.ts';
import { UsageError } from '../formats/errors.ts';
import { detectProjects } from '../subject/detect.ts';
import { findProposedChange } from './event.ts';
import { findCheckedOut } from './git.ts';
import { findAskedVersion, type Inputs, listOwnManifests, loadClient } from './inputs.ts';

/** What the gate must know about how the client was chosen. Only the job that packs it can tell. */
export const Choice = z.object({
  /** Each says that the client may not be the one that was meant. */
  warnings: z.array(z.string()),
  /** The commit of the candidate's directory, which may be a checkout of its own. */
  candidateCommit: z.string().optional(),
});
export type Choice = z.infer<typeof Choice>;

/** Refuses inputs that would test a published client in place of the checkout's package, and warns where they might. */
export async function checkChoice(inputs: Inputs): Promise<Choice> {
  const { package: client, candidate } = loadClient(inputs).manifest;
  if (candidate !== undefined) return { warnings: [], candidateCommit: await findCheckedOut(candidate) };
  if (!client) return { warnings: [] };
  const published = `the published ${client.name} ${client.version}`;
  const file = listOwnManifests(inputs.subject).find(existsSync);

  if (inputs.subject === undefined && file === undefined) {
    const projects = detectProjects();
    const isOwn = projects.some(({ ecosystem, name }) => ecosystem === client.ecosystem && name === client.name);
    if (isOwn && inputs.version !== undefined) return { warnings: [] };
    const cause = 'There is no testlab.yaml and no input "subject"';
    const remedy = 'Run `npx testlab init` and commit testlab.yaml, or give the input "subject"';
    const [project] = projects;
    if (!project) return { warnings: [`${cause}, so this tests ${published} and no code of yours. ${remedy}.`] };
    throw new UsageError(
      `${cause}, so this would test ${published} and not this checkout, which has the package ${project.name} in ${project.file}. ${remedy} with "candidate" or "version".`,
    );
  }

  // Every manifest has a `package.version` to fall back on, so only a `version` beside `extends` asks for one.
  const isPinned = file !== undefined && Object.hasOwn(new Source(file).value as object, 'version');
  if (!findProposedChange() || isPinned || findAskedVersion(inputs) !== undefined) return { warnings: [] };
  const remedy = file === undefined ? 'give the input "candidate"' : `give ${file} a \`candidate\``;
  return {
    warnings: [
      `This tests ${published}, and not the code of this pull request. To test that code, ${remedy}. If you do mean a published version, give the input "version".`,
    ],
  };
}
