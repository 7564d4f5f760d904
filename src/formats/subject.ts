import { z } from 'zod';
import { Capability } from './capabilities.ts';
import { KnownFailure, SealedFailure } from './known-failure.ts';
import { Styles } from './styles.ts';
import { listOf, Name, Text } from './values.ts';
import { Edition, EvidenceVersion, ManifestVersion, ProtocolVersion } from './versions.ts';

const Versions = Text.describe('A range of client versions, as npm writes them: `>=2.0.0`.');
const VariableName = z.string().regex(/^[A-Za-z_]\w*$/, 'expected the name of an environment variable');

export const Ecosystem = z.enum(['npm', 'maven', 'go', 'pypi', 'cargo']);
export type Ecosystem = z.infer<typeof Ecosystem>;

export const SubjectManifest = z.strictObject({
  schema: ManifestVersion,
  id: Name,
  edition: Edition.default(1).describe(
    'A failure that only a later edition of the catalogue finds leaves the gate open.',
  ),
  protocol: ProtocolVersion.default(1).describe('The version of the adapter protocol that the adapter speaks.'),
  package: z
    .strictObject({
      ecosystem: Ecosystem,
      name: z.string().min(1),
      version: Text.describe('The registry version to use when neither another nor a candidate is given.'),
      supports: Versions.optional().describe('The versions that the adapter is written for. Any other is refused.'),
      sha256: z.string().optional().describe('The checksum that the package of that version must have.'),
    })
    .optional()
    .describe('The client to install beside a copy of the adapter. Without it the adapter runs where it is.'),
  candidate: z.string().optional().describe('A checkout or a package file, in place of the registry version.'),
  command: z
    .array(Text)
    .min(1)
    .describe('The adapter. Paths are relative to this file, and the program is found on PATH.'),
  sources: listOf(z.string()).default([]).describe("Globs for the adapter's files, beyond those that `command` names."),
  node: z
    .union([Text, z.array(z.strictObject({ needs: Text, versions: Versions }))])
    .optional()
    .describe('The versions of Node that the adapter and client run on: one range, or what some client versions need.'),
  capabilities: z.array(z.union([Capability, z.strictObject({ name: listOf(Capability), versions: Versions })])),
  styles: Styles.optional().describe(
    "For each job that the client has several APIs for, the names of the adapter's ways to do it. It needs `protocol: 2`.",
  ),
  env: z
    .record(VariableName, Text)
    .default({})
    .describe("The adapter's environment, which is otherwise empty. It is sealed."),
  pass_env: z.array(VariableName).default([]).describe('Variables to pass through. Their values are not sealed.'),
  debug_env: z
    .record(VariableName, Text)
    .default({})
    .describe("What `--debug-log` adds to `env`, to turn on the client's own log."),
  options: z
    .partialRecord(z.enum(['producer', 'consumer', 'share', 'admin']), z.record(z.string(), z.json()))
    .default({})
    .describe("Settings in the client's own terms, for each kind of handle."),
  known_failures: z.array(KnownFailure).default([]),
});
export type SubjectManifest = z.infer<typeof SubjectManifest>;

/** A manifest that takes a bundled subject's adapter, and adds to it. */
export const ExtendingManifest = SubjectManifest.pick({
  schema: true,
  edition: true,
  candidate: true,
  env: true,
  pass_env: true,
  debug_env: true,
  options: true,
  known_failures: true,
}).extend({
  extends: Name.describe('A bundled subject.'),
  id: Name.optional(),
  version: Text.optional().describe("The registry version, in place of the bundled subject's."),
  inherit_known_failures: z.boolean().default(true).describe("Whether the bundled subject's known failures hold too."),
});

/** What was tested, as it is sealed. Nothing in it depends on the machine. */
export const Subject = z.strictObject({
  schema: EvidenceVersion,
  id: z.string(),
  edition: z.int(),
  protocol: ProtocolVersion,
  /** The bundled subject whose adapter it uses, if it does. */
  adapter: z.string().nullable(),
  package: z
    .strictObject({
      ecosystem: Ecosystem,
      name: z.string(),
      version: z.string(),
      sha256: z.string(),
      source: z.enum(['registry', 'candidate']),
    })
    .nullable(),
  /** The digest of each of the adapter's files. */
  sources: z.record(z.string(), z.string()),
  capabilities: z.array(z.string()),
  ...SubjectManifest.pick({ command: true, env: true, pass_env: true, options: true, styles: true }).shape,
  known_failures: z.array(SealedFailure),
});
export type Subject = z.infer<typeof Subject>;

export function describeSubject({ id, package: client }: Subject): string {
  return client ? `${id} ${client.version}${client.source === 'candidate' ? ' (candidate)' : ''}` : id;
}
