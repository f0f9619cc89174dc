/** What one body may hold. Each is far above what the senders produce; docs/data-model.md compares them. */
export const LIMITS = {
  nesting: 64,
  values: 750_000,
  idBytes: 512,
  positionBytes: 350_000,
  /** One item holds at least two blocks of this size, and DynamoDB allows it 400 KB. */
  urBytes: 150_000,
  ursPerNotification: 50_000,
  /** R$ 10 billion. */
  amountCents: 1_000_000_000_000,
  firstYear: 2000,
  lastYear: 2199,
} as const;
