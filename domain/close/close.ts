export const CLOSE_STATUSES = ['PENDING', 'DONE', 'FAILED'] as const;

export interface Fund {
  readonly name: string;
  readonly cnpj: string;
}

/** For a close or an extract. It allows two tries of 15 minutes, of which the second starts 16 minutes after the first. */
export const LONGEST_MS = 35 * 60_000;

export const TOO_LATE = 'It was not made in time. Ask for it again.';

/** What a change does to what the month closed with. */
export const effectOfChange = ({
  before,
  after,
}: Record<'before' | 'after', { closingCents: number } | null>): number =>
  (after?.closingCents ?? 0) - (before?.closingCents ?? 0);
