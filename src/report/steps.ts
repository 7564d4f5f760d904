// A scenario and its steps, as someone would write them: with no field that has its default value.
import { stringify } from 'yaml';
import type { z } from 'zod';
import type { Shape } from '../formats/protocol/define.ts';
import { ACTIONS, placeSteps, Scenario, type Step, stepShapes } from '../formats/scenario.ts';
import { plain } from './text.ts';

/** Such as `producer.send { on: p, as: s, topic: t }  expect { may_fail: any }`. */
export function describeStep({ action, args, expect }: Step): string {
  const shapes = stepShapes(action);
  // The steps of actors get lines of their own.
  const own = action === 'actors.start' ? { ...args, actors: Object.keys(args.actors) } : args;
  const expected = showFields(expect, shapes.expect);
  return [action, showFields(own, shapes.args), expected && ` expect ${expected}`].filter(Boolean).join(' ');
}

/** `needs` are the capabilities that a subject must have to run it. */
export function describeScenario(scenario: Scenario, needs: string[]): string {
  const { id, title, topics, groups = {}, cluster, proves = [] } = scenario;
  const placed = placeSteps(scenario.steps);
  const width = placed.reduce((widest, each) => Math.max(widest, each.id.length), 0);
  const topicShape = (Scenario.shape.topics.unwrap().valueType.out as z.ZodObject).shape;
  const settings = {
    Needs: needs.join(', '),
    Topics: Object.entries(topics)
      .map(([name, topic]) => `${name} ${showFields(topic, topicShape)}`.trim())
      .join(', '),
    Groups: showFields(groups, {}),
    Cluster: showFields(cluster ?? {}, {}),
    'Must also exercise': proves.join(', '),
  };
  const actions = [...new Set(placed.map(({ step }) => step.action))];
  const actionWidth = Math.max(...actions.map(({ length }) => length));
  const lines = [
    `${id}   ${title}`,
    ...Object.entries(settings).flatMap(([name, value]) => (value === '' ? [] : `  ${name}: ${value}`)),
    '',
    ...placed.map((each) => `  ${each.id.padEnd(width)}  ${describeStep(each.step)}`),
    '',
    ...actions.map((action) => `  ${action.padEnd(actionWidth)}  ${ACTIONS[action].summary}`),
  ];
  return lines.map(plain).join('\n');
}

/** Returns the empty string if every field has its default. */
function showFields(fields: object, shape: Shape): string {
  const given = Object.entries(fields).flatMap(([name, value]) => {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    const isDefault = JSON.stringify(value) === JSON.stringify(schema?.safeParse(undefined).data);
    return isDefault ? [] : [[name, schema ? shorten(value, schema) : value]];
  });
  if (given.length === 0) return '';
  const options = { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false } as const;
  return stringify(Object.fromEntries(given), options).trim();
}

/** A duration gets its unit, and a list of one item becomes that item where a scenario may write it so. */
function shorten(value: unknown, schema: z.ZodType): unknown {
  const { title, oneOrMany } = schema.meta() ?? {};
  if (title === 'milliseconds' && typeof value === 'number') return value % 1000 ? `${value}ms` : `${value / 1000}s`;
  if (oneOrMany && Array.isArray(value) && value.length === 1) return value[0];
  return 'innerType' in schema.def ? shorten(value, schema.def.innerType as z.ZodType) : value;
}
