import { Argument, Option } from 'commander';
import { type Change, changesIn, type FieldChange } from '../../client/changes.ts';
import type { OperatorClient, Query } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import type { ChangeEvent } from '../../domain/history/api.ts';
import { addressAt, pathOf } from '../../domain/positions/address.ts';
import { columnsOf, pick } from '../../domain/spreadsheets/columns.ts';
import type { Json } from '../../domain/values/json.ts';
import { compare } from '../../domain/values/lists.ts';
import { money } from '../../domain/values/shown.ts';
import { Subcommand } from '../command.ts';
import { KINDS, type Kind, type Options, resourceOf, type Texts } from '../input/options.ts';
import { senderId } from '../input/typed.ts';
import { printColumns, printCsv } from '../output/lists.ts';
import { isSenders, valueText } from '../output/preview.ts';
import { printHeading, remark, textOf } from '../output/print.ts';
import { DISMISSAL_TABLE } from './discrepancies.ts';

type Line = Change & Partial<FieldChange>;

const columnsWith = (show: (field: string, value: Json | undefined) => string) =>
  columnsOf<Line>(
    { key: 'time', heading: 'When (São Paulo)', kind: 'instant' },
    { field: 'urId', value: (line) => addressAt(line.subject).urId },
    { key: 'type', heading: 'Event' },
    { key: 'field' },
    { key: 'from', kind: 'text', value: (line) => show(line.field ?? '', line.from) },
    { key: 'to', kind: 'text', value: (line) => show(line.field ?? '', line.to) },
    'webhookId',
  );

const TABLE = columnsWith((field, value) => valueText(field, value, money));
const CSV_COLUMNS = columnsWith((_, value) => textOf(value));

/** An event that changed no field that we can name still gets a line. */
const linesOf = (change: Change): Line[] =>
  change.fields.length > 0 ? change.fields.map((field) => ({ ...change, ...field })) : [change];

/** Leaves out the sender's own fields of a new UR. A list of 300 would otherwise bury what happened afterwards. */
const abridged = (change: Change): Change =>
  change.isFirst && addressAt(change.subject).urId !== undefined
    ? { ...change, fields: change.fields.filter(({ field }) => !isSenders(field)) }
    : change;

const MOMENT_TABLE = columnsOf<Line>({ key: 'subject' }, ...pick(TABLE, ['field', 'from', 'to']));

/** By default, for changes of one moment to any positions. */
export const printChanges = (changes: readonly Change[], columns = MOMENT_TABLE) =>
  printColumns(columns, changes.map(abridged).flatMap(linesOf));

async function printDismissals(api: OperatorClient, about: Query): Promise<void> {
  const dismissed = await api.all('/discrepancies', { ...about, dismissed: true });
  if (dismissed.length === 0) return;
  dismissed.sort((a, b) => compare(a.dismissal?.at ?? '', b.dismissal?.at ?? ''));
  printHeading(`Dismissed discrepancies: ${dismissed.length}`);
  printColumns(DISMISSAL_TABLE, dismissed);
}

export const history = () =>
  new Subcommand('history', 'show what changed, field by field, when and by which webhook, and who dismissed what')
    .addArgument(new Argument('<kind>').choices(Object.keys(KINDS)))
    .argument('<id>', 'as the sender writes it')
    .option('--ur <id>', "only this one of the contract's URs", senderId)
    .addOption(new Option('--csv', 'print the changes as CSV').conflicts('json'))
    .answers(async ({ api }, kind: Kind, id: string, { ur, json, csv }: Options & Texts<'ur'>) => {
      if (ur !== undefined && kind !== 'contract') throw new Error("Only a contract's URs have a history.");
      const address = { ...resourceOf(kind, id), urId: ur };
      const subject = pathOf(address);
      const changes = changesIn((await api.all('/events', { subject })) as ChangeEvent[]);
      // This throws for a mistyped id, which must not pass for one that has no events.
      if (changes.length === 0) await positionAt(api, address).then(() => remark('No event about it is kept.'));

      if (csv) await printCsv(CSV_COLUMNS, changes.flatMap(linesOf));
      else printChanges(changes, TABLE);
      const partial = changes.filter(({ isPartial }) => isPartial).length;
      const cause = 'the one before is not kept, or was too large to compare';
      if (partial > 0) remark(`${partial} of these events may have changed more: ${cause}.`);
      const isWholeContract = kind === 'contract' && ur === undefined;
      if (!json && !csv) await printDismissals(api, isWholeContract ? { contract: address.id } : { subject });
      return changes;
    });
