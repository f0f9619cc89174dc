import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { buffer } from 'node:stream/consumers';
import {
  type FieldChange,
  fieldsChanged,
  type MovementEffect,
  moneyMoved,
  monthsChanged,
  type Payments,
} from '../../client/changes.ts';
import { orEffect, type Previewed, untilTried } from '../../client/operator-client.ts';
import type { ChangesView, PositionChangeView } from '../../domain/operations/api.ts';
import { type Column, columnsOf, type Field } from '../../domain/spreadsheets/columns.ts';
import type { FileColumns } from '../../domain/tables/headings.ts';
import type { TableFault } from '../../domain/tables/refusal.ts';
import type { Json } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { money, reais } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { caveatsOf, columnFields } from '../../domain/words/sentences.ts';
import type { Options } from '../input/options.ts';
import { linesOfColumns, TABLE_ROWS } from './lists.ts';
import { because, CODES, print, remark, terminal, textOf, warn } from './print.ts';

// How a command that moves money shows the change and asks first, and how it reads a file.

/** An opening has too many changes to give each. */
type Preview = Omit<Previewed, 'changes'> & Partial<Previewed>;

/** Shows `intro` and the changes, and says whether to go on. It throws if the person says no, or cannot be asked. */
export async function isApproved(question: string, preview: Preview, options: Options, intro: string[] = []) {
  const mustAsk = !options.dryRun && !options.yes;
  const show = options.json && mustAsk ? remark : print;
  for (const line of [...intro, ...linesOf(preview)]) show(line);
  if (preview.keptMonths.length > 0)
    warn([CODES.monthChanges.changesKept(preview.keptMonths.map(en.longMonth).join(', '))]);
  warn(caveatsOf(preview).map((name) => CODES.caveats[name]));
  if (mustAsk) await confirm(question);
  return !options.dryRun;
}

export const columnLines = (columns: FileColumns | null): string[] =>
  columnFields(columns, CODES).map(([label, headings]) => `${label}: ${headings}.`);

/** A preview, with its progress if it takes long. */
export const previewOf = (ask: () => Promise<ChangesView>): Promise<Previewed> =>
  untilTried(ask, ({ done, total }) => remark(`Trying it out: ${done} of ${total} webhooks.`)).catch(orEffect);

function linesOf({ changes, unlisted, days, discrepancies }: Preview): string[] {
  const months = monthsChanged(days).map(monthLine);
  const effects = [...discrepancies.map(discrepancyLine), ...months];
  if (!changes) return effects;
  if (unlisted) return [`This changes ${unlisted} positions, which are too many to list.`, ...effects];
  if (changes.length > 0) return [...changeLines(changes), ...effects];
  if (months.length > 0)
    return ["This changes none of today's statuses or figures, but it changes the past.", ...effects];
  return ['This changes no status, figure or day.', ...effects];
}

/** Such as `Closes 1 MISSED discrepancy, of R$ 100,00: contracts/c1/urs/u1`. */
function discrepancyLine({ change, kind, count, amountCents, subjects }: Preview['discrepancies'][number]): string {
  const what = `${change === 'CLOSES' ? 'Closes' : 'Opens'} ${count} ${kind} ${count === 1 ? 'discrepancy' : 'discrepancies'}`;
  const more = count > subjects.length ? ` and ${count - subjects.length} more` : '';
  return `${what}${amountCents ? `, of ${money(amountCents)}` : ''}: ${subjects.join(', ')}${more}`;
}

/** Such as `October 2027: received +1.000,00, short −0,03`. */
function monthLine({ month, effects }: ReturnType<typeof monthsChanged>[number]): string {
  function textOfEffect({ movement, cents, redatedCents }: MovementEffect) {
    const total = cents === 0 ? 'stays the same' : `${cents > 0 ? '+' : '−'}${reais(Math.abs(cents))}`;
    const redated = redatedCents > 0 ? ` (${reais(redatedCents)} changes day within the month)` : '';
    return `${CODES.fields[movement].toLowerCase()} ${total}${redated}`;
  }
  return `${en.longMonth(month)}: ${effects.map(textOfEffect).join(', ')}`;
}

