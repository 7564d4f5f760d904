import { z } from 'zod';
import { CAPABILITIES } from '../../src/formats/capabilities.ts';
import { TARGETS } from '../../src/formats/faults/codes.ts';
import type { Shape } from '../../src/formats/protocol/define.ts';
import { CODES, ErrorKind, Failure } from '../../src/formats/protocol/failure.ts';
import { COMMAND_NAMES, COMMANDS, Event, envelope, payloadShape } from '../../src/formats/protocol/index.ts';
import { isInProtocol1 } from '../../src/formats/protocol/version-1.ts';
import { ACTIONS, type Action, isCommand } from '../../src/formats/scenario.ts';
import { PROTOCOL_VERSION } from '../../src/formats/versions.ts';
import { CONTRACTS, VALIDITY } from '../../src/verifier/contracts.ts';
import { EXCUSES } from '../../src/verifier/excuses.ts';
import { CHECKS } from '../../src/verifier/rules.ts';
import { page, table } from './markdown.ts';
import { type JsonSchema, toJsonSchema } from './schemas.ts';

/** Lists of values that are too long for a table's cell. A table gives the name, and the page of steps spells each out once. */
const NAMED_TYPES: Record<string, string[]> = { 'error kind': ErrorKind.options, API: Object.keys(TARGETS) };

export function referencePages(): Record<string, string> {
  return { 'docs/protocol.md': protocolPage(), 'docs/steps.md': stepsPage(), 'docs/contracts.md': contractsPage() };
}

function protocolPage(): string {
  const commands = COMMAND_NAMES.flatMap((name) => {
    const { summary, result } = COMMANDS[name];
    return [
      `### \`${name}\``,
      summary,
      fields(payloadShape(name), 'output'),
      result !== undefined && fields(result, 'input', 'Result'),
    ];
  });
  const events = Event.options.flatMap(({ shape: { event, ...shape }, description }) => [
    `### ${[...event.values].map((name) => `\`${name}\``).join(', ')}`,
    description ?? '',
    fields(shape, 'input', 'Field', false),
  ]);
  return page(
    `# Adapter protocol, version ${PROTOCOL_VERSION}`,
    'This page lists every command that Testlab sends to an adapter, and every event that the adapter sends back. [Writing an adapter](writing-an-adapter.md) has the rules that go with them. A field marked `?` may be left out or null. `[type]` is a list. `bytes` is null, a string of UTF-8 text, or `{ "base64": "…" }`. `int64` is a decimal string.',
    '## Commands',
    'A command is one line of JSON on stdin, with its name in `command`, and these fields:',
    fields(envelope, 'output'),
    ...commands,
    '## Events',
    'An event is one line of JSON on stdout, with its name in `event`. Every command gets exactly one `completed`, `failed` or `refused`.',
    ...events,
    '## Errors',
    fields(Failure.shape, 'input'),
    table(
      ['Kind', "Kafka's codes"],
      Object.entries(CODES).map(([kind, codes]) => [`\`${kind}\``, codes.join(', ')]),
    ),
    '## Capabilities',
    'A subject declares its capabilities in its manifest. "Since" is the version of the protocol that added each. A capability of version 2 needs `protocol: 2` in the manifest. An adapter of version 1 is taken to have `producer.null_records` and `consumer.read_committed`.',
    table(
      ['Capability', 'Since', 'The client'],
      Object.entries(CAPABILITIES).map(([name, meaning]) => [`\`${name}\``, isInProtocol1(name) ? '1' : '2', meaning]),
    ),
  );
}

