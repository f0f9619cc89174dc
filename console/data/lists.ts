import type { Query } from '../../client/operator-client.ts';
import { api } from './api.ts';
import { OFTEN_MS, queries, SELDOM_MS, useData } from './use-data.ts';

// The lists that the header counts. A count and its list are read together, so that they never differ.

const MOST_FAILURES = 1000;
const MOST_COUNTED = 99;
const DISCREPANCY_COUNT = ['discrepancy count'];

/** The failed webhooks that nobody has dismissed, newest first. */
export function useFailures(everyMs = 3 * OFTEN_MS) {
  return useData(['failures'], () => api.list('/webhooks', { status: 'FAILED', dismissed: false }, MOST_FAILURES), {
    everyMs: ({ items }) => everyMs * Math.max(1, Math.ceil(items.length / 100)),
  });
}

export function useDiscrepancyCount() {
  return useData(DISCREPANCY_COUNT, () => api.list('/discrepancies', {}, MOST_COUNTED), { everyMs: SELDOM_MS });
}

export function listDiscrepancies(filters: Query, most?: number) {
  void queries.refetchQueries({ queryKey: DISCREPANCY_COUNT }, { cancelRefetch: false });
  return api.list('/discrepancies', filters, most);
}