/** The value of a position's field. `amount` writes those that are cents. */
export function valueText(field: string, value: Json | undefined, amount = reais): string {
  if (field === 'payments' && value) return paymentsText(value as Payments);
  const isAmount = typeof value === 'number' && field.endsWith('Cents') && !isSenders(field);
  return isAmount ? amount(value) : textOf(value) || '-';
}

export const isSenders = (field: string) => field.startsWith('data.');

const step = ({ field, from, to }: FieldChange) => `${valueText(field, from)} → ${valueText(field, to)}`;

/** Each of these has a column, and the other fields share one. */
const MAIN_FIELDS = ['status', 'dueDate', 'amountCents', 'receivedCents', 'payments'] as const;

const mainColumn = (field: Field): Column<PositionChangeView> => ({
  key: field,
  field,
  kind: 'text',
  value: (change) => fieldsChanged(change).flatMap((one) => (one.field === field ? step(one) : []))[0],
});

const otherFields = (change: PositionChangeView) =>
  fieldsChanged(change)
    .filter(({ field }) => !MAIN_FIELDS.some((main) => main === field))
    .map((other) => (isSenders(other.field) ? other.field : `${other.field} ${step(other)}`));

const CHANGE_TABLE = columnsOf({ key: 'subject' }, ...MAIN_FIELDS.map(mainColumn), {
  heading: 'Also',
  value: (change) => (change.before ? otherFields(change).join(', ') : 'NEW'),
});

function changeLines(changes: readonly PositionChangeView[]): string[] {
  const size = (change: PositionChangeView) => Math.max(...Object.values(moneyMoved([change])).map(Math.abs));
  const largest = changes.toSorted((a, b) => size(b) - size(a) || compare(a.subject, b.subject)).slice(0, TABLE_ROWS);
  const { receivedCents, owedCents } = moneyMoved(changes);
  const effect = (cents: number) =>
    cents === 0 ? 'stays the same' : `${cents > 0 ? 'rises' : 'falls'} by ${money(Math.abs(cents))}`;
  return [
    ...linesOfColumns(CHANGE_TABLE, largest),
    ...(changes.length > TABLE_ROWS ? [`And ${changes.length - TABLE_ROWS} more. See all with --dry-run --json.`] : []),
    `In the book, what was received ${effect(receivedCents)}, and what is owed ${effect(owedCents)}.`,
  ];
}

/** Such as `25,00 on 2027-10-30 (sender); 75,00 on 2027-11-04 (guess)`. */
export const paymentsText = (payments: Readonly<Payments>): string =>
  payments
    .map(
      ({ day, cents, dayFrom, payer }) =>
        `${reais(cents)}${payer ? ' by the merchant' : ''} on ${day}${dayFrom ? ` (${dayFrom.toLowerCase()})` : ''}`,
    )
    .join('; ');

/** The bytes of a file, or of standard input for `-`. */
export async function readBodyFile(file: string): Promise<Buffer<ArrayBuffer>> {
  const reading = file === '-' ? buffer(terminal().stdin) : readFile(file);
  return Buffer.from(await reading.catch(because(`${file} cannot be read`)));
}

/** All are read before any is sent, so that a mistyped name does not leave the work half done. */
export const readBodyFiles = (files: readonly string[]) =>
  Promise.all(files.map(async (file) => ({ file, body: await readBodyFile(file) })));

/** Names each bad row, and throws. */
export function refuse(file: string, faults: readonly Pick<TableFault, 'row' | 'message'>[]): never {
  for (const { message } of faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0))) remark(message);
  throw new Error(`${file} was refused, and nothing was stored.`);
}

/** Gives a file's bytes to `read`, and refuses the file if that throws for bad rows. */
export async function takeFile<T>(file: string, read: (bytes: Buffer<ArrayBuffer>) => Promise<T>): Promise<T> {
  return read(await readBodyFile(file)).catch((error) =>
    error.faults?.length > 0 ? refuse(file, error.faults) : Promise.reject(error),
  );
}

/** Throws unless the answer is yes. */
export async function confirm(question: string): Promise<void> {
  if (!terminal().stdin.isTTY)
    throw new Error(`${question} There is no terminal to ask on, so nothing was done. Pass --yes or --dry-run.`);
  using prompt = createInterface({ input: terminal().stdin, output: terminal().stderr });
  if (!/^(y|yes|s|sim)$/i.test((await prompt.question(`${question} [y/N] `)).trim()))
    throw new Error('Nothing was done.');
}
