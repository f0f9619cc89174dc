import { createReaders, type Readers } from '../../domain/senders/readers.ts';
import type { CallLimits } from '../aws/calls.ts';
import type { Table } from '../aws/table.ts';
import { openTopic } from '../aws/topic.ts';
import { bankStore } from '../bank/store.ts';
import { bookStore } from '../book/store.ts';
import { catchUpProgress } from '../catch-up/survey.ts';
import { closeStore } from '../close/store.ts';
import { jobStore } from '../folding/job-store.ts';
import { historyStore } from '../history/history-store.ts';
import { baseStore } from '../positions/base-store.ts';
import { discrepancyIndex } from '../positions/discrepancy-index.ts';
import { logStore } from '../positions/log-store.ts';
import { positionStore } from '../positions/position-store.ts';
import { recoveryChecks } from '../recovery/recover.ts';
import { readOlder } from '../upgrade/upgrade.ts';
import { previousTableName, setting } from './settings.ts';
import { profile, wireIntake } from './wire-records.ts';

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
  };
}

/** What it takes to record a delivery, to read positions, the book and the history, and to plan a change to them. */
export function wirePositions(limits: CallLimits) {
  const intake = wireIntake(limits);
  const { table, bucket } = intake;
  const readers = createReaders(profile());
  const stores = wireStores(table, readers);
  return {
    ...intake,
    ...stores,
    readers,
    bases: baseStore(bucket),
    ...catchUpProgress({ ...stores, readers }),
    ...recoveryChecks(table, previousTableName()),
  };
}

/** That, and what it takes to carry a change out. */
export function wireProcessing(limits: CallLimits) {
  return {
    ...wirePositions(limits),
    topic: openTopic(setting('TOPIC_ARN'), limits),
    source: `/${setting('SERVICE_NAME')}`,
  };
}
