import { createReaders, type Readers } from '../../domain/senders/readers.ts';
import type { CallLimits } from '../aws/calls.ts';
import type { Table } from '../aws/table.ts';
import { openTopic } from '../aws/topic.ts';
import { bookStore } from '../book/book-store.ts';
import { historyStore } from '../history/history-store.ts';
import { baseStore } from '../positions/base-store.ts';
import { discrepancyIndex } from '../positions/discrepancy-index.ts';
import { logStore } from '../positions/log-store.ts';
import { positionStore } from '../positions/position-store.ts';
import { checkpoints } from '../processing/checkpoints.ts';
import { jobStore } from '../processing/job-store.ts';
import { recoveryChecks } from '../recovery/recover.ts';
import { fromFormat1 } from '../upgrade/format-1.ts';
import { fromFormat2 } from '../upgrade/format-2.ts';
import { storedStart } from '../upgrade/stored-start.ts';
import { surveyChecks } from '../upgrade/survey.ts';
import { previousTableName, setting } from './settings.ts';
import { profile, wireIntake } from './wire-records.ts';

export function wireStores(table: Table, readers: Readers) {
  return {
    table,
    positions: positionStore(table, (address, item) =>
      item.format === 1 ? fromFormat1(address, item, readers) : fromFormat2(address, item),
    ),
    logs: logStore(table),
    book: bookStore(table),
    discrepancyIndex: discrepancyIndex(table),
    history: historyStore(table),
    jobs: jobStore(table),
  };
}

/** What it takes to record a delivery, to read positions, the book and the history, and to plan a change to them. */
export function wirePositions(limits: CallLimits) {
  const intake = wireIntake(limits);
  const { table, bucket, webhooks } = intake;
  const readers = createReaders(profile());
  const stores = wireStores(table, readers);
  return {
    ...intake,
    ...stores,
    readers,
    bases: baseStore(bucket),
    ...storedStart(table, webhooks, readers),
    ...surveyChecks({ ...stores, readers }),
    ...recoveryChecks(table, previousTableName()),
  };
}

/** That, and what it takes to carry a change out. */
export function wireProcessing(limits: CallLimits) {
  const wired = wirePositions(limits);
  return {
    ...wired,
    checkpoints: checkpoints(wired.bucket),
    topic: openTopic(setting('TOPIC_ARN'), limits),
    source: `/${setting('SERVICE_NAME')}`,
  };
}
