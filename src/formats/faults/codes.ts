// The error codes that the adversary may give for each API, and whether the broker may have done the work by then.
//
// The lists start from the errors that Kafka documents for each response. They leave out the codes that would be lies about
// something that the adversary can't bring about: that a request is malformed, that a resource exists or is missing for good,
// that an offset is out of range, or that a producer has been fenced.

/** The codes with which Kafka tells a member that it is no longer in its group: UNKNOWN_MEMBER_ID and FENCED_MEMBER_EPOCH. */
export const REMOVAL_CODES = [25, 110];

const COORDINATOR = [14, 15, 16];
const GROUP = [...COORDINATOR, 30];
const TRANSACTION = [...COORDINATOR, 51, 53];
/** A broker that has not caught up with the controller, or that has lost a disk, gives these for a partition. */
const LEADER = [3, 6, 29, 56];
const LEADER_EPOCHS = [74, 75];
const CONTROLLER = [41];
const CLUSTER = [31];

export interface HonestCodes {
  /** Kafka gives these before it acts, so the request is kept from the broker. */
  before: number[];
  /** Kafka can give these once it has acted, or they ask for no more than a retry. So the request is forwarded. */
  after: number[];
}

function codes(before: number[], after: number[] = []): HonestCodes {
  return { before, after };
}

/** Every API that a client sends. */
export const TARGETS = {
  ApiVersions: codes([35]),
  SaslHandshake: codes([], [33]),
  SaslAuthenticate: codes([], [58]),
  GetTelemetrySubscriptions: codes([]),
  PushTelemetry: codes([89, 117]),
  Metadata: codes([129], [5]),
  DescribeTopicPartitions: codes([5, 29]),
  FindCoordinator: codes([14, 15, 30, 53], [15]),
  Produce: codes([...LEADER, 2, 19, 45, 59, 100, 120], [6, 7, 20]),
  Fetch: codes([...LEADER, ...LEADER_EPOCHS, 9, 70, 71, 100, 103, 106], [6, 56, 75]),
  ListOffsets: codes([...LEADER, ...LEADER_EPOCHS, 5, 9, 78], [5, 6, 78]),
  OffsetForLeaderEpoch: codes([...LEADER, ...LEADER_EPOCHS, 9]),
  OffsetCommit: codes([...GROUP, 3, 12, 22, 25, 27, 28, 29, 100, 113], [...COORDINATOR, 7]),
  OffsetFetch: codes([...GROUP, 3, 25, 29, 88, 100, 113], COORDINATOR),
  OffsetDelete: codes(GROUP),
  JoinGroup: codes([...GROUP, 25, 27, 81], COORDINATOR),
  SyncGroup: codes([15, 16, 22, 25, 27, 30], [15, 16, 27]),
  Heartbeat: codes([15, 16, 22, 25, 27, 30], [15, 16, 22, 27]),
  LeaveGroup: codes(GROUP),
  DescribeGroups: codes(GROUP),
  ListGroups: codes([14, 15]),
  DeleteGroups: codes(GROUP),
  ConsumerGroupHeartbeat: codes([...GROUP, 25, 81, 110], COORDINATOR),
  ConsumerGroupDescribe: codes(GROUP),
  ShareGroupHeartbeat: codes([...GROUP, 25, 81], COORDINATOR),
  ShareGroupDescribe: codes(GROUP),
  ShareFetch: codes([...LEADER, 2, 30, 100, 122, 123, 133]),
  ShareAcknowledge: codes([...LEADER, 30, 100, 122, 123]),
  DescribeShareGroupOffsets: codes(GROUP),
  AlterShareGroupOffsets: codes([...GROUP, 56]),
  DeleteShareGroupOffsets: codes([...GROUP, 3, 56]),
  InitProducerId: codes([...TRANSACTION, 31], [...COORDINATOR, 51]),
  AddPartitionsToTxn: codes([...TRANSACTION, 3, 29]),
  AddOffsetsToTxn: codes([...TRANSACTION, 30], [...COORDINATOR, 51]),
  TxnOffsetCommit: codes([...GROUP, 3, 22, 25, 29, 53, 100, 120], [...COORDINATOR, 7]),
  EndTxn: codes(TRANSACTION, [...COORDINATOR, 51]),
  DescribeProducers: codes(LEADER),
  DescribeTransactions: codes([...COORDINATOR, 53]),
  ListTransactions: codes([14, 15]),
  CreateTopics: codes([...CONTROLLER, 29, 44, 89]),
  DeleteTopics: codes([...CONTROLLER, 29, 89]),
  CreatePartitions: codes([...CONTROLLER, 29, 89]),
  DeleteRecords: codes(LEADER),
  DescribeConfigs: codes([29]),
  AlterConfigs: codes([...CONTROLLER, 29, 44]),
  IncrementalAlterConfigs: codes([...CONTROLLER, 29, 44]),
  ListConfigResources: codes(CLUSTER),
  DescribeCluster: codes([]),
  DescribeQuorum: codes(CLUSTER),
  DescribeLogDirs: codes(CLUSTER),
  AlterReplicaLogDirs: codes([]),
  ElectLeaders: codes([...CONTROLLER, ...CLUSTER]),
  UpdateFeatures: codes([...CONTROLLER, ...CLUSTER]),
  AlterPartitionReassignments: codes([...CONTROLLER, ...CLUSTER]),
  ListPartitionReassignments: codes([...CONTROLLER, ...CLUSTER]),
  DescribeAcls: codes(CLUSTER),
  CreateAcls: codes([...CONTROLLER, ...CLUSTER]),
  DeleteAcls: codes([...CONTROLLER, ...CLUSTER]),
  DescribeClientQuotas: codes(CLUSTER),
  AlterClientQuotas: codes(CLUSTER),
  DescribeUserScramCredentials: codes(CLUSTER),
  AlterUserScramCredentials: codes([...CONTROLLER, ...CLUSTER]),
} satisfies Record<string, HonestCodes>;
export type TargetApi = keyof typeof TARGETS;

/** The codes that can be a true answer to an API, in ascending order. `forward` keeps only those of one of its two lists. */
export function honestCodesOf(api: TargetApi, forward?: boolean): number[] {
  const { before, after } = TARGETS[api];
  return [...new Set([...(forward ? [] : before), ...(forward === false ? [] : after)])].sort((a, b) => a - b);
}

/** These are about a partition or a topic, where a request names those. Any other code is about the whole request. */
export const PARTITION_CODES = [2, 3, 5, 6, 7, 9, 12, 19, 20, 28, 29, 45, 56, 59, 74, 75, 78, 88, 100, 103];

/** The APIs in which one partition can fail while the others succeed. Those in `changing` do something to it. */
export const BY_PARTITION: Record<'reading' | 'changing', TargetApi[]> = {
  reading: ['Metadata', 'Fetch', 'ListOffsets', 'OffsetForLeaderEpoch', 'OffsetFetch'],
  changing: ['Produce', 'OffsetCommit', 'TxnOffsetCommit', 'DeleteRecords'],
};

export function failsByPartition(api: TargetApi): boolean {
  return Object.values(BY_PARTITION).flat().includes(api);
}

/** The APIs whose replies match their requests by position, or go by pages, so that their order means something. */
export const ORDERED: TargetApi[] = ['CreateAcls', 'DeleteAcls', 'DescribeTopicPartitions'];
