import { hash } from 'node:crypto';
import { accountFor, type Cover, coverOf } from '../../domain/bank/cover.ts';
import { mergedLines, sharesCredits } from '../../domain/bank/lines.ts';
import type { BankStatement } from '../../domain/bank/records.ts';
import { type StatementFile, sumOf } from '../../domain/bank/statement-file.ts';
import { refusal } from '../../domain/tables/refusal.ts';
import { dayInSaoPaulo } from '../../domain/values/calendar.ts';
import type { Decision } from '../../domain/values/decision.ts';
import type { Bucket } from '../aws/bucket.ts';
import { STATEMENTS_PREFIX } from '../aws/layout.ts';
import type { UploadPlan } from './given.ts';
import type { BankStore } from './store.ts';

interface Upload extends Decision {
  readonly statementId: string;
  readonly bytes: Uint8Array;
  readonly fileName?: string;
  readonly account?: string;
  readonly from?: string;
  readonly to?: string;
}

/** The statement that a bank's file makes beside the others. Throws `TableRefusal` if its account is in doubt. */
export async function planStatement(
  { bank, bucket }: { bank: BankStore; bucket: Bucket },
  { statementId, bytes, fileName, account: given, from, to, ...decision }: Upload,
  file: StatementFile,
  others: readonly BankStatement[],
): Promise<UploadPlan<BankStatement>> {
  const { lines, format, accountNumber = null } = file;
  const account = accountFor(file, others, given);
  const cover = coverOf(file, { from, to }, dayInSaoPaulo(Date.parse(decision.at)));
  const sha256 = hash('sha256', bytes);
  const ofThisFile = others.filter((one) => one.sha256 === sha256);
  // The same file is another statement if the operator says that it covers other days.
  const hasTheseDays = (one: Cover) => (!from && !to) || (one.from === cover.from && one.to === cover.to);
  const known = ofThisFile.find((one) => one.account === account && hasTheseDays(one));
  if (known) return { record: known };
  const elsewhere = ofThisFile.find((one) => one.account !== account && one.lines > 0);
  if (elsewhere) throw refusal('OTHER_ACCOUNT', { other: elsewhere.account });

  const days = lines.map(({ day }) => day).sort();
  const onTheseDays = days.length > 0 ? await bank.linesOf(others, days[0], days.at(-1)) : [];
  // Two numbers tell two accounts apart. Without them, only the lines can.
  const isToldApart = (name: string) =>
    accountNumber && others.some((one) => one.account === name && one.accountNumber);
  const twin = onTheseDays.find(
    (one) => one.account !== account && !isToldApart(one.account) && sharesCredits(lines, one.lines),
  );
  if (twin) throw refusal('SAME_CREDITS', { other: twin.account });

  const held = onTheseDays.filter((one) => one.account === account);
  const newLines = mergedLines([...held, { account, lines }]).length - mergedLines(held).length;
  const totals = { lines: lines.length, newLines, creditCents: sumOf(lines, 1), debitCents: sumOf(lines, -1) };
  const named = { statementId, account, accountNumber, fileName, format, sha256 };
  return {
    record: { ...named, ...cover, ...totals, ...decision, voided: null },
    writeContent: () => bucket.put(STATEMENTS_PREFIX + sha256, bytes).then(() => bank.addLines(statementId, lines)),
  };
}
