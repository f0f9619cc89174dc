import type { StatementFile } from './statement-file.ts';

// What people have given. None of it changes once it is stored, and none of it moves money.

/** Who did something, when and why. */
export interface Decision {
  readonly by: string;
  readonly byName: string;
  readonly at: string;
  readonly reason: string | null;
}

interface Given extends Decision {
  /** Who took it back. */
  readonly voided: Decision | null;
}

/** The first and the last day of which a statement has every line. Both are null if it has no whole day. */
export interface Cover {
  readonly from: string | null;
  readonly to: string | null;
}

export interface BankStatement extends Given, Cover {
  readonly statementId: string;
  readonly account: string;
  readonly accountNumber: string | null;
  readonly format: StatementFile['format'];
  readonly sha256: string;
  readonly lines: number;
  /** The lines that its account did not have when it came. */
  readonly newLines: number;
  readonly creditCents: number;
  readonly debitCents: number;
}

/** Says whose one line is, or whose every line is that has some text. A null acquirer sets them aside. */
export interface Assignment extends Given {
  readonly assignmentId: string;
  readonly lineId: string | null;
  readonly contains: string | null;
  readonly acquirer: string | null;
}

export interface Explanation extends Given {
  readonly explanationId: string;
  readonly breakId: string;
}

/** Each list is oldest first. */
export interface BankRecords {
  readonly statements: readonly BankStatement[];
  readonly assignments: readonly Assignment[];
  readonly explanations: readonly Explanation[];
}

export const standing = <T extends Given>(all: readonly T[]): T[] => all.filter(({ voided }) => !voided);
