import type { StatementLines } from '../../domain/bank/lines.ts';
import type { Assignment, BankRecords, BankStatement, Explanation } from '../../domain/bank/records.ts';
import type { StatementLine } from '../../domain/bank/statement-file.ts';
import { chunksWithin, notVoid } from '../../domain/values/lists.ts';
import { BANK_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Table, writeAll } from '../aws/table.ts';
import { givenStore } from './given.ts';

const LINES = `${BANK_PREFIX}lines`;
/** The most that one item holds of a statement's lines. It is measured as JSON, in case they do not compress. */
const PART_BYTES = 350_000;

type LineRow = [day: string, cents: number, description: string];

const rowOf = ({ day, cents, description }: StatementLine): LineRow => [day, cents, description];
const bytesOf = (row: LineRow) => Buffer.byteLength(JSON.stringify(row));

/** In format 4, an assignment could only name an acquirer, or set its lines aside. */
function completed(stored: Assignment): Assignment {
  const defaults = { kind: stored.acquirer ? 'CARD' : 'ASIDE', merchant: null, side: null, description: null };
  return { ...defaults, ...stored };
}

export function bankStore(table: Table) {
  const statements = givenStore<BankStatement>(table, 'statement', (one) => one.statementId);
  const assignments = givenStore<Assignment>(table, 'assignment', (one) => one.assignmentId, completed);
  const explanations = givenStore<Explanation>(table, 'explanation', (one) => one.explanationId);

  return {
    statements,
    assignments,
    explanations,

    async records(): Promise<BankRecords> {
      const all = await Promise.all([statements.all(), assignments.all(), explanations.all()]);
      return { statements: notVoid(all[0]), assignments: notVoid(all[1]), explanations: notVoid(all[2]) };
    },

    /** They count only once their statement has been added. */
    async addLines(statementId: string, lines: readonly StatementLine[]): Promise<void> {
      const parts = [...Map.groupBy(lines, ({ day }) => day.slice(0, 7))].flatMap(([month, ofMonth]) =>
        [...chunksWithin(ofMonth.map(rowOf), Infinity, PART_BYTES, bytesOf)].map((rows, number) => ({
          pk: LINES,
          sk: `${month}#${statementId}#${number}`,
          packed: pack(rows),
        })),
      );
      await writeAll(parts, (part) => table.put(part));
    },

    /** The lines of these statements on some days, by statement. */
    async linesOf(statements: readonly BankStatement[], from = '0', to = '9'): Promise<StatementLines[]> {
      const found = new Map(
        statements.map(({ statementId, account }) => [statementId, { account, lines: [] as StatementLine[] }]),
      );
      if (found.size === 0) return [];
      const months = between(undefined, LINES, from.slice(0, 7), `${to.slice(0, 7)}$`);
      for await (const { sk, packed } of table.each<{ packed: Uint8Array }>(months)) {
        const { lines } = found.get(sk.split('#')[1] ?? '') ?? {};
        for (const [day, cents, description] of lines ? unpack<LineRow[]>(packed) : []) {
          if (from <= day && day <= to) lines?.push({ day, cents, description });
        }
      }
      return [...found.values()];
    },
  };
}

export type BankStore = ReturnType<typeof bankStore>;
