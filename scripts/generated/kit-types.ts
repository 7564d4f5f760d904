// The protocol's types in a form that is no language's own. `kit-python.ts` and `kit-go.ts` write them out.
import { z } from 'zod';
import type { HandleKind, Shape } from '../../src/formats/protocol/define.ts';
import { Failure } from '../../src/formats/protocol/failure.ts';
import { COMMAND_NAMES, COMMANDS, Event, payloadShape } from '../../src/formats/protocol/index.ts';
import { type JsonSchema, toJsonSchema } from './schemas.ts';

export type Scalar = 'string' | 'integer' | 'number' | 'boolean' | 'bytes' | 'int64' | 'milliseconds' | 'any';
export type Type = { isNullable: boolean } & (
  | { kind: Scalar }
  | { kind: 'choice'; values: unknown[] }
  | { kind: 'list' | 'map'; item: Type }
  | { kind: 'struct'; name: string }
);

export interface Field {
  name: string;
  type: Type;
  isOptional: boolean;
  description?: string;
}

export interface Struct {
  name: string;
  description?: string;
  fields: Field[];
}

export interface KitCommand {
  name: string;
  summary: string;
  /** The names of the structs of its fields, and of its result if it has one. */
  fields: string;
  result?: string;
  on: readonly HandleKind[];
  opens?: HandleKind;
}

export interface KitTypes {
  /** Each comes after those that it uses. */
  structs: Struct[];
  commands: KitCommand[];
  /** The struct of each event, by the event's name. */
  events: Map<string, string>;
}

/** A struct is named after the first place that has it. These are better names for some, by that first name. */
const NAMES: Record<string, string> = {
  HelloResultClient: 'Product',
  FinishResultActive: 'Leftover',
  ClientOpenConnection: 'Connection',
  ConnectionTls: 'Tls',
  TlsIdentity: 'Identity',
  ConnectionSasl: 'Sasl',
  SaslNext: 'Login',
  ProducerOpenResult: 'Opened',
  ProducerSendRecords: 'OutgoingRecord',
  OutgoingRecordHeaders: 'Header',
  ProducerMetricsResultQueues: 'Queue',
  ConsumerAssignPartitions: 'Start',
  ConsumerSeekOffsets: 'Position',
  ConsumerPausePartitions: 'Place',
  ConsumerPositionResult: 'FoundOffsets',
  FoundOffsetsOffsets: 'FoundOffset',
  ConsumerCommittedResultOffsets: 'CommittedOffset',
  ShareAcknowledgeDecisions: 'Decision',
  ShareAcknowledgeResultPartitions: 'Acknowledgement',
  AdminCreateTopicsTopics: 'NewTopic',
  AdminCreateTopicsResult: 'Outcomes',
  OutcomesOutcomes: 'Outcome',
  AdminAddPartitionsTopics: 'PartitionCount',
  AdminDescribeTopicsResultOutcomes: 'TopicDescription',
  TopicDescriptionPartitions: 'PartitionDescription',
  AdminListOffsetsResult: 'OffsetOutcomes',
  OffsetOutcomesOutcomes: 'OffsetOutcome',
  AdminDeleteRecordsResultOutcomes: 'Deletion',
  AdminDescribeSettingsResult: 'SettingsOutcomes',
  SettingsOutcomesOutcomes: 'SettingsOutcome',
  AdminAlterSettingsTopics: 'TopicSettings',
  AdminDescribeBrokerSettingsResultOutcomes: 'BrokerDescription',
  AdminAlterBrokerSettingsBrokers: 'BrokerSettings',
  AdminAlterBrokerSettingsResultOutcomes: 'BrokerOutcome',
  AdminAlterGroupSettingsGroups: 'GroupSettings',
  AdminReassignPartitionsPartitions: 'Replicas',
  AdminListReassignmentsResultReassignments: 'Reassignment',
  AdminDescribeGroupsResultOutcomes: 'GroupDescription',
  GroupDescriptionMembers: 'Member',
  AdminCreateAclsAcls: 'Acl',
  AdminCreateAclsResultOutcomes: 'AclOutcome',
  AclOutcomeAcl: 'ReportedAcl',
  AdminDescribeAclsFilter: 'AclFilter',
  AdminDeleteAclsFilters: 'AclDeletionFilter',
  AdminDeleteAclsResultOutcomes: 'AclDeletion',
  RecordsRecords: 'DeliveredRecord',
};
const TITLES: Record<string, Scalar> = { bytes: 'bytes', int64: 'int64', milliseconds: 'milliseconds' };

