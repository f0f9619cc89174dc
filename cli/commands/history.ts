import { Argument, Command } from 'commander';
import { type Change, changesIn, type FieldChange, type Payments } from '../../client/changes.ts';
import { eventsAbout, positionAt } from '../../client/reads.ts';
import { addressAt, pathOf } from '../../domain/positions/address.ts';
import { type Column, pick } from '../../domain/spreadsheets/columns.ts';
import type { Json } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { reais } from '../../domain/values/shown.ts';
import { connectFor, csvOption, jsonOption, KINDS, type Kind, resourceOf } from '../input/options.ts';
import { senderId } from '../input/typed.ts';
import { printColumns, printCsv } from '../output/lists.ts';
import { paymentsText } from '../output/preview.ts';
import { type Format, print, printJson, remark, textOf } from '../output/print.ts';
import { DISMISSAL_TABLE } from './discrepancies.ts';

type Line = Change & Partial<FieldChange>;

const columnsWith = (show: (value: Json | undefined, line: Line) => string): Column<Line>[] => [
  { key: 'time', heading: 'When (São Paulo)', kind: 'instant', value: (line) => line.time },
  { key: 'urId', heading: 'UR', kind: 'text', value: (line) => addressAt(line.subject).urId },
  { key: 'type', heading: 'Event', kind: 'text', value: (line) => line.type },
  { key: 'field', heading: 'Field', kind: 'text', value: (line) => line.field },
  { key: 'from', heading: 'From', kind: 'text', value: (line) => show(line.from, line) },
  { key: 'to', heading: 'To', kind: 'text', value: (line) => show(line.to, line) },
  { key: 'webhookId', heading: 'Webhook', kind: 'text', value: (line) => line.webhookId },
];

/** An event that changed no field that we can name still gets a line. */
const linesOf = (change: Change): Line[] =>
  change.fields.length > 0 ? change.fields.map((field) => ({ ...change, ...field })) : [change];

const isSenders = (field = '') => field.startsWith('data.');

/** A list of 300 new URs would otherwise bury what happened afterwards. */
const abridged = (change: Change): Change =>
  change.isFirst && addressAt(change.subject).urId !== undefined
    ? { ...change, fields: change.fields.filter(({ field }) => !isSenders(field)) }
    : change;

function readable(value: Json | undefined, { field }: Line): string {
  if (field === 'payments' && value) return paymentsText(value as Payments);
  const isAmount = typeof value === 'number' && field?.endsWith('Cents') && !isSenders(field);
  return isAmount ? `R$ ${reais(value)}` : textOf(value) || '-';
}

/** For changes of one moment, to any positions. */
export function printChanges(changes: readonly Change[]): void {
  const subject: Column<Line> = { key: 'subject', heading: 'Subject', kind: 'text', value: (line) => line.subject };
  printColumns(
    [subject, ...pick(columnsWith(readable), ['field', 'from', 'to'])],
    changes.map(abridged).flatMap(linesOf),
  );
}

export const history = new Command('history')
  .description('show what changed, field by field, when and by which webhook, and who dismissed what')
  .addArgument(new Argument('<kind>').choices(Object.keys(KINDS)))
  .argument('<id>', 'as the sender writes it')
  .option('--ur <id>', "only this one of the contract's URs", senderId)
  .addOption(jsonOption())
  .addOption(csvOption('the changes'))
  .action(async (kind: Kind, id: string, options: Format & { ur?: string }, command: Command) => {
    if (options.ur !== undefined && kind !== 'contract') throw new Error("Only a contract's URs have a history.");
    const { api } = await connectFor(command);
    const address = { ...resourceOf(kind, id), urId: options.ur };
    const changes = changesIn((await eventsAbout(api, address)).items);
    if (changes.length === 0) {
      // This throws for a mistyped id, which must not pass for a quiet life.
      await positionAt(api, address);
      remark('No event about it is kept.');
    }

    if (options.json) printJson(changes);
    else if (options.csv) await printCsv(columnsWith(textOf), changes.flatMap(linesOf));
    else printColumns(columnsWith(readable), changes.map(abridged).flatMap(linesOf));
    const partial = changes.filter(({ isPartial }) => isPartial).length;
    if (partial > 0) {
      remark(
        `${partial} of these events may have changed more: the one before is not kept, or was too large to compare.`,
      );
    }
    if (options.json || options.csv) return;

    const isWholeContract = kind === 'contract' && options.ur === undefined;
    const about = isWholeContract ? { contract: address.id } : { subject: pathOf(address) };
    const { items } = await api.list('/discrepancies', { ...about, dismissed: true });
    if (items.length === 0) return;
    print();
    print(`Dismissed discrepancies: ${items.length}`);
    printColumns(
      DISMISSAL_TABLE,
      items.toSorted((a, b) => compare(a.dismissal?.at ?? '', b.dismissal?.at ?? '')),
    );
  });
