import type { Command } from 'commander';
import { type FieldChange, fieldsChanged, moneyMoved } from '../../client/changes.ts';
import type { PositionChangeView } from '../../domain/api/schemas.ts';
import type { Json } from '../../domain/values/json.ts';
import { reais } from '../../domain/values/shown.ts';
import { jsonOption, waitOption } from '../input/options.ts';
import { confirm } from '../input/streams.ts';
import { type Format, print, remark, tableLines, textOf } from './print.ts';

// A command that moves money shows the change, and asks first.

export interface MendOptions extends Format {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly wait: number;
}

export const withMendOptions = (command: Command): Command =>
  command
    .option('--dry-run', 'only show what would change')
    .option('-y, --yes', 'do not ask; a script needs this')
    .addOption(waitOption('the outcome', 60))
    .addOption(jsonOption());

/** Shows the changes, and says whether to go on. It throws if the person says no, or cannot be asked. */
export async function isApproved(question: string, changes: readonly PositionChangeView[], options: MendOptions) {
  const mustAsk = !options.dryRun && !options.yes;
  if (mustAsk || !options.json) for (const line of linesOf(changes)) (options.json ? remark : print)(line);
  if (mustAsk) await confirm(question);
  return !options.dryRun;
}

const MOST_SHOWN = 50;

const HEADINGS: Record<string, string | undefined> = {
  status: 'STATUS',
  dueDate: 'DUE DATE',
  amountCents: 'AMOUNT (R$)',
  receivedCents: 'RECEIVED (R$)',
};

function linesOf(changes: readonly PositionChangeView[]): string[] {
  if (changes.length === 0) {
    return ["This changes none of today's statuses or figures. It may still redate an entry, or close a discrepancy."];
  }
  const size = (change: PositionChangeView) => Math.max(...Object.values(moneyMoved([change])).map(Math.abs));
  const largest = changes.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_SHOWN);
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
  const shown = (field: string, value: Json) =>
    typeof value === 'number' && field.endsWith('Cents') ? reais(value) : textOf(value) || '-';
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
