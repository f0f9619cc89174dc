import { Command } from 'commander';
import { ifFound } from '../../client/operator-client.ts';
import { gapsOf, positionAt } from '../../client/reads.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { connectFor, csvOption, jsonOption, resourceOf, xlsxOption } from '../input/options.ts';
import { CODES } from '../output/codes.ts';
import { exportRows, isExport, printColumns } from '../output/lists.ts';
import { ownUrColumns, ownUrTable, printPosition } from '../output/positions.ts';
import { type Format, print, printJson, warn } from '../output/print.ts';
import { printRecords } from '../output/records.ts';

/** A table shows this many. An export and `--json` give all. */
const SHOWN = 50;

const positionCommand = (name: 'contract' | 'agenda') =>
  new Command(name)
    .description(
      `show what happened to ${name === 'agenda' ? 'an' : 'a'} ${name}: its position, its webhooks and its URs`,
    )
    .argument('<id>', 'as VeFlow writes it')
    .option('--include-removed', 'also show the URs that have left')
    .addOption(jsonOption())
    .addOption(csvOption('its URs'))
    .addOption(xlsxOption('its URs'))
    .action(async (id: string, options: Format & { includeRemoved?: boolean }, command: Command) => {
      const { api, name: stack } = await connectFor(command);
      const [owner, includeRemoved] = [resourceOf(name, id), options.includeRemoved ?? false];
      const filters = { [name]: owner.id };
      const readUrs = async () => (await api.list('/urs', filters)).items.filter((ur) => includeRemoved || !ur.removed);
      if (isExport(options)) {
        // This throws for a mistyped id, which must not pass for an empty list.
        await positionAt(api, owner);
        const about = {
          name: 'URs',
          stack,
          filters: { ...filters, includeRemoved },
          warnings: warningsOf(await gapsOf(api), CODES),
        };
        await exportRows(about, ownUrColumns(owner.id), await readUrs(), options);
        return warn(about.warnings);
      }

      const history = await api.list('/webhooks', { resource: pathOf(owner) }, options.json ? Infinity : SHOWN);
      // With no position, its webhooks are the answer: they may all have failed.
      const position = await (history.items.length > 0 ? ifFound(positionAt(api, owner)) : positionAt(api, owner));
      if (options.json) {
        const urs = position ? await api.all(`/${owner.collection}/{id}/urs`, { id: owner.id, includeRemoved }) : [];
        return printJson({ position: position ?? null, webhooks: history.items, urs });
      }

      if (position) printPosition(position);
      else print(`No position is held for this ${name} yet.`);
      print();
      print(`Webhooks: ${history.nextCursor ? 'the newest ' : ''}${history.items.length}`);
      printRecords(history.items);
      print();
      // Last, because the book gives no answer during an upgrade or a recovery.
      const urs = await readUrs();
      print(`URs: ${urs.length}${urs.length > SHOWN ? `, of which ${SHOWN} are shown. Use --csv for all` : ''}`);
      printColumns(ownUrTable(owner.id), urs.slice(0, SHOWN));
    });

export const contract = positionCommand('contract');
export const agenda = positionCommand('agenda');
