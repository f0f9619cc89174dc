import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { buffer } from 'node:stream/consumers';
import { type FieldChange, fieldsChanged, moneyMoved, type Payments } from '../../client/changes.ts';
import { type MonthEffect, type MovementEffect, monthsChanged } from '../../client/months.ts';
import { orEffect, type Previewed, untilTried } from '../../client/operator-client.ts';
import type { ChangesView, PositionChangeView } from '../../domain/operations/api.ts';
import type { FileColumns } from '../../domain/tables/headings.ts';
import { type TableFault, TableRefusal } from '../../domain/tables/refusal.ts';
import type { Json } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { reais } from '../../domain/values/shown.ts';
import { en } from '../../domain/words/formats.ts';
import { caveatsOf, columnFields } from '../../domain/words/sentences.ts';
import { CODES, type Format, print, printJson, remark, tableLines, terminal, textOf, warn } from './print.ts';

// How a command that moves money shows the change and asks first, and how it reads a file.

export interface MendOptions extends Format {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly wait: number;
}

/** An opening has too many changes to give each. */
type Preview = Omit<Previewed, 'changes'> & Partial<Previewed>;

/** Shows `intro` and the changes, and says whether to go on. It throws if the person says no, or cannot be asked. */
export async function isApproved(question: string, preview: Preview, options: MendOptions, intro: string[] = []) {
  const mustAsk = !options.dryRun && !options.yes;
  if (mustAsk || !options.json)
    for (const line of [...intro, ...linesOf(preview)]) (options.json ? remark : print)(line);
  if (preview.keptMonths.length > 0)
    warn([CODES.monthChanges.changesKept(preview.keptMonths.map(en.longMonth).join(', '))]);
  warn(caveatsOf(preview).map((name) => CODES.caveats[name]));
  if (mustAsk) await confirm(question);
  return !options.dryRun;
}

interface FilePlan {
  readonly question: string;
  readonly preview: Preview;
  /** What was read, to show before the changes. */
  readonly intro: string[];
  /** Stores it. What it gives goes beside the preview in `--json`. */
  keep(): Promise<object>;
}

/** Reads a file, refuses it with its bad rows if `plan` throws a `TableRefusal`, shows the preview, asks and keeps. */
export async function takeFile(
  file: string,
  options: MendOptions,
  plan: (bytes: Buffer<ArrayBuffer>) => Promise<FilePlan>,
) {
  const { question, preview, intro, keep } = await plan(await readBodyFile(file)).catch((error) =>
    error instanceof TableRefusal ? refuse(file, error.faults) : Promise.reject(error),
  );
  const kept = (await isApproved(question, preview, options, intro)) && (await keep());
  if (options.json) printJson({ ...preview, ...kept });
}

export const columnLines = (columns: FileColumns | null): string[] =>
  columnFields(columns, CODES).map(([label, headings]) => `${label}: ${headings}.`);

/** A preview, with its progress if it takes long. */
export const previewOf = (ask: () => Promise<ChangesView>): Promise<Previewed> =>
  untilTried(ask, ({ done, total }) => remark(`Trying it out: ${done} of ${total} webhooks.`)).catch(orEffect);

const MOST_SHOWN = 50;

const HEADINGS: Record<string, string | undefined> = {
  status: 'STATUS',
  dueDate: 'DUE DATE',
  amountCents: 'AMOUNT (R$)',
  receivedCents: 'RECEIVED (R$)',
  payments: 'PAYMENTS',
};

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
  return `${what}${amountCents ? `, of R$ ${reais(amountCents)}` : ''}: ${subjects.join(', ')}${more}`;
}

/** Such as `October 2027: received +1.000,00, short −0,03`. */
function monthLine({ month, effects }: MonthEffect): string {
  function textOfEffect({ movement, cents, redatedCents }: MovementEffect) {
    const total = cents === 0 ? 'stays the same' : `${cents > 0 ? '+' : '−'}${reais(Math.abs(cents))}`;
    const redated = redatedCents > 0 ? ` (${reais(redatedCents)} changes day within the month)` : '';
    return `${CODES.fields[movement].toLowerCase()} ${total}${redated}`;
  }
  return `${en.longMonth(month)}: ${effects.map(textOfEffect).join(', ')}`;
}

function changeLines(changes: readonly PositionChangeView[]): string[] {
  const size = (change: PositionChangeView) => Math.max(...Object.values(moneyMoved([change])).map(Math.abs));
  const largest = changes.toSorted((a, b) => size(b) - size(a) || compare(a.subject, b.subject)).slice(0, MOST_SHOWN);
  const { receivedCents, owedCents } = moneyMoved(changes);
  const effect = (cents: number) =>
    cents === 0 ? 'stays the same' : `${cents > 0 ? 'rises' : 'falls'} by R$ ${reais(Math.abs(cents))}`;
  return [
    ...tableLines(largest.map(rowOf)),
    ...(changes.length > MOST_SHOWN ? [`And ${changes.length - MOST_SHOWN} more. See all with --dry-run --json.`] : []),
    `In the book, what was received ${effect(receivedCents)}, and what is owed ${effect(owedCents)}.`,
  ];
}

function rowOf(change: PositionChangeView) {
  const fields = fieldsChanged(change);
  function shown(field: string, value: Json) {
    if (field === 'payments' && value) return paymentsText(value as Payments);
    return typeof value === 'number' && field.endsWith('Cents') ? reais(value) : textOf(value) || '-';
  }
  const step = ({ field, from, to }: FieldChange) => `${shown(field, from)} → ${shown(field, to)}`;
  const main = Object.entries(HEADINGS).map(([name, heading]) => [
    heading,
    fields.filter(({ field }) => field === name).map(step)[0],
  ]);
  const others = fields
    .filter(({ field }) => !HEADINGS[field])
    .map((other) => (other.field.startsWith('data.') ? other.field : `${other.field} ${step(other)}`));
  return { SUBJECT: change.subject, ...Object.fromEntries(main), ALSO: change.before ? others.join(', ') : 'NEW' };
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
  try {
    return Buffer.from(await (file === '-' ? buffer(terminal().stdin) : readFile(file)));
  } catch (cause) {
    throw new Error(`${file} cannot be read`, { cause });
  }
}

export function refuse(file: string, faults: readonly Pick<TableFault, 'row' | 'message'>[]): never {
  for (const { message } of faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0))) remark(message);
  throw new Error(`${file} was refused, and nothing was stored.`);
}

/** Throws unless the answer is yes. */
export async function confirm(question: string): Promise<void> {
  if (!terminal().stdin.isTTY)
    throw new Error(`${question} There is no terminal to ask on, so nothing was done. Pass --yes or --dry-run.`);
  using prompt = createInterface({ input: terminal().stdin, output: terminal().stderr });
  if (!/^(y|yes|s|sim)$/i.test((await prompt.question(`${question} [y/N] `)).trim()))
    throw new Error('Nothing was done.');
}
