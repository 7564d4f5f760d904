// A cell may give the subject other variables, options and styles than its manifest does, so that one qualification covers a
// client's own matrix of back ends and native settings.
import { z } from 'zod';
import { UsageError } from './errors.ts';
import { unknownName } from './issues.ts';
import { Style, type Styles } from './styles.ts';
import { type Subject, SubjectManifest } from './subject.ts';

export const CellSettings = z.strictObject({
  env: SubjectManifest.shape.env.unwrap().describe("Variables that are added to the subject's `env`.").optional(),
  options: SubjectManifest.shape.options
    .unwrap()
    .describe("Settings that are added to the subject's `options`, one by one.")
    .optional(),
  style: Style.describe("For some jobs, the one among the subject's `styles` that every scenario runs in.").optional(),
});
export type CellSettings = z.infer<typeof CellSettings>;

/** The subject as a cell runs it, which is how each of the cell's runs seals it. */
export function withSettings(subject: Subject, { env, options = {}, style }: CellSettings): Subject {
  const merged = Object.entries(options).map(([kind, added]) => [
    kind,
    { ...subject.options[kind as keyof Subject['options']], ...added },
  ]);
  return {
    ...subject,
    env: { ...subject.env, ...env },
    options: { ...subject.options, ...Object.fromEntries(merged) },
    ...(style && { styles: narrowStyles(subject, style) }),
  };
}

function narrowStyles({ id, styles = {} }: Subject, style: Style): Styles {
  for (const [job, name] of Object.entries(style)) {
    const names = Object.hasOwn(styles, job) ? styles[job] : undefined;
    if (!names) throw new UsageError(`the styles of ${id}: ${unknownName('job', job, Object.keys(styles))}`);
    if (!names.includes(name))
      throw new UsageError(`the styles of ${id} for ${job}: ${unknownName('style', name, names)}`);
  }
  return { ...styles, ...Object.fromEntries(Object.entries(style).map(([job, name]) => [job, [name]])) };
}

/** Each of a cell's settings as a name and a value, such as `BACKEND` and `rust`, or `producer.linger` and `5`. */
export function listSettings({ env = {}, options = {}, style = {} }: CellSettings): [name: string, value: string][] {
  const native = Object.entries(options).flatMap(([kind, settings]) =>
    Object.entries(settings).map(([name, value]): [string, string] => [
      `${kind}.${name}`,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  );
  return [...Object.entries(env), ...native, ...Object.entries(style)];
}
