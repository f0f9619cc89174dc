import { Command, Option } from 'commander';
import { closeMonth } from '../../client/close.ts';
import type { Language } from '../../domain/values/language.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { connectFor, reasonOption } from '../input/options.ts';
import { language, month } from '../input/typed.ts';
import { FORMATS } from '../output/codes.ts';
import { save } from '../output/lists.ts';
import { print, warn } from '../output/print.ts';

interface Options {
  readonly xlsx?: string | true;
  readonly language: Language;
  readonly keep?: true;
  readonly reason?: string;
}

export const close = new Command('close')
  .description("write a month's workbook, for the administrator and the auditor")
  .argument('<month>', 'one that is over, such as 2027-01 or 01/2027', month)
  .option('--keep', 'also keep it in the stack for good, so that later changes are shown against it')
  .addOption(reasonOption())
  .option('--xlsx [file]', 'where to write it (default: a name with the month and the day)')
  .addOption(new Option('--language <code>', LANGUAGES.join(' or ')).argParser(language).default('pt'))
  .action(async (month: string, { xlsx, language, keep, reason }: Options, command: Command) => {
    if (reason !== undefined && !keep) throw new Error('--reason needs --keep. Without it, nothing is kept.');
    const { api } = await connectFor(command);
    const { file, name, close } = await closeMonth(api, month, language, keep && { reason });
    if (keep) print(`Kept ${month} as close ${close.closeId}, with ${FORMATS.money(close.closingCents ?? 0)} owed.`);
    await save(typeof xlsx === 'string' ? xlsx : name, file);
    warn(close.warnings);
  });
