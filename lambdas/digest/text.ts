import { inert, reais } from '../../domain/values/shown.ts';
import type { Digest } from './digest.ts';
import type { Section } from './section.ts';

const LONGEST_QUOTE = 120;

/** A mail program makes a link of whatever looks like an address, so each sign of one is put in brackets. */
function quoted(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).toWellFormed()}…` : text;
  return `"${inert(short).replace(/[.。．｡](?=[\p{L}\d]{2}|\d)|[:@](?=\S)|\\(?=\\)/gu, '[$&]')}"`;
}

const money = (cents: number) => `R$ ${reais(cents)}`;

const dayText = (day: string) => day.split('-').reverse().join('/');

function listed(title: string, count: number, lines: readonly string[]): string[] {
  const rest = count > lines.length ? [`and ${count - lines.length} more`] : [];
  return [title, ...[...lines, ...rest].map((line) => `  ${line}`), ''];
}

function sectionLines(title: string, { count, cents, largest }: Section): string[] {
  const lines = largest.map(({ cents, label, name }) =>
    [money(cents).padStart(16), label, name && quoted(name)].filter(Boolean).join('  '),
  );
  return listed(`${title}: ${money(cents)}`, count, lines);
}

function gapLines({ waiting, rebuilds }: Digest): string[] {
  const lines = [
    waiting > 0 && `VeFlow webhooks that are waiting, and are not in these figures: ${waiting}`,
    rebuilds.counting && 'The stack is checking what it must rebuild after a deploy.',
    rebuilds.left > 0 && `Contracts and agendas that are still to be rebuilt: ${rebuilds.left}`,
    rebuilds.failed > 0 && `Contracts and agendas that could not be rebuilt: ${rebuilds.failed}`,
  ];
  return lines.filter((line) => line !== false);
}

/** Plain text. SNS takes only ASCII in a subject, so that has nothing of a sender's. */
export function digestText(digest: Digest): { subject: string; text: string } {
  const { today, lastBankingDay, received, due, failed } = digest;
  const news: [string, Section][] = [
    ['Newly unpaid', digest.unpaid],
    ['Payments of earlier days, newly known', digest.backdated],
    ['Payments taken back', digest.reversed],
    ['Paid short', digest.short],
    ['Reduced', digest.reduced],
    ['Released', digest.released],
    ['New discrepancies', digest.discrepancies],
  ];
  const shown = news.filter(([, { count }]) => count > 0);
  const failures = failed.newest.map(({ webhookId, error }) => `${webhookId}  ${quoted(error ?? '')}`);
  const lines = [
    ...sectionLines(`Received on ${dayText(lastBankingDay)}`, received),
    ...sectionLines(`Due today, ${dayText(today)}`, due),
    ...shown.flatMap(([title, section]) => sectionLines(title, section)),
    ...(shown.length === 0 ? ['Nothing is newly unpaid, short, reduced or in discrepancy.', ''] : []),
    ...listed(`Failed webhooks: ${failed.count}`, failed.count, failures),
    ...gapLines(digest),
  ];
  const needsPerson = failed.count + digest.discrepancies.count + digest.unpaid.count + digest.reversed.count > 0;
  return {
    subject: `The book on ${dayText(today)}${needsPerson ? ': needs attention' : ''}`,
    text: lines.join('\n').trimEnd(),
  };
}