export function pascalCase(name: string): string {
  return name.replace(/(?:^|[._])(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function kitTypes(): KitTypes {
  const structs: Struct[] = [];
  /** Structs with the same fields are one. A command's or an event's own struct is always its own, as its type names it. */
  const declare = (first: string, schema: JsonSchema, own?: { description?: string }): string => {
    const name = NAMES[first] ?? first;
    const fields = Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>).map(([field, member]) => ({
      name: field,
      type: typeOf(name + pascalCase(field), member),
      isOptional: !schema.required?.includes(field),
      description: member.description,
    }));
    const twin = own ? undefined : structs.find((each) => !each.description && isAlike(each.fields, fields));
    if (!twin) structs.push({ name, description: own?.description, fields });
    return twin?.name ?? name;
  };
  const typeOf = (name: string, schema: JsonSchema): Type => {
    const scalar = TITLES[schema.title ?? ''];
    if (scalar) return { kind: scalar, isNullable: false };
    if (schema.title === 'error') return { kind: 'struct', name: 'Failure', isNullable: false };
    const options = (schema.anyOf ??
      schema.oneOf ??
      [schema.type].flat().map((type) => ({ ...schema, type }))) as JsonSchema[];
    const [only, ...others] = options.filter(({ type }) => type !== 'null');
    const isNullable = options.some(({ type }) => type === 'null');
    if (only && others.length === 0 && options.length > 1) return { ...typeOf(name, only), isNullable };
    const choices = options.map((each) => each.enum ?? (each.const === undefined ? undefined : [each.const]));
    if (only && choices.every(Boolean)) return { kind: 'choice', values: choices.flat(), isNullable };
    // The only other unions are of words and an `int64`, which are all strings.
    if (others.length > 0) return { kind: 'string', isNullable };
    if (schema.items) return { kind: 'list', item: typeOf(name, schema.items as JsonSchema), isNullable };
    if (schema.properties) return { kind: 'struct', name: declare(name, schema), isNullable };
    if (schema.type === 'object')
      return { kind: 'map', item: typeOf(name, schema.additionalProperties as JsonSchema), isNullable };
    return { kind: (schema.type ?? 'any') as Scalar, isNullable };
  };
  const schemaOf = (shape: Shape): JsonSchema => toJsonSchema(z.object(shape), 'output');

  declare('Failure', schemaOf(Failure.shape), { description: 'An error of the client.' });
  const commands = COMMAND_NAMES.map((name): KitCommand => {
    const { summary, result, on = [], opens } = COMMANDS[name];
    const fields = declare(pascalCase(name), schemaOf(payloadShape(name)), { description: summary });
    return { name, summary, on, opens, fields, result: result && declare(`${fields}Result`, schemaOf(result)) };
  });
  const events = Event.options.flatMap(({ shape: { event, ...shape }, description }) =>
    [...event.values].map((name) => [name, declare(pascalCase(name), schemaOf(shape), { description })] as const),
  );
  return { structs, commands, events: new Map(events) };
}

function isAlike(a: Field[], b: Field[]): boolean {
  const [first, second] = [a, b].map((fields) => JSON.stringify(fields.map(({ description: _, ...field }) => field)));
  return first === second;
}
