import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { type Column, columnOf, columnsOf, PARTIES, pick } from '../../domain/spreadsheets/columns.ts';

/** Programs may read these by position, so a new one goes last. */
export const DISCREPANCY_COLUMNS: Column<DiscrepancyView>[] = [
  { key: 'kind', heading: 'Kind', kind: 'text', value: (one) => one.kind },
  { key: 'amountCents', heading: 'Amount (R$)', kind: 'cents', value: (one) => one.amountCents },
  { key: 'subject', heading: 'Subject', kind: 'text', value: (one) => one.subject },
  { key: 'detail', heading: 'Detail', kind: 'text', value: (one) => one.detail },
  { key: 'webhookId', heading: 'Webhook', kind: 'text', value: (one) => one.webhookId },
  { key: 'id', heading: 'Id', kind: 'text', value: (one) => one.id },
  { key: 'since', heading: 'Since (São Paulo)', kind: 'instant', value: (one) => one.since },
  { key: 'dismissedAt', heading: 'Dismissed (São Paulo)', kind: 'instant', value: (one) => one.dismissal?.at },
  { key: 'dismissedBy', heading: 'By', kind: 'text', value: (one) => one.dismissal?.byName },
  { key: 'dismissalReason', heading: 'Why', kind: 'text', value: (one) => one.dismissal?.reason },
  ...columnsOf<DiscrepancyView>(...PARTIES),
  columnOf<DiscrepancyView>('dueDay'),
  { key: 'statedOn', heading: 'Stated on', kind: 'day', value: (one) => one.statedOn },
  { key: 'lapsed', heading: 'Lapsed', kind: 'flag', value: (one) => one.lapsed },
];

const only = (...keys: string[]) => pick(DISCREPANCY_COLUMNS, keys);

/** A terminal has room for a party's name or its CNPJ, and not for both. */
export const DISCREPANCY_TABLE = [
  ...only('kind', 'amountCents', 'subject'),
  columnOf<DiscrepancyView>({ field: 'merchant', value: (one) => one.merchantName ?? one.merchant }),
  columnOf<DiscrepancyView>({ field: 'acquirer', value: (one) => one.acquirerName ?? one.acquirer }),
  ...only('scheme', 'dueDay', 'statedOn', 'detail', 'webhookId', 'id', 'since'),
  ...only('lapsed', 'dismissedAt', 'dismissedBy', 'dismissalReason'),
];

export const DISMISSAL_TABLE = only(
  'dismissedAt',
  'subject',
  'kind',
  'detail',
  'lapsed',
  'dismissedBy',
  'dismissalReason',
);
