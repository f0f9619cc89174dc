import { Command, Option } from 'commander';
import { closeMonth } from '../../client/close.ts';
import type { Language } from '../../domain/values/language.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { connectFor } from '../input/options.ts';
import { language, month } from '../input/typed.ts';
import { save } from '../output/lists.ts';
import { warn } from '../output/print.ts';

export const close = new Command('close')
  .description("write a month's workbook, for the administrator and the auditor")
  .argument('<month>', 'one that is over, such as 2027-01 or 01/2027', month)
  .option('--xlsx [file]', 'where to write it (default: a name with the month and the day)')
  .addOption(new Option('--language <code>', LANGUAGES.join(' or ')).argParser(language).default('pt'))
  .action(async (month: string, options: { xlsx?: string | true; language: Language }, command: Command) => {
    const { api } = await connectFor(command);
    const { file, name, close } = await closeMonth(api, month, options.language);
    await save(typeof options.xlsx === 'string' ? options.xlsx : name, file);
    warn([...close.warnings]);
  });
