import { hash } from 'node:crypto';
import { accountFor, type Cover, coverOf } from '../../domain/bank/cover.ts';
import { readStatementFile } from '../../domain/bank/files/read.ts';
import { mergedLines, sharesCredits } from '../../domain/bank/lines.ts';
import type { BankStatement } from '../../domain/bank/records.ts';
import { sumOf } from '../../domain/bank/statement-file.ts';
import type { FileColumns } from '../../domain/tables/headings.ts';
import { refusal } from '../../domain/tables/refusal.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import type { Decision } from '../../domain/values/decision.ts';
import { notVoid } from '../../domain/values/lists.ts';
import type { Bucket } from '../aws/bucket.ts';
import { type BankStore, statementFileKey } from './store.ts';

export interface Upload extends Decision {
  readonly statementId: string;
  readonly bytes: Uint8Array;
  readonly fileName?: string;
  readonly account?: string;
  readonly from?: string;
  readonly to?: string;
  readonly dryRun: boolean;
}

/** Keeps a bank's file and its lines. Throws `TableRefusal` if it cannot be read whole, or its account is in doubt. */
export async function upload(
  deps: { bank: BankStore; bucket: Bucket },
  asked: Upload,
): Promise<{ statement: BankStatement; columns: FileColumns | null; isNew: boolean }> {
  const { bank, bucket } = deps;
  const { statementId, bytes, fileName, account: given, from, to, dryRun, ...decision } = asked;
  const today = dayInSaoPaulo(Date.parse(decision.at));
  const file = await readStatementFile(bytes, today);
  const columns = file.columns ?? null;
  const { statements: all } = await bank.records();
  const made = all.find((one) => one.statementId === statementId);
  if (made) return { statement: made, columns, isNew: true };

  const statements = notVoid(all);
  const account = accountFor(file, statements, given);
  const sha256 = hash('sha256', bytes);
  const cover = coverOf(file, { from, to }, today);
  const ofAccount = statements.filter((one) => one.account === account);
  // The same file is another statement if the operator says that it covers other days.
  const hasTheseDays = (one: Cover) => (!from && !to) || (one.from === cover.from && one.to === cover.to);
  const known = ofAccount.find((one) => one.sha256 === sha256 && hasTheseDays(one));
  if (known) return { statement: known, columns, isNew: false };
  const elsewhere = statements.find((one) => one.sha256 === sha256 && one.account !== account && one.lines > 0);
  if (elsewhere) throw refusal('OTHER_ACCOUNT', { other: elsewhere.account });

  const days = file.lines.map(({ day }) => day).sort();
  const onTheseDays = days.length > 0 ? await bank.linesOf(statements, days[0], days.at(-1)) : [];
  const held = onTheseDays.filter((one) => one.account === account);
  // Two numbers tell two accounts apart. Without them, only the lines can.
  const isToldApart = (other: string) =>
    file.accountNumber && statements.some((one) => one.account === other && one.accountNumber);
  const twin = onTheseDays.find(
    (one) => one.account !== account && !isToldApart(one.account) && sharesCredits(file.lines, one.lines),
  );
  if (twin) throw refusal('SAME_CREDITS', { other: twin.account });
  const statement = {
    statementId,
    account,
    accountNumber: file.accountNumber ?? null,
    fileName,
    format: file.format,
    sha256,
    ...cover,
    lines: file.lines.length,
    newLines: mergedLines([...held, { account, lines: file.lines }]).length - mergedLines(held).length,
    creditCents: sumOf(file.lines, 1),
    debitCents: sumOf(file.lines, -1),
    ...decision,
  };
  if (!dryRun) {
    await bucket.put(statementFileKey(sha256), bytes);
    const earlier = all.filter((one) => one.sha256 === sha256).length;
    if (!(await bank.addStatement(statement, file.lines, earlier))) return upload(deps, asked);
  }
  return { statement: { ...statement, voided: null }, columns, isNew: !dryRun };
}
