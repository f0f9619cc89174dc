import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import type { UrMonth } from '../../domain/close/kept-figures.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { dayInSaoPaulo, isBankingDay } from '../../domain/values/calendar.ts';
import { clipped, inert, reais } from '../../domain/values/shown.ts';
import { pt } from '../../domain/words/formats.ts';
import { changeRowOf, warningsOf } from '../../domain/words/sentences.ts';
import { WORDS } from '../../domain/words/words.ts';
import { type CallLimits, callsTo, type OutOfTime } from '../aws/calls.ts';
import { type Digest, type DigestDeps, digestOf } from './digest.ts';
import { MOST_ITEMS, type Section } from './news.ts';
import { DIGEST_WORDS, type DigestWords } from './words.ts';

const LONGEST_QUOTE = 120;
const LONGEST_CHANGE = 600;

/** A mail program makes a link of whatever looks like an address, so each sign of one is put in brackets. */
function quoted(text: string): string {
  return `"${inert(clipped(text, LONGEST_QUOTE)).replace(/[.。．｡](?=[\p{L}\d]{2}|\d)|[:@](?=\S)|\\(?=\\)/gu, '[$&]')}"`;
}

const money = (cents: number) => `R$ ${reais(cents)}`;

function listed(title: string, count: number, items: readonly string[], words: DigestWords): string {
  const rest = count > items.length ? [words.more(count - items.length)] : [];
  return [title, ...items, ...rest].join('\n  ');
}

const counted = (title: string, count: number, items: readonly string[], words: DigestWords) =>
  listed(`${title}: ${count}`, count, items.slice(0, MOST_ITEMS), words);

const itemsOf = ({ largest }: Section, words: DigestWords) =>
  largest.map(({ cents, label, name }) =>
    [money(cents).padStart(16), label ?? words.noAcquirer, name && quoted(name)].filter(Boolean).join('  '),
  );

function bankText({ checkedThrough, skippedDays, breaks }: Digest['bank'], words: DigestWords): string {
  if (!checkedThrough) return words.neverChecked;

  const skipped = skippedDays.map(pt.day);
  return [
    words.checkedThrough(pt.day(checkedThrough)),
    ...(skipped.length > 0 ? [counted(words.skippedDays, skippedDays.length, skipped, words)] : []),
    counted(words.breaks, breaks.count, itemsOf(breaks, words), words),
  ].join('\n');
}

function eveningText(evening: NonNullable<Digest['evening']>, day: string, words: DigestWords): string {
  if (evening === 'did not run') return words.notAsked(day);
  const { done, total, mended, failures } = evening;
  const causes = failures.map(({ subject, message }) => `${subject}  ${quoted(message)}`);
  return [
    words.asked(day, done, total),
    counted(words.mended, mended.length, mended, words),
    ...(done < total ? [counted(words.unchecked, total - done, causes, words)] : []),
  ].join('\n');
}

function keptText({ kept: { months, count, largest }, language }: Digest, words: DigestWords): string {
  const withQuotes = (month: UrMonth | null) => month && { ...month, scheme: month.scheme && quoted(month.scheme) };
  const items = largest.map(({ month, before, after, ...change }) => {
    const shown = { ...change, before: withQuotes(before), after: withQuotes(after) };
    const { cents, contractId: id, urId, what, who, why } = changeRowOf(shown, language, { money, day: pt.day });
    return [
      [money(cents).padStart(16), pt.month(month), pathOf({ collection: 'contracts', id, urId })].join('  '),
      clipped(what, LONGEST_CHANGE),
      `${inert(clipped(who, LONGEST_QUOTE))}: ${quoted(why)}`,
    ].join('\n      ');
  });
  return listed(`${words.keptMonths(months.map(pt.month).join(', '))}: ${count}`, count, items, words);
}

/** The sections that put a warning in the subject. */
const FOR_A_PERSON = ['unpaid', 'takenBack', 'discrepancies', 'uncovered'] as const;

/** Plain text, with Brazil's dates and amounts in either language. The subject has nothing of a sender's. */
export function digestText(digest: Digest): { subject: string; text: string } {
  const { today, lastBankingDay, language, sections, kept, bank, evening, failed, waiting, rebuilds } = digest;
  const words = DIGEST_WORDS[language];
  const summed = (title: string, section: Section) =>
    listed(`${title}: ${money(section.cents)}`, section.count, itemsOf(section, words), words);
  const news = (Object.keys(words.news) as (keyof DigestWords['news'])[]).filter((name) => sections[name].count > 0);
  const failures = failed.newest.map(({ webhookId, error }) => `${webhookId}  ${quoted(error ?? '')}`);

  const paragraphs = [
    digest.isPast && words.past,
    digest.hasExpiredEvents && words.expired,
    summed(words.received(pt.day(lastBankingDay)), sections.received),
    summed(words.due(pt.day(today)), sections.due),
    summed(words.overdue, sections.overdue),
    ...news.map((name) => summed(words.news[name], sections[name])),
    news.length === 0 && words.noNews,
    sections.uncovered.count > 0 && summed(words.uncovered, sections.uncovered),
    kept.count > 0 && keptText(digest, words),
    evening && eveningText(evening, pt.day(lastBankingDay), words),
    bankText(bank, words),
    counted(words.failed, failed.count, failures, words),
    // The failures are just above.
    warningsOf({ webhooks: { waiting, failed: 0 }, rebuilds }, WORDS[language]).join('\n'),
  ];
  const isUnchecked = evening === 'did not run' || (evening && evening.done < evening.total);
  const needsPerson =
    isUnchecked ||
    [failed, kept, bank.breaks, ...FOR_A_PERSON.map((name) => sections[name])].some(({ count }) => count > 0);
  return {
    subject: words.subject(pt.day(today)) + (needsPerson ? `: ${words.needsAttention}` : ''),
    text: paragraphs.filter(Boolean).join('\n\n'),
  };
}

/** Sends plain text to whoever subscribes to a topic by e-mail. */
export function openMailingList(TopicArn: string, limits: CallLimits) {
  const client = new SNSClient({ maxAttempts: limits.maxAttempts });
  const call = callsTo('SNS', limits);
  return (Subject: string, Message: string) =>
    call((options) => client.send(new PublishCommand({ TopicArn, Subject, Message }), options));
}

interface Deps extends DigestDeps {
  readonly mail: ReturnType<typeof openMailingList>;
  /** Tells one stage's e-mail from another's. */
  readonly service: string;
  isUpgraded(): Promise<boolean>;
  isRecovering(): Promise<boolean>;
}

export async function sendDigest(deps: Deps, now: number, outOfTime: OutOfTime): Promise<void> {
  const day = dayInSaoPaulo(now);
  if (!isBankingDay(day)) return;
  if (!(await deps.isUpgraded()) || (await deps.isRecovering())) {
    throw new Error('The book is not whole while it is being upgraded or recovered.');
  }
  const { subject, text } = digestText(await digestOf(deps, { day }, now, outOfTime));
  await deps.mail(`[${deps.service}] ${subject}`, text);
}
