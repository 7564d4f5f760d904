import { isDeepStrictEqual } from 'node:util';
import { Document, isCollection, isMap, isSeq, visit } from 'yaml';
import type { z } from 'zod';
import { wordsOfCase } from '../formats/exploration.ts';
import { faultFamiliesOf } from '../formats/faults/usage.ts';
import { type Scenario, type Step, stepShapes } from '../formats/scenario.ts';

/** A scenario as a person would have typed it: no defaults, and a step on a line. */
export function writeScenarioFile(scenario: Scenario, comment: string): string {
  const { schema, id, title, style, deadline, topics, groups, steps } = scenario;
  const document = new Document(
    {
      schema,
      // A known failure covers an explored case by its ID.
      ...(wordsOfCase(id) && { id }),
      title,
      ...(style !== undefined && { style }),
      // Under faults the steps may need all their bounds, which the default deadline has no room for.
      ...(faultFamiliesOf(scenario).size > 0 && { deadline }),
      topics: Object.fromEntries(
        Object.entries(topics).map(([name, { partitions, absent }]) => [
          name,
          { partitions, ...(absent && { absent }) },
        ]),
      ),
      ...(groups && { groups }),
      steps: steps.map(withoutDefaults),
    },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = comment.replace(/^/gm, ' ');
  visit(document, {
    Pair(_, { key, value }) {
      const holdsSteps = ['steps', 'actors.start', 'actors'].includes(String(key)) || isListOfSteps(value);
      if (holdsSteps || !isCollection(value)) return undefined;
      value.flow = true;
      return visit.SKIP;
    },
  });
  return document.toString({ lineWidth: 120 });
}

function isListOfSteps(value: unknown): boolean {
  return isSeq(value) && value.items.some(isMap);
}

function withoutDefaults({ action, args, expect }: Step): object {
  const shape = stepShapes(action).args as Record<string, z.ZodType | undefined>;
  const given = Object.entries(args)
    .filter(([field, value]) => !isDeepStrictEqual(value, shape[field]?.safeParse(undefined).data))
    .map(([field, value]) => [field, isLoneItem(value, shape[field]) ? value[0] : value]);
  const actors =
    action === 'actors.start' && Object.entries(args.actors).map(([name, inner]) => [name, inner.map(withoutDefaults)]);
  return {
    [action]: { ...Object.fromEntries(given), ...(actors && { actors: Object.fromEntries(actors) }) },
    ...(Object.keys(expect).length > 0 && { expect }),
  };
}

/** Whether a list has one item, and its field accepts that item in place of the list. */
function isLoneItem(value: unknown, field: z.ZodType | undefined): value is [unknown] {
  return Array.isArray(value) && value.length === 1 && isDeepStrictEqual(field?.safeParse(value[0]).data, value);
}
