import { isDeepStrictEqual } from 'node:util';
import { InvalidError, UsageError } from '../../formats/errors.ts';
import { chooseSealedSubject } from '../../library/subject.ts';
import { qualifyAdHoc } from '../../qualification/ad-hoc.ts';
import { verifyEvidence } from '../../qualification/verify.ts';
import { resolveSubject } from '../../subject/resolve.ts';
import { newTask } from '../output.ts';
import { executeAndPrint, type Flags } from '../session.ts';
import { tell } from '../terminal.ts';

export async function reproduce(directory: string, flags: Flags): Promise<number> {
  const sealed = await verifyEvidence(directory);
  if ('plan' in sealed)
    throw new UsageError(`${directory} holds several runs. Name one of the directories under its cells.`);
  const task = newTask();
  const resolved = await resolveSubject(chooseSealedSubject(sealed.subject, directory, flags), task);
  if ([flags.subject, flags.candidate, flags.version].every((given) => given === undefined)) {
    const { subject } = resolved;
    if (subject.package?.sha256 !== sealed.subject.package?.sha256)
      throw new InvalidError(
        `The registry's ${sealed.subject.package?.name} no longer has the checksum that was sealed.`,
      );
    if (!isDeepStrictEqual(subject.sources, sealed.subject.sources))
      tell('The bundled adapter has changed since this run was sealed.');
  }
  const choice = { ...sealed.environment, kafka: sealed.environment.kafka ?? undefined };
  return executeAndPrint(qualifyAdHoc([sealed.scenario], choice, 1, sealed.manifest.witnesses), resolved, flags, {
    task,
  });
}
