import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Query } from '../../client/operator-client.ts';
import { type Collection, pathOf } from '../../domain/positions/address.ts';
import type { Senders } from '../../domain/senders/configured.ts';
import type { ProfileOverrides } from '../../domain/senders/veflow/profile.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { FAILURE_KINDS, OUTCOMES, STATUSES } from '../../domain/webhooks/webhook.ts';
import { loadProfile, loadProvider, loadSenders, loadVeflowApi, readJsonFile } from '../../lib/profile-file.ts';
import { type Connection, connect } from '../stack/target.ts';
import { acquirer, day, dayOrTime, merchant, month, oneOf, senderId } from './typed.ts';

export const jsonOption = () => new Option('--json', 'print JSON, for scripts');
export const csvOption = (what: string) => new Option('--csv', `print ${what} as CSV`).conflicts('json');
export const xlsxOption = (what: string) =>
  new Option('--xlsx [file]', `write ${what} to a spreadsheet, by default named after its filters`).conflicts([
    'json',
    'csv',
  ]);
export const providerOption = () => new Option('--provider <name>', 'whose payloads these are').default('veflow');

export const profileOption = () =>
  new Option('--veflow-profile <file>', 'the VeFlow profile (default: the one in ./cdk.json, if any)').env(
    'VEFLOW_PROFILE',
  );

export const sendersOption = () =>
  new Option('--senders <file>', 'other senders (default: those in ./cdk.json, if any)').env('SENDERS');

/** By default, the profile and the senders are the very ones that `cdk deploy` would take from here. */
function cdkContext(): Record<string, unknown> {
  return (existsSync('cdk.json') && (readJsonFile('cdk.json') as { context?: Record<string, unknown> }).context) || {};
}

export const chosenProfile = (file?: string): ProfileOverrides => loadProfile(file || cdkContext().veflowProfile);

export const chosenSenders = (file?: string): Senders => loadSenders(file || cdkContext().senders);

export const chosenApi = (file?: string) => loadVeflowApi(file || cdkContext().veflowApi);

export const chosenProvider = (file?: string) => loadProvider(file || cdkContext().console);

export const connectFor = (command: Command): Promise<Connection> => connect(command.optsWithGlobals());

/** The word for one resource of each collection, as the commands take it. */
export const KINDS = {
  contract: 'contracts',
  agenda: 'agendas',
  payment: 'payments',
  order: 'orders',
  transfer: 'transfers',
  'bank-account': 'bank-accounts',
} as const satisfies Record<string, Collection>;

export type Kind = keyof typeof KINDS;

export const resourceOf = <Of extends Kind>(kind: Of, id: string) => ({ collection: KINDS[kind], id: senderId(id) });

const about = (name: Kind) =>
  new Option(`--${name} <id>`, `only about this ${name}`)
    .argParser((id) => pathOf(resourceOf(name, id)))
    .conflicts(['contract', 'agenda', 'resource'].filter((other) => other !== name));

const filterOptions = () => [
  new Option('--provider <name>', 'only from this sender'),
  new Option('--status <status>', `only ${STATUSES.join(', ')}`).argParser((text) => text.toUpperCase()),
  new Option('--outcome <outcome>', `only ${OUTCOMES.join(', ')}`).argParser(oneOf(OUTCOMES)),
  new Option('--event-type <type>', "only this event, by the provider's name or number"),
  new Option('--action-type <action>', 'only this action, such as UPDATE_CONTRACT').argParser((text) =>
    text.toUpperCase(),
  ),
  new Option('--failure-kind <kind>', `only ${FAILURE_KINDS.join(' or ')}`).argParser((text) => text.toUpperCase()),
  new Option('--dismissed <true|false>', 'only dismissed failures, or none of them'),
  new Option('--unreviewed-repeat', 'only those with a differing repeat that nobody has imported or dismissed'),
  new Option('--from <time>', 'received from this day or time, in São Paulo').argParser(dayOrTime),
  new Option('--to <time>', 'received up to this day or time, in São Paulo').argParser(dayOrTime),
  new Option('--external-event-id <id>', "only this id of the sender's; needs --provider"),
  new Option('--resource <path>', 'only about this resource, such as payments/pay_1'),
  about('contract'),
  about('agenda'),
];

export function withFilters<Of extends Command>(command: Of): Of {
  for (const option of filterOptions()) command.addOption(option.helpGroup('Filters:'));
  return command;
}

/** The filters that were given, as the API names them. */
export function filtersOf(options: Query): Query {
  const given = filterOptions()
    .map((option) => option.attributeName())
    .filter((name) => options[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name in KINDS ? 'resource' : name, options[name]]));
}

/** `dated` says what the days are of. */
export function withDays<Of extends Command>(command: Of, dated: string): Of {
  return command
    .optionsGroup('Filters:')
    .option('--from <date>', `${dated} on or after this date`, day)
    .option('--to <date>', `${dated} on or before this date`, day)
    .addOption(
      command.createOption('--month <month>', `${dated} in this month`).argParser(month).conflicts(['from', 'to']),
    );
}

export const daysOf = ({ from, to, month }: Query): Query => (month ? boundsOf(String(month)) : { from, to });

export const merchantOption = (): Option =>
  new Option('--merchant <cnpj>', 'only this merchant; the first eight characters give all its branches').argParser(
    merchant,
  );

/** The filters that the book and the journal share. */
export function withBookFilters<Of extends Command>(command: Of, dated: string): Of {
  return withDays(command, dated)
    .addOption(merchantOption())
    .option('--acquirer <cnpj>', 'only this acquirer; a well-known name, such as Cielo, will do', acquirer)
    .option('--scheme <code>', 'only this scheme, such as VCC')
    .option('--contract <id>', "only this contract's URs", senderId)
    .option('--ur <id>', 'only this UR, in whichever contracts hold it', senderId);
}

/** Those that were given, as the API names them. */
export function bookFiltersOf({ merchant, acquirer, scheme, contract, ur, ...days }: Query): Query {
  return { ...daysOf(days), merchant, acquirer, scheme, contract, urId: ur };
}
