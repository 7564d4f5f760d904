import { z } from 'zod';
import { Name } from './values.ts';

/** Axes. A list binds `$<axis>` to each item in turn. A map gives each label the variables that it binds. */
export const Variants = z.record(
  Name,
  z.union([z.array(z.union([Name, z.int(), z.boolean()])), z.record(Name, z.record(z.string(), z.unknown()))]),
);
