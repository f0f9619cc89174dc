import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Query } from '../../client/operator-client.ts';
import type { Collection } from '../../domain/positions/address.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { readJsonFile } from '../../lib/profile-file.ts';
import { senderId } from './typed.ts';

/** The options that many commands share. A command has only those that it declares. */
export interface Options {
  readonly json?: boolean;
  readonly csv?: boolean;
  /** The file to write, or true for one that is named after what it holds. */
  readonly xlsx?: string | true;
  readonly limit?: number;
  readonly all?: boolean;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly wait: number;
  readonly reason?: string;
}

/** Those of a command that needs a reason, or has a usual one. */
export type Reasoned = Options & { readonly reason: string };

/** Options that take text, by name. */
export type Texts<Name extends string> = Readonly<Partial<Record<Name, string>>>;

export const PROVIDER = ['--provider <name>', 'whose payloads these are', 'veflow'] as const;
export const PROFILE = [
  '--veflow-profile <file>',
  'the VeFlow profile (default: the one in ./cdk.json, if any)',
] as const;
export const SENDERS = ['--senders <file>', 'other senders (default: those in ./cdk.json, if any)'] as const;

/** A setting as its option gives it, or else as `cdk deploy` would take it from this folder. */
export function settingOf<Name extends string>(name: Name, options: Texts<Name>): unknown {
  const cdkJson = () => readJsonFile('cdk.json') as { context?: Record<string, unknown> };
  return options[name] || (existsSync('cdk.json') ? cdkJson().context?.[name] : undefined);
}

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

/** The days that the options of `takesDays` chose, as the API names them. */
export const daysOf = ({ from, to, month }: Query): Query => (month ? boundsOf(String(month)) : { from, to });

/** The options that were given of those under `Filters:` in the help. `--contract` and `--agenda` hold a `resource`. */
export function filtersOf(command: Command): Query {
  const names = command.options.flatMap((one) => (one.helpGroupHeading === 'Filters:' ? one.attributeName() : []));
  const given = Object.entries(command.opts()).filter(([name]) => names.includes(name));
  return Object.fromEntries(given.map(([name, value]) => [name in KINDS ? 'resource' : name, value]));
}
