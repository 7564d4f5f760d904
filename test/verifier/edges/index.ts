import admin from './admin.ts';
import adminOverlaps from './admin-overlaps.ts';
import answers from './answers.ts';
import application from './application.ts';
import assignors from './assignors.ts';
import audits from './audits.ts';
import closing from './closing.ts';
import cluster from './cluster.ts';
import clusterChanges from './cluster-changes.ts';
import commits from './commits.ts';
import completeness from './completeness.ts';
import consumer from './consumer.ts';
import failover from './failover.ts';
import handlers from './handlers.ts';
import heartbeats from './heartbeats.ts';
import lifecycle from './lifecycle.ts';
import logins from './logins.ts';
import matching from './matching.ts';
import metrics from './metrics.ts';
import partitioning from './partitioning.ts';
import policies from './policies.ts';
import positions from './positions.ts';
import producer from './producer.ts';
import proofs from './proofs.ts';
import rebalances from './rebalances.ts';
import refusals from './refusals.ts';
import relays from './relays.ts';
import replicas from './replicas.ts';
import requests from './requests.ts';
import share from './share.ts';
import shareBatches from './share-batches.ts';
import staticMembers from './static-members.ts';
import storedState from './stored-state.ts';
import stuckGroups from './stuck-groups.ts';
import transaction from './transaction.ts';
import transactionEnds from './transaction-ends.ts';
import truncation from './truncation.ts';
import validity from './validity.ts';
import waits from './waits.ts';
import watch from './watch.ts';

/** Histories at the edge of a rule. Each file maps a sentence to the contracts that are broken, and to the story. */
export const EDGES = {
  admin,
  adminOverlaps,
  answers,
  application,
  assignors,
  audits,
  closing,
  cluster,
  clusterChanges,
  commits,
  completeness,
  consumer,
  failover,
  handlers,
  heartbeats,
  lifecycle,
  logins,
  matching,
  metrics,
  partitioning,
  policies,
  positions,
  producer,
  proofs,
  rebalances,
  refusals,
  relays,
  replicas,
  requests,
  share,
  shareBatches,
  staticMembers,
  storedState,
  stuckGroups,
  transaction,
  transactionEnds,
  truncation,
  validity,
  waits,
  watch,
};
