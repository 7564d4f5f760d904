import { z } from 'zod';

export type Parser<T> = (value: unknown) => z.ZodSafeParseResult<T>;
type Fields = Record<string, unknown> | null | undefined;

/** The variants of a schema, and what tells which of them a value is meant for. */
interface Choice {
  tagOf(value: Fields): unknown;
  variants: Map<unknown, () => z.ZodType>;
}

const parsers = new WeakMap<z.ZodType, Parser<unknown>>();

/**
 * A quick `safeParse`, for files of a million lines. Each variant of a union is compiled apart, when it is first met: in
 * one function they are too large for V8 to optimise, and most files have few of them.
 */
export function parserOf<T>(schema: z.ZodType<T>): Parser<T> {
  const parser = parsers.get(schema) ?? compile(schema);
  parsers.set(schema, parser);
  return parser as Parser<T>;
}

function compile(schema: z.ZodType): Parser<unknown> {
  const choice = choiceIn(schema);
  if (!choice) {
    const compiled = z.compile(schema);
    return (value) => compiled.safeParse(value);
  }
  const met = new Map<unknown, Parser<unknown>>();
  return (value) => {
    const tag = choice.tagOf(value as Fields);
    const known = met.get(tag);
    if (known) return known(value);
    const variant = choice.variants.get(tag);
    if (!variant) return schema.safeParse(value);
    const parser = compile(variant());
    met.set(tag, parser);
    return parser(value);
  };
}

/** A discriminated union is a choice, and so is an object with one among its fields. */
function choiceIn(schema: z.ZodType): Choice | undefined {
  if (schema.def.checks?.length) return undefined;
  if (schema instanceof z.ZodDiscriminatedUnion) {
    const { discriminator } = schema.def;
    const variants = (schema.options as z.ZodType[]).flatMap((option) =>
      [...(option._zod.propValues?.[discriminator] ?? [])].map((tag) => [tag, () => option] as const),
    );
    return { tagOf: (value) => value?.[discriminator], variants: new Map(variants) };
  }
  if (!(schema instanceof z.ZodObject)) return undefined;
  for (const [name, field] of Object.entries(schema.shape)) {
    const inner = field instanceof z.ZodDiscriminatedUnion ? choiceIn(field) : undefined;
    if (!inner) continue;
    const variants = [...inner.variants].map(
      ([tag, variant]) => [tag, () => schema.extend({ [name]: variant() })] as const,
    );
    return { tagOf: (value) => inner.tagOf(value?.[name] as Fields), variants: new Map(variants) };
  }
  return undefined;
}
