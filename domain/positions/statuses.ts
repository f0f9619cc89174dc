/** How far along its life each status puts a contract. The last two are equally final. */
export const CONTRACT_STAGES = {
  REGISTERING: 1,
  AWAITING_SETTLEMENT: 2,
  SETTLING: 3,
  SETTLED: 4,
  CANCELLED: 4,
} as const;

export type ContractStatus = keyof typeof CONTRACT_STAGES;

export const CONTRACT_STATUSES = Object.keys(CONTRACT_STAGES) as ContractStatus[];

/** In the order in which a UR can move. */
export const UR_STATUSES = ['OPEN', 'UNSETTLED', 'PARTIALLY_SETTLED', 'CANCELLED', 'SETTLED'] as const;

export type UrStatus = (typeof UR_STATUSES)[number];

export const levelOf = (status: string | null | undefined): number => UR_STATUSES.indexOf(status as UrStatus);

export const isLower = (status: string | null, than: string | null | undefined): boolean =>
  status !== null && levelOf(status) < levelOf(than);

export const isUnpaid = (status: string | null): boolean => status === 'UNSETTLED' || status === 'PARTIALLY_SETTLED';

/** The statuses that can go with money. */
export const canHaveReceived = (status: string | null): boolean => levelOf(status) >= levelOf('PARTIALLY_SETTLED');

/** Who gave a payment's day. What an opening says had been received has that file's day, and is no cash of it. */
export const DAY_SOURCES = ['REPORT', 'SENDER', 'GUESS', 'OPENING'] as const;

export type DaySource = (typeof DAY_SOURCES)[number];

/** Refunds and chargebacks are `after-payment`, so that coming back from one is not a second payment. */
export type PaymentPhase = 'unpaid' | 'paid' | 'after-payment';

export const DISCREPANCY_KINDS = [
  'MISSED',
  'STEP_BACK',
  'UNREADABLE',
  'DROPPED',
  'UNLISTED',
  'INCONSISTENT',
  'POSTPONED',
  'UNKNOWN_CONTRACT',
  'UNCOVERED',
] as const;

export type DiscrepancyKind = (typeof DISCREPANCY_KINDS)[number];

/** The first two say why a UR is DROPPED, and the others why it is INCONSISTENT. */
export const DISCREPANCY_REASONS = [
  'LEFT_LIST',
  'CONTRACT_CANCELLED',
  'OVERPAID',
  'NOTHING_RECEIVED',
  'OTHER_AMOUNT',
  'OTHER_STATUS',
  'CONTRACT_SETTLED',
  'DUPLICATE',
] as const;

export type DiscrepancyReason = (typeof DISCREPANCY_REASONS)[number];

/** The figures of a journal entry. */
export const MOVEMENTS = [
  'addedCents',
  'raisedCents',
  'reducedCents',
  'receivedCents',
  'shortCents',
  'releasedCents',
  'excessCents',
] as const;

export type Movement = (typeof MOVEMENTS)[number];

/** Parts of what was received and of what was released. They are no terms of the roll-forward. */
export const MOVEMENT_PARTS = ['boughtBackCents', 'writtenOffCents'] as const;

export const ENTRY_FIGURES = [...MOVEMENTS, ...MOVEMENT_PARTS] as const;

/** Buy-backs are part of what was received, and are shown below it. */
export const PART_OF: Partial<Record<string, (typeof MOVEMENT_PARTS)[number]>> = {
  receivedCents: 'boughtBackCents',
  releasedCents: 'writtenOffCents',
};

export const MOVEMENTS_AND_PARTS = MOVEMENTS.flatMap((name) => (PART_OF[name] ? [name, PART_OF[name]] : [name]));

/** What can change the entries of a month that is over. */
export const RESTATEMENT_CAUSES = ['LATE', 'ACCEPT', 'VOID', 'REBUILD'] as const;

export type RestatementCause = (typeof RESTATEMENT_CAUSES)[number];
