import admin from './admin.ts';
import application from './application.ts';
import cluster from './cluster.ts';
import concurrency from './concurrency.ts';
import consumer from './consumer.ts';
import faults from './faults.ts';
import lifecycle from './lifecycle.ts';
import metrics from './metrics.ts';
import producer from './producer.ts';
import security from './security.ts';
import share from './share.ts';
import soak from './soak.ts';
import transaction from './transaction.ts';
import validity from './validity.ts';
import watch from './watch.ts';
import witnesses from './witnesses.ts';

/** Each file maps a contract to one or more stories. Given `true` a story goes wrong, in one way only. */
export const TWINS = {
  admin,
  application,
  cluster,
  concurrency,
  consumer,
  faults,
  lifecycle,
  metrics,
  producer,
  security,
  share,
  soak,
  transaction,
  validity,
  watch,
  witnesses,
};
