import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSeq, parseDocument } from 'yaml';
import type { Project } from '../../subject/detect.ts';
import { packageRoot } from '../../system/paths.ts';

const WORKFLOWS = ['testlab-pr.yml', 'testlab-release.yml', 'testlab-nightly.yml'];

/** The shipped workflows by their paths in a client's repository, with what the project needs before it is packed. */
export function writeWorkflows({ build, node }: Pick<Project, 'build' | 'node'> = {}): [string, string][] {
  return WORKFLOWS.map((name) => {
    const shipped = readFileSync(join(packageRoot, 'workflows', name), 'utf8');
    return [`.github/workflows/${name}`, build || node ? adapt(shipped, build, node) : shipped];
  });
}

function adapt(workflow: string, build: string | undefined, node: string | undefined): string {
  const document = parseDocument(workflow);
  for (const job of Object.keys(document.toJS().jobs)) {
    const steps = document.getIn(['jobs', job, 'steps']);
    if (isSeq(steps)) {
      const added = [
        ...(node ? [{ uses: 'actions/setup-node@v6', with: { 'node-version': node } }] : []),
        ...(build ? [{ run: build }] : []),
      ];
      steps.items.splice(-1, 0, ...added.map((step) => document.createNode(step)));
    } else {
      if (node) document.setIn(['jobs', job, 'with', 'node-version'], node);
      if (build) document.setIn(['jobs', job, 'with', 'build'], build);
    }
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
