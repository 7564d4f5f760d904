import { existsSync } from 'node:fs';
import picomatch from 'picomatch';
import { bundledNames } from '../../catalog/bundled.ts';
import { needsOf } from '../../catalog/needs.ts';
import { loadPack } from '../../catalog/packs.ts';
import { loadQualification } from '../../catalog/qualifications.ts';
import { bundledScenarios, matcherFor } from '../../catalog/scenarios.ts';
import { DEFAULT_FILES, loadSubject } from '../../catalog/subjects.ts';
import { validateBundled, validateFiles } from '../../catalog/validate.ts';
import { UsageError } from '../../formats/errors.ts';
import { unknownName } from '../../formats/issues.ts';
import { plain } from '../../report/text.ts';
import { CONTRACTS, isContract, VALIDITY } from '../../verifier/contracts.ts';
import { print, printJson } from '../terminal.ts';

/** The details are worked out only for what is listed, as a pack or a qualification takes seconds to load. */
interface Item {
  id: string;
  details: () => { title: string } & Record<string, unknown>;
}

const LISTS = new Map<string, () => Item[]>([
  [
    'scenarios',
    () =>
      bundledScenarios().map((scenario) => ({
        id: scenario.id,
        details: () => ({ title: scenario.title, needs: needsOf(scenario) }),
      })),
  ],
  [
    'contracts',
    () =>
      Object.entries(CONTRACTS).map(([id, title]) => ({
        id,
        details: () => ({ title, verdict: id in VALIDITY ? 'invalid' : 'failed' }),
      })),
  ],
  [
    'subjects',
    () =>
      bundledNames('subject').map((id) => ({
        id,
        details() {
          const { package: client, capabilities } = loadSubject(id).manifest;
          return {
            title: `${client?.name} ${client?.version}, from ${client?.ecosystem}`,
            package: client,
            capabilities,
          };
        },
      })),
  ],
  [
    'packs',
    () =>
      bundledNames('pack').map((id) => ({
        id,
        details() {
          const scenarios = loadPack(id).map((scenario) => scenario.id);
          return { title: `${scenarios.length} scenarios`, scenarios };
        },
      })),
  ],
  [
    'qualifications',
    () =>
      bundledNames('qualification').map((id) => ({
        id,
        details() {
          const cells = loadQualification(id).cells.map((cell) => cell.id);
          return { title: `${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}`, cells };
        },
      })),
  ],
]);

export function list(what: string, patterns: string[], { json }: { json?: boolean }): void {
  const all = LISTS.get(what)?.();
  if (!all) throw new UsageError(unknownName('list', what, [...LISTS.keys()]));
  const ids = all.map(({ id }) => id);
  const matched = new Set(patterns.flatMap((pattern) => selectIds(what, pattern, ids)));
  const items = all
    .filter(({ id }) => patterns.length === 0 || matched.has(id))
    .map(({ id, details }) => ({ id, ...details() }));
  const width = Math.max(...items.map(({ id }) => id.length));
  if (json) printJson(items);
  else print(items.map(({ id, title }) => `${id.padEnd(width)}  ${title}`).join('\n'));
}

/** The IDs that an ID, a glob or a family such as `producer` or `PROD` stands for. None is an error. */
function selectIds(what: string, pattern: string, ids: string[]): string[] {
  const matches = matcherFor(
    what === 'contracts' ? [pattern, `${pattern}-*`].map((each) => each.toUpperCase()) : [pattern],
  );
  const selected = ids.filter((id) => matches(id));
  if (selected.length > 0) return selected;
  const singular = what.slice(0, -1);
  if (!picomatch.scan(pattern).isGlob) throw new UsageError(unknownName(singular, pattern, ids));
  throw new UsageError(`no ${singular} matches ${JSON.stringify(pattern)}. \`testlab list ${what}\` has them all.`);
}

export function validate(files: string[], { json }: { json?: boolean }): void {
  const checked = validateFiles(files.length > 0 ? files : DEFAULT_FILES.filter((file) => existsSync(file)));
  const bundled = files.length > 0 ? undefined : validateBundled();
  const lines = checked.map(({ file, kind }) => plain(`${file}: a valid ${kind}`));
  if (bundled)
    lines.push(
      `Bundled and valid: ${Object.entries(bundled)
        .map(([kind, count]) => `${count} ${kind}`)
        .join(', ')}`,
    );
  if (json) printJson({ files: checked, bundled });
  else print(lines.join('\n'));
}

export function explain(name: string): void {
  const id = name.toUpperCase();
  if (!isContract(id)) throw new UsageError(unknownName('contract', name, Object.keys(CONTRACTS)));
  print(`${id}  ${CONTRACTS[id]}`);
  print(
    id in VALIDITY
      ? "A run that breaks it is invalid: the fault is not the client's."
      : "A run that breaks it has failed: the fault is the client's.",
  );
}
