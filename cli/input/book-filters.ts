import { type Command, Option } from 'commander';
import type { Query } from '../../client/operator-client.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { acquirer, day, merchant, month, senderId } from './typed.ts';

/** `dated` says what the days are of. */
export function withDays(command: Command, dated: string): Command {
  return command
    .optionsGroup('Filters:')
    .option('--from <date>', `${dated} on or after this date`, day)
    .option('--to <date>', `${dated} on or before this date`, day)
    .addOption(
      command.createOption('--month <month>', `${dated} in this month`).argParser(month).conflicts(['from', 'to']),
    );
}

export function daysOf(command: Command): Query {
  const { from, to, month } = command.opts<Record<string, string | undefined>>();
  return month ? boundsOf(month) : { from, to };
}

export const merchantOption = (): Option =>
  new Option('--merchant <cnpj>', 'only this merchant; the first eight characters give all its branches').argParser(
    merchant,
  );

/** The filters that the book and the journal share. */
export function withBookFilters(command: Command, dated: string): Command {
  return withDays(command, dated)
    .addOption(merchantOption())
    .option('--acquirer <cnpj>', 'only this acquirer; a well-known name, such as Cielo, will do', acquirer)
    .option('--scheme <code>', 'only this scheme, such as VCC')
    .option('--contract <id>', "only this contract's URs", senderId)
    .option('--ur <id>', 'only this UR, in whichever contracts hold it', senderId);
}

/** Those that were given, as the API names them. */
export function bookFiltersOf(command: Command): Query {
  const { merchant, acquirer, scheme, contract, ur } = command.opts<Record<string, string | undefined>>();
  return { ...daysOf(command), merchant, acquirer, scheme, contract, urId: ur };
}
