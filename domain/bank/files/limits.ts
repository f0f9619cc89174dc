import { TABLE_LIMITS } from '../../tables/limits.ts';

/** What one statement may hold, in any format. */
export const STATEMENT_LIMITS = {
  /** About 18,000 lines of CNAB, which spends the most on each. */
  bytes: TABLE_LIMITS.bytes,
  lines: 75_000,
  /** A description that is longer is cut. */
  descriptionLength: 300,
} as const;
