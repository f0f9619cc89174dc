import { Option } from 'commander';
import type { OperatorClient } from '../../client/operator-client.ts';
import type { Page } from '../../domain/api/schemas.ts';
import type { AnyEvent, UrEvent } from '../../domain/history/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { EVENT_TYPES } from '../../domain/positions/event-types.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import { LOCAL_ENDPOINT } from '../../local/local-aws.ts';
import { Subcommand, tally, tallyText, withProgress } from '../command.ts';
import { type Options, resourceOf, type Texts } from '../input/options.ts';
import { dayOrTime, oneOf, senderId } from '../input/typed.ts';
import { confirm } from '../output/preview.ts';
import { fail, print, remark } from '../output/print.ts';
import { destinationOf, resendTo } from '../stack/resend.ts';

const SUBJECT_KINDS = ['contract', 'agenda', 'payment'] as const;

type Filters = Texts<(typeof SUBJECT_KINDS)[number] | 'from' | 'until' | 'subject' | 'ur'> & {
  type?: readonly string[];
};

function eventType(text: string): string {
  const type = text.trim().toLowerCase();
  return type.endsWith('.received') ? type : oneOf(EVENT_TYPES)(text);
}

const typeList = (text: string, earlier: string[] = []) => [...earlier, ...text.split(',').map(eventType)];

function eventCommand(name: string, description: string) {
  const command = new Subcommand(name, description)
    .optionsGroup('Filters:')
    .option('--from <time>', 'from this day or time, in São Paulo', dayOrTime)
    .option('--until <time>', 'up to this day or time, in São Paulo', dayOrTime)
    .option('--type <types>', 'only these, such as ur.settled,ur.unsettled', typeList)
    .option('--subject <path>', "only about this, such as transfers/t1; a contract's includes its URs");
  for (const kind of SUBJECT_KINDS) {
    const others = ['subject', ...SUBJECT_KINDS].filter((other) => other !== kind);
    command.addOption(new Option(`--${kind} <id>`, `only about this ${kind}`).conflicts(others));
  }
  return command.option('--ur <id>', 'with --contract, only about this UR', senderId).optionsGroup('Options:');
}

/** The API takes one type. Several are picked out here, from one list, which keeps each subject's order. */
async function* pagesOf(api: OperatorClient, filters: Filters, most?: number): AsyncGenerator<Page<AnyEvent>> {
  const { from, until, type: types = [], ur } = filters;
  if (ur !== undefined && filters.contract === undefined) throw new Error('--ur needs --contract as well.');
  const [subject = filters.subject] = SUBJECT_KINDS.flatMap((kind) => {
    const id = filters[kind];
    return id === undefined ? [] : pathOf({ ...resourceOf(kind, id), urId: ur });
  });
  const query = { from, to: until, subject };
  if (types.length <= 1) return yield* api.pages('/events', { ...query, type: types[0] }, most);
  for await (const page of api.pages('/events', query)) {
    yield { ...page, items: page.items.filter(({ type }) => types.includes(type)) };
  }
}

/** As from the topics, a subscriber gets a configured sender's events only by naming their type. */
const resendable = (api: OperatorClient, filters: Filters) =>
  pagesOf(api, { ...filters, type: filters.type ?? EVENT_TYPES });

const resend = () =>
  eventCommand('resend', 'send kept events again to one subscriber, with their ids, in order for each subject')
    .requiredOption('--to <destination>', "the URL of a subscriber's queue, or the name of an endpoint")
    .option('--dry-run', 'only count what would be sent')
    .option('-y, --yes', 'without --type, send every change event without asking')
    .answers(async (connection, options: Options & Filters & { to: string }) => {
      const destination = destinationOf(connection, options.to);
      // The history is read twice, to count and to send, so that it need not fit in memory.
      const types: Record<string, number> = {};
      for await (const { items } of resendable(connection.api, options))
        for (const { type } of items) tally([type], types);
      const total = Object.values(types).reduce((sum, count) => sum + count, 0);
      if (options.dryRun || total === 0) {
        print(total === 0 ? 'No events match.' : `${total} would be sent: ${tallyText(types)}.`);
        return { types, sent: 0, unsent: [] };
      }
      // A subscriber may have asked the topic for only some types. A resend skips the topic, and cannot read that filter.
      const doubt = `If ${destination.name} was set up for only some types, name them with --type.`;
      if (!options.type && !options.yes && destination.name !== LOCAL_ENDPOINT)
        await confirm(`${doubt} Send it ${tallyText(types)}?`);
      if (!destination.isFifo) remark('warning: This is not a FIFO queue, so it may hand events out in another order.');

      const { sent, unsent } = await withProgress('Sending', total, (advance) =>
        resendTo(destination, resendable(connection.api, options), advance),
      );
      for (const { subject, time, count, cause } of unsent) {
        remark(`error: ${subject}: ${count} not sent, from ${time} on: ${cause}`);
      }
      print(`Sent ${sent} to ${destination.name}.`);
      if (unsent.length > 0) fail();
      return { types, sent, unsent };
    });

const ofUr = (key: keyof UrEvent['data']) => ({
  key,
  value: ({ data }: AnyEvent) => (data as UrEvent['data'])[key] as string | number | undefined,
});

const COLUMNS = columnsOf<AnyEvent>(
  { key: 'time', heading: 'When (São Paulo)', kind: 'instant' },
  { key: 'type', heading: 'Type' },
  { key: 'subject', heading: 'Subject' },
  { ...ofUr('revision'), field: 'revision' },
  { ...ofUr('previousStatus'), heading: 'Was' },
  { ...ofUr('status'), field: 'status' },
  { ...ofUr('amountCents'), field: 'amountCents' },
  { ...ofUr('previousReceivedCents'), heading: 'Had received (R$)' },
  { ...ofUr('receivedCents'), field: 'receivedCents' },
  { field: 'webhookId', value: ({ data }) => data.webhookId },
  { key: 'id', heading: 'Id' },
);

const list = () =>
  eventCommand('list', 'list change events as they were published, oldest first (the default)')
    .lists((options: Filters & { to?: string }, api) => {
      const { from, until = options.to, type, subject, contract, agenda, payment, ur } = options;
      const filters = { from, until, type: type?.join(), subject, contract, agenda, payment, ur };
      return { name: 'events', from: (most) => pagesOf(api, { ...options, until }, most), filters, columns: COLUMNS };
    })
    .optionsGroup('Filters:')
    .addOption(new Option('--to <time>', 'the same as --until').argParser(dayOrTime).conflicts('until'));

export const events = () =>
  new Subcommand('events', 'list change events, or send them again')
    .addCommand(list(), { isDefault: true })
    .addCommand(resend());
