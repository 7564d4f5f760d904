import { loadQualification } from '../../catalog/qualifications.ts';
import { describeSubject } from '../../formats/subject.ts';
import { lazyResultOf } from '../../library/result.ts';
import { chooseSubject } from '../../library/subject.ts';
import { aggregate } from '../../qualification/aggregate.ts';
import { makePlan } from '../../qualification/plan.ts';
import { exitCodeOf } from '../../qualification/present.ts';
import { plain } from '../../report/text.ts';
import { resolveSubject } from '../../subject/resolve.ts';
import { keepHeapSmall, keepHeapSmallForSoak } from '../../system/heap.ts';
import { newTask, printBundle } from '../output.ts';
import { executeAndPrint, type Flags } from '../session.ts';
import { print, printJson, printLargeJson, tell } from '../terminal.ts';

type Options = Flags & { qualification: string };

export async function plan(options: Options): Promise<void> {
  const qualification = loadQualification(options.qualification);
  const { subject } = await resolveSubject(chooseSubject(options), newTask());
  const made = makePlan(qualification, subject);
  if (options.json) return printJson(made);
  print(plain(`${made.qualification} for ${describeSubject(subject)}, plan ${made.digest}`));
  for (const { id, gating, attempts, scenarios, explore, unsupported, not_applicable } of made.cells) {
    const gaps = `${unsupported.length} unsupported, ${not_applicable.length} not applicable`;
    const work = explore
      ? `explores for ${explore.budget / 1000} s`
      : `${scenarios.length} scenarios${attempts > 1 ? ` × ${attempts}` : ''}, ${gaps}`;
    print(`  ${id}: ${work}${gating ? '' : ' (not gating)'}`);
  }
}

export async function qualify(options: Options): Promise<number> {
  const qualification = loadQualification(options.qualification);
  if (qualification.cells.some(({ id, soak }) => soak && (options.cell ?? id) === id)) keepHeapSmallForSoak();
  return executeAndPrint(qualification, chooseSubject(options), options);
}

export async function aggregateShards({
  qualification,
  shard,
  evidence,
  json,
}: Options & { shard: string[] }): Promise<number> {
  keepHeapSmall();
  const { signal } = newTask();
  const bundle = await aggregate({
    qualification: loadQualification(qualification),
    shards: shard,
    evidence,
    signal,
    warn: tell,
  });
  if (!json) return printBundle(bundle, json);
  await printLargeJson(lazyResultOf(bundle));
  return exitCodeOf(bundle.verdict);
}
