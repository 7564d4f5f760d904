import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { DEFAULT_FILES } from '../../catalog/subjects.ts';
import { messageOf, UsageError } from '../../formats/errors.ts';
import { plain } from '../../report/text.ts';
import { detectProjects, PROJECT_FILES } from '../../subject/detect.ts';
import { warnIfCheckoutIsUntested } from '../init/checkout.ts';
import { type Client, identifyClient, writeManifest } from '../init/manifest.ts';
import { findPreparation } from '../init/preparation.ts';
import { scaffoldFor } from '../init/scaffold.ts';
import { UNPUBLISHED_ACTION, usesUnpublishedAction, writeWorkflows } from '../init/workflows.ts';
import { print, printJson, tell } from '../terminal.ts';

export function init({ action, adapter, json }: { action?: string; adapter?: boolean; json?: boolean }): void {
  const client = identifyClient(detectProjects());
  const manifest = DEFAULT_FILES.find(isTaken) ?? 'testlab.yaml';
  const scaffold = adapter ? scaffoldFor(client) : undefined;
  const workflows = writeWorkflows(findPreparation(client), action);
  const files: [string, string][] = [
    [manifest, writeManifest(client, scaffold?.fields)],
    ...workflows,
    ...(scaffold?.files ?? []),
  ];
  const written = files.filter(([path, content]) => create(path, content)).map(([path]) => path);
  const kept = files.map(([path]) => path).filter((path) => !written.includes(path));
  if (kept.includes(manifest)) warnIfCheckoutIsUntested(manifest);
  const unusable = workflows.map(([path]) => path).filter(usesUnpublishedAction);
  if (unusable.length > 0) warnOfUnpublishedAction(unusable);
  if (json) {
    printJson({ project: client.project ?? null, extends: client.bundled?.id ?? null, written, kept });
    return;
  }
  let next = `Next: write an adapter, and fill in each TODO in ${manifest}. The workflows fail until then.`;
  if (scaffold) {
    const fields = Object.entries(scaffold.fields).map(([name, words]) => `\`${name}: [${words.join(', ')}]\``);
    const wiring = kept.includes(manifest) ? `set ${fields.join(' and ')} in ${manifest}, ` : '';
    next = `Next: ${wiring}fill in each TODO in ${scaffold.files[0]?.[0]}, and run \`testlab check\`.`;
  } else if (client.bundled || kept.includes(manifest)) {
    const ready = unusable.length > 0 ? `${manifest}, but not yet the workflows` : 'these files';
    next = `Next: try \`testlab run\`, and commit ${ready}.`;
  }
  const lines = [...written.map((path) => `  wrote ${path}`), ...kept.map((path) => `  kept  ${path}, which exists`)];
  print([describe(client), ...lines, next].map(plain).join('\n'));
}

function warnOfUnpublishedAction(workflows: string[]): void {
  tell(`Warning: the action ${UNPUBLISHED_ACTION} is not published, and Testlab does not own that name.`);
  tell(
    `Do not commit ${workflows.map((path) => basename(path)).join(', ')} yet: whoever took the name would get their permissions.`,
  );
  tell("Release the action from a repository of yours, as Testlab's docs/github-actions.md describes.");
  tell('Then delete those workflows, and run `testlab init --action OWNER/REPO@v1`.');
}

function describe({ project, bundled }: Client): string {
  if (!project) return `Found no package here: none is named in ${PROJECT_FILES.join(', ')}.`;
  const adapter = bundled
    ? `The bundled subject ${bundled.id} has its adapter.`
    : 'No bundled subject is that package.';
  return `Found the ${project.ecosystem} package ${project.name} in ${project.file}. ${adapter}`;
}

/** Whether anything exists at a path, even a broken link. */
function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Writes a new file. Returns false if the path is taken. */
function create(path: string, content: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (isTaken(path)) return false;
    writeFileSync(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    throw new UsageError(`${path} can't be written: ${messageOf(error)}`);
  }
}
