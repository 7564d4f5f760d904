import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Document, isSeq, parseDocument, type YAMLSeq } from 'yaml';
import { UsageError } from '../../formats/errors.ts';
import { packageRoot } from '../../system/paths.ts';
import type { Preparation } from './preparation.ts';

const WORKFLOWS = ['testlab-pr.yml', 'testlab-release.yml', 'testlab-nightly.yml'];
const SETUP_NODE = { uses: 'actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38', version: 'v6.5.0' };
/** What the shipped workflows call the action, until a release puts its own repository there. */
export const UNPUBLISHED_ACTION = 'testlab/qualify';

/**
 * The shipped workflows by their paths in a client's repository, with the steps that the client needs. `action` is
 * OWNER/REPO@REF, in place of the name that they are shipped with.
 */
export function writeWorkflows(preparation: Preparation, action?: string): [string, string][] {
  const [, repository, ref] = /^([\w-]+\/[\w.-]+)@(\w[\w./+-]*)$/.exec(action ?? '') ?? [];
  if (action !== undefined && ref === undefined)
    throw new UsageError(`--action takes OWNER/REPO@REF, such as acme/testlab@v1, and not ${JSON.stringify(action)}.`);
  return WORKFLOWS.map((name) => {
    const shipped = readFileSync(join(packageRoot, 'workflows', name), 'utf8');
    // Every other action that they use is one of GitHub's own.
    const named = ref
      ? shipped.replace(/(?<=uses: )(?!actions\/)[^/\s]+\/[^/@\s]+(\S*)@\S+/g, `${repository}$1@${ref}`)
      : shipped;
    return [`.github/workflows/${name}`, addPreparation(named, preparation)];
  });
}

export function usesUnpublishedAction(file: string): boolean {
  const isFile = statSync(file, { throwIfNoEntry: false })?.isFile() === true;
  return isFile && new RegExp(`uses: ["']?${UNPUBLISHED_ACTION}[/@]`).test(readFileSync(file, 'utf8'));
}

function addPreparation(workflow: string, preparation: Preparation): string {
  const document = parseDocument(workflow);
  for (const job of Object.keys(document.toJS().jobs)) {
    const steps = document.getIn(['jobs', job, 'steps']);
    if (isSeq(steps)) addSteps(document, steps, preparation);
    else
      for (const [input, value] of Object.entries(preparation))
        if (value !== undefined) document.setIn(['jobs', job, 'with', input], value);
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** The first of the shipped steps is the checkout, and the last is Testlab. */
function addSteps(document: Document, steps: YAMLSeq, preparation: Preparation): void {
  const { submodules, 'node-version': node, setup, build } = preparation;
  if (submodules) steps.setIn([0, 'with', 'submodules'], submodules);
  const uses = Object.assign(document.createNode(SETUP_NODE.uses), { comment: ` ${SETUP_NODE.version}` });
  const added = [
    node && { uses, with: { 'node-version': node } },
    setup && { name: 'Set up', run: setup },
    build && { name: 'Build', run: build },
  ];
  steps.items.splice(-1, 0, ...added.filter(Boolean).map((step) => document.createNode(step)));
}
