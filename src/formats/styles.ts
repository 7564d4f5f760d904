// A client often has several APIs for one job, such as a handler for each record and one for each batch. A subject lists
// them as its styles, and each run drives one style of each job.
import { z } from 'zod';
import { Name } from './values.ts';

/** For each job, the names of the ways in which the adapter can do it. */
export const Styles = z.record(
  Name,
  z
    .array(Name)
    .min(1, 'name at least one style')
    .refine((names) => new Set(names).size === names.length, 'a style is named twice'),
);
export type Styles = z.infer<typeof Styles>;

/** One style for each job. */
export const Style = z.record(Name, Name);
export type Style = z.infer<typeof Style>;
