import { z } from 'zod';
import { Capability } from '../../src/formats/capabilities.ts';
import { BundleManifest, BundleVerdict, RunManifest } from '../../src/formats/evidence.ts';
import { HistoryEntry } from '../../src/formats/history.ts';
import { Observation } from '../../src/formats/observation.ts';
import { ErrorKind } from '../../src/formats/protocol/failure.ts';
import { COMMAND_NAMES, Event, envelope, payloadShape } from '../../src/formats/protocol/index.ts';
import { Pack, Plan, Qualification } from '../../src/formats/qualification.ts';
import { ACTIONS, type Action, Scenario, stepShapes } from '../../src/formats/scenario.ts';
import { StateObservation } from '../../src/formats/state.ts';
import { ExtendingManifest, SubjectManifest } from '../../src/formats/subject.ts';
import { Variants } from '../../src/formats/variants.ts';
import { Verdict } from '../../src/formats/verdict.ts';
import { ManifestVersion } from '../../src/formats/versions.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** `input` is what a person may write, and `output` what Testlab sends or seals. */
export function toJsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  return z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
}

export function jsonSchemas(): Record<string, JsonSchema> {
  const commands = COMMAND_NAMES.map((name) =>
    z.strictObject({ ...envelope, command: z.literal(name), ...payloadShape(name) }),
  );
  const typed = {
    pack: Pack,
    qualification: Qualification,
    subject: z.union([SubjectManifest, ExtendingManifest]),
    event: Event,
  };
  const written = {
    command: z.union(commands),
    history: HistoryEntry,
    observation: Observation,
    'state-observation': StateObservation,
    plan: Plan,
    manifest: z.union([RunManifest, BundleManifest]),
    verdict: z.union([Verdict, BundleVerdict]),
  };
  return Object.fromEntries([
    ['scenario', widen(shareLists(toJsonSchema(scenarioFile(), 'input')))],
    ...Object.entries(typed).map(([name, schema]) => [name, widen(toJsonSchema(schema, 'input'))]),
    ...Object.entries(written).map(([name, schema]) => [name, widen(toJsonSchema(schema, 'output'), false)]),
  ]);
}

/** A scenario file. One with variants may have a `$name` anywhere, so an editor can check only its outline. */
function scenarioFile(): z.ZodType {
  const steps = (Object.keys(ACTIONS) as Action[]).map((action) => {
    const { args, expect } = stepShapes(action);
    return z.strictObject({
      [action]: z.strictObject(args).describe(ACTIONS[action].summary),
      expect: z.strictObject(expect).optional(),
    });
  });
  const plain = Scenario.partial({ id: true }).extend({ steps: z.array(z.union(steps)).min(1) });
  return z.union([
    plain,
    z.looseObject({ schema: ManifestVersion, title: z.string(), variants: Variants, steps: z.array(z.unknown()) }),
  ]);
}

/** Every step can name any capability and any kind of error, so each of those lists is written once and referred to. */
function shareLists(schema: JsonSchema): JsonSchema {
  const $defs: Record<string, JsonSchema> = {
    capability: { type: 'string', enum: Capability.options },
    error: { type: 'string', enum: [...ErrorKind.options, 'any'] },
  };
  let text = JSON.stringify(schema);
  for (const [name, list] of Object.entries($defs))
    text = text.replaceAll(JSON.stringify(list), JSON.stringify({ $ref: `#/$defs/${name}` }));
  return { ...JSON.parse(text), $defs };
}

/** Lets a list that may be written as its only item be either, and drops the mark that says so. */
function widen(value: unknown, isTyped = true): unknown {
  if (Array.isArray(value)) return value.map((item) => widen(item, isTyped));
  if (value === null || typeof value !== 'object') return value;
  const { oneOrMany, ...rest } = Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, widen(item, isTyped)]),
  );
  if (!oneOrMany || !isTyped || rest.items === undefined) return rest;
  const { type, items, ...annotations } = rest;
  return { ...annotations, anyOf: [items, { type, items }] };
}
