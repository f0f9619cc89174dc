import type { StatementLines } from '../../domain/bank/lines.ts';
import type { Assignment, BankRecords, BankStatement, Explanation } from '../../domain/bank/records.ts';
import type { StatementLine } from '../../domain/bank/statement-file.ts';
import type { Decision } from '../../domain/values/decision.ts';
import { chunksWithin } from '../../domain/values/lists.ts';
import { BANK_PREFIX, STATEMENTS_PREFIX } from '../aws/layout.ts';
import { pack, unpack } from '../aws/packing.ts';
import { between, type Table, writeAll } from '../aws/table.ts';

// Nothing here is ever changed or deleted. To take something back is to add an item that says so.

const [STATEMENT, ASSIGNMENT, EXPLANATION, VOID] = ['statement#', 'assignment#', 'explanation#', 'void#'];
const [RECORDS, LINES] = [`${BANK_PREFIX}records`, `${BANK_PREFIX}lines`];
/** The most that one item holds of a statement's lines. It is measured as JSON, in case they do not compress. */
const PART_BYTES = 350_000;

type LineRow = [day: string, cents: number, description: string];
type New<T> = Omit<T, 'voided'>;

const rowOf = ({ day, cents, description }: StatementLine): LineRow => [day, cents, description];
const bytesOf = (row: LineRow) => Buffer.byteLength(JSON.stringify(row));

export const statementFileKey = (sha256: string): string => STATEMENTS_PREFIX + sha256;

/** What an assignment meant before it could say more than an acquirer. */
const asInFormat4 = ({ acquirer }: Assignment) => ({
  kind: acquirer ? 'CARD' : 'ASIDE',
  merchant: null,
  side: null,
  description: null,
});

export function bankStore(table: Table) {
  const add = (sk: string, value: object) =>
    table.put({ pk: RECORDS, sk, packed: pack(value) }, { expression: 'attribute_not_exists(pk)' });

  return {
    /** People make these by hand, so there are few enough to read them all. */
    async records(): Promise<BankRecords> {
      const items = await Array.fromAsync(table.each<{ packed: Uint8Array }>(between(undefined, RECORDS)));
      const all = <T>(prefix: string) =>
        items
          .filter(({ sk }) => sk.startsWith(prefix))
          .map(({ sk, packed }) => [sk.slice(prefix.length), unpack<T>(packed)] as const);
      const voids = new Map(all<Decision>(VOID));
      const given = <T>(prefix: string) =>
        all<New<T>>(prefix).map(([id, value]) => ({ ...value, voided: voids.get(id) ?? null }));
      return {
        statements: all<New<BankStatement>>(STATEMENT)
          .map(([, one]) => ({ ...one, voided: voids.get(one.statementId) ?? null }))
          .sort((a, b) => a.statementId.localeCompare(b.statementId)),
        assignments: given<Assignment>(ASSIGNMENT).map((one) => ({ ...asInFormat4(one), ...one })),
        explanations: given<Explanation>(EXPLANATION),
      };
    },

    /**
     * The lines go first, and count only once their statement is there. Its key is its file and how many `earlier`
     * statements that file has made, so of two uploads at once, one gets false.
     */
    async addStatement(
      statement: New<BankStatement>,
      lines: readonly StatementLine[],
      earlier: number,
    ): Promise<boolean> {
      const parts = [...Map.groupBy(lines, ({ day }) => day.slice(0, 7))].flatMap(([month, ofMonth]) =>
        Array.from(chunksWithin(ofMonth.map(rowOf), Infinity, PART_BYTES, bytesOf), (rows, number) => ({
          pk: LINES,
          sk: `${month}#${statement.statementId}#${number}`,
          packed: pack(rows),
        })),
      );
      await writeAll(parts, (part) => table.put(part));
      return add(`${STATEMENT}${statement.sha256}#${earlier}`, statement);
    },

    addAssignment: (assignment: New<Assignment>) => add(ASSIGNMENT + assignment.assignmentId, assignment),

    addExplanation: (explanation: New<Explanation>) => add(EXPLANATION + explanation.explanationId, explanation),

    /** Takes back a statement, an assignment or an explanation. A second time changes nothing. */
    void: (id: string, decision: Decision) => add(VOID + id, decision),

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