function stepsPage(): string {
  const section = (action: Action): (string | false)[] => {
    const { summary, on, opens, args, expect } = ACTIONS[action];
    const target = opens
      ? ` \`as\` names the new ${opens} handle.`
      : on
        ? ` \`on\` names the ${on.join(' or ')} handle.`
        : '';
    return [
      `### \`${action}\``,
      summary + target,
      fields(args, 'input'),
      expect !== undefined && fields(expect, 'input', 'Expect'),
    ];
  };
  const actions = Object.keys(ACTIONS) as Action[];
  return page(
    '# Steps',
    'This page lists every step that a scenario can take. [Writing a scenario](scenarios.md) explains the fields that all steps share.',
    'A field may be left out if it is marked `?` or has a default. A client setting that is `null`, such as `linger`, is left to the adapter and the client. `[type]` is a list, and a list of one item may be written as just that item. `bytes` takes any of [the forms of a record value](scenarios.md#records). A table headed "Expect" has the fields that the step takes under [`expect`](scenarios.md#expectations). "The environment" means Testlab acting on the cluster by itself, without the client.',
    '## Calls to the client',
    ...actions.filter(isCommand).flatMap(section),
    '## Controls and waits',
    ...actions.filter((action) => !isCommand(action)).flatMap(section),
    '## Types',
    table(
      ['Type', 'Is one of'],
      Object.entries(NAMED_TYPES).map(([name, values]) => [
        `\`${name}\``,
        values.map((value) => `\`${value}\``).join(', '),
      ]),
    ),
  );
}

function contractsPage(): string {
  const list = (isValidity: boolean): string =>
    table(
      ['Contract', 'Statement'],
      Object.entries(CONTRACTS).filter(([id]) => id in VALIDITY === isValidity),
    );
  return page(
    '# Contracts',
    'Contracts are the rules that the verifier enforces, and `testlab explain <ID>` prints one. A verdict lists the contracts that its run exercised, which means that the situation they are about really arose. [Concepts](concepts.md) defines the terms, and [How a run is judged](judging.md) says what is never a violation.',
    '## Breaking one of these makes a run `invalid`',
    list(true),
    '## Breaking one of these makes a run `failed`',
    list(false),
    '## Excuses',
    "These are the reasons for which the verifier lets something pass that a contract would otherwise forbid. A verdict's `excuses` counts how often each was used.",
    table(
      ['Excuse', 'Means'],
      Object.entries(EXCUSES).map(([name, meaning]) => [`\`${name}\``, meaning]),
    ),
    '## Rules',
    "A violation's `rule` says which check of its contract failed. Where the client gave an error, its [kind and code](protocol.md#errors) follow, as in `send-failed/too_large/10`. A rule stays the same when the wording of a violation changes, so [known failures](adapters.md#known-failures) can name it.",
    table(
      ['Check', 'Finds'],
      Object.entries(CHECKS).map(([name, meaning]) => [`\`${name}\``, meaning]),
    ),
  );
}

function fields(
  shape: Shape,
  io: 'input' | 'output',
  heading = 'Field',
  showsDefaults = io === 'input',
): string | false {
  const { properties = {}, required = [] } = toJsonSchema(z.object(shape), io);
  const rows = Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => {
    const fallback = shape[name]?.safeParse(undefined).data;
    const note = [
      schema.description,
      showsDefaults && fallback !== undefined && `Default: \`${JSON.stringify(fallback)}\`.`,
    ];
    return [
      `\`${name}\`${required.includes(name) || fallback !== undefined || shape[name]?.safeParse(undefined).success === false ? '' : '?'}`,
      `\`${typeOf(schema)}\``,
      note.filter(Boolean).join(' '),
    ];
  });
  return rows.length > 0 && table([heading, 'Type', 'Meaning'], rows);
}

function typeOf(schema: JsonSchema): string {
  const { title, anyOf, oneOf, items, properties, required = [], type } = schema;
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (title) return title;
  if (values) return listValues(values);
  if (anyOf ?? oneOf) return [...new Set((anyOf ?? oneOf)?.map(typeOf))].join(' | ');
  if (items) return `[${typeOf(items as JsonSchema)}]`;
  if (!properties) return type === undefined ? 'any' : [type].flat().join(' | ');
  const members = Object.entries(properties).map(
    ([name, member]) => `${name}${required.includes(name) ? '' : '?'}: ${typeOf(member as JsonSchema)}`,
  );
  return `{ ${members.join(', ')} }`;
}

/** Such as `"a" | "b"`, or `error kind | "any"` where the values include all of a named type. */
function listValues(values: unknown[]): string {
  const [name, named = []] =
    Object.entries(NAMED_TYPES).find(([, own]) => own.every((value) => values.includes(value))) ?? [];
  const others = values.filter((value) => !named.some((each) => each === value));
  return [name ?? [], others.map((value) => JSON.stringify(value))].flat().join(' | ');
}
