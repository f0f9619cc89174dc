import type { Groups } from '../../domain/api/route.ts';
import { createReaders, type Readers } from '../../domain/senders/readers.ts';
import type { CallLimits } from '../aws/calls.ts';
import { openQueue } from '../aws/queue.ts';
import { openSecrets } from '../aws/secrets.ts';
import type { Table } from '../aws/table.ts';
import { openTopic } from '../aws/topic.ts';
import { bankStore } from '../bank/store.ts';
import { bookStore } from '../book/store.ts';
import { catchUpProgress } from '../catch-up/survey.ts';
import { closeStore } from '../close/store.ts';
import { jobStore } from '../folding/job-store.ts';
import { historyStore } from '../history/history-store.ts';
import { operationStore } from '../operations/store.ts';
import { baseStore } from '../positions/base-store.ts';
import { discrepancyIndex } from '../positions/discrepancy-index.ts';
import { logStore } from '../positions/log-store.ts';
import { positionStore } from '../positions/position-store.ts';
import { recoveryChecks } from '../recovery/recover.ts';
import { stockStore } from '../stock/store.ts';
import { readOlder } from '../upgrade/upgrade.ts';
import { profile, wireIntake, type wireRecords } from './records.ts';
import { digestSettings, jsonSetting, optionalSetting, previousTableName, setting } from './settings.ts';

/** A store that is listed here reaches every function that reads positions, and every route. */
export function wireStores(table: Table, readers: Readers) {
  return {
    table,
    positions: positionStore(table, (address, item) => readOlder(address, item, readers).position),
    logs: logStore(table),
    book: bookStore(table),
    discrepancyIndex: discrepancyIndex(table),
    bank: bankStore(table),
    closes: closeStore(table),
    history: historyStore(table),
    jobs: jobStore(table),
    operations: operationStore(table),
  };
}

/** Adds to the records what it takes to read positions, the book and the history. */
export function withStores<Records extends ReturnType<typeof wireRecords>>(records: Records) {
  const readers = createReaders(profile());
  const stores = wireStores(records.table, readers);
  return {
    ...records,
    ...stores,
    readers,
    bases: baseStore(records.bucket),
    stocks: stockStore(records.table, records.bucket),
    service: setting('SERVICE_NAME'),
    ...catchUpProgress({ ...stores, readers }),
    ...recoveryChecks(records.table, previousTableName()),
  };
}

/** What it takes to record a delivery, and to carry out a change. */
export function wireProcessing(limits: CallLimits) {
  const deps = withStores(wireIntake(limits));
  return { ...deps, topic: openTopic(setting('TOPIC_ARN'), limits), source: `/${deps.service}` };
}

function wireFetcher(limits: CallLimits) {
  const secrets = openSecrets(limits);
  return {
    queue: openQueue(setting('FETCHES_QUEUE_URL'), limits),
    hasToken: () => secrets.hasValue(setting('VEFLOW_API_SECRET')),
  };
}

/** All that any route may use. Each takes what it needs by name. */
export const wireOperator = (limits: CallLimits) => ({
  ...withStores(wireIntake(limits)),
  closesQueue: openQueue(setting('CLOSES_QUEUE_URL'), limits),
  fetcher: optionalSetting('FETCHES_QUEUE_URL') ? wireFetcher(limits) : undefined,
  enabledProviders: setting('PROVIDERS').split(','),
  digest: digestSettings(),
  /** Set when people can sign in to the console. */
  groups: jsonSetting<Groups>('SIGN_IN_GROUPS'),
});

export type RouteDeps = ReturnType<typeof wireOperator>;
