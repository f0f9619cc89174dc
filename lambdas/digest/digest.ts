import { gapsIn } from '../../domain/bank/cover.ts';
import { differenceOf, isBreak } from '../../domain/bank/days.ts';
import { stepOn } from '../../domain/book/row.ts';
import { shareOf, standingOf } from '../../domain/book/standing.ts';
import { effectOfChange } from '../../domain/close/close.ts';
import type { UrChange, UrMonth } from '../../domain/close/kept-figures.ts';
import { addressOfUr, pathOf } from '../../domain/positions/address.ts';
import { addDays, isBankingDay, overdueThrough } from '../../domain/values/calendar.ts';
import type { Language } from '../../domain/values/language.ts';
import { clipped, inert, money } from '../../domain/values/shown.ts';
import { pt } from '../../domain/words/formats.ts';
import { changeRowOf, warningsOf } from '../../domain/words/sentences.ts';
import { WORDS } from '../../domain/words/words.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { type BankDeps, readDays } from '../bank/reconcile.ts';
import { forEachRow, whatIsMissing } from '../book/read.ts';
import { type ChangesDeps, changesSince } from '../close/changes.ts';
import { keptByMonth } from '../close/store.ts';
import { type DiscrepancyDeps, listDiscrepancies } from '../discrepancies/list.ts';
import { eveningIdOf } from '../fetch/start.ts';
import type { HistoryStore } from '../history/history-store.ts';
import { follow, progressOf } from '../operations/progress.ts';
import type { OperationStore } from '../operations/store.ts';
import { search } from '../webhooks/search.ts';
import type { WebhookStore } from '../webhooks/store.ts';
import { partitions } from '../webhooks/webhook-index.ts';
import { newsOf } from './news.ts';
import { counted, LONGEST_QUOTE, MOST_ITEMS, quoted, Section } from './text.ts';
import { startOf, type Window, windowOf } from './window.ts';
import { DIGEST_WORDS, type DigestWords } from './words.ts';

interface DigestDeps extends DiscrepancyDeps, BankDeps, ChangesDeps {
  /** `retentionDays` is for how long events are kept. It may be Infinity. */
  readonly digest: { language: Language; retentionDays: number; asksVeflow: boolean };
  readonly history: HistoryStore;
  readonly webhooks: WebhookStore;
  readonly operations: OperationStore;
}

interface Asked extends Window {
  readonly language: Language;
  readonly words: DigestWords;
  readonly outOfTime: OutOfTime;
}

/** One with no text is left out. One that needs a person puts a warning in the subject. */
type Paragraph = { readonly text: string | false; readonly needsPerson?: boolean };

const DAY_MS = 86_400_000;
const LONGEST_CHANGE = 600;

/** The morning e-mail of a banking day or, with no day, the e-mail as it would be now. Its subject has nothing of a sender's. */
export async function digestOf(
  deps: DigestDeps,
  { day, language = deps.digest.language }: { day?: string; language?: Language },
  now: number,
  outOfTime: OutOfTime,
) {
  const words = DIGEST_WORDS[language];
  const asked = { ...windowOf(day, now), language, words, outOfTime };
  const hasExpiredEvents = startOf(asked.lastBankingDay) < now - deps.digest.retentionDays * DAY_MS;
  // What is missing is counted before the book is read, so that whatever is applied meanwhile is in one of the two.
  const missing = await missingOf(deps, asked);
  const paragraphs: Paragraph[] = [
    { text: asked.isPast && words.past },
    { text: hasExpiredEvents && words.expired },
    ...(await moneyOf(deps, asked)),
    await keptMonthsOf(deps, asked),
    ...(deps.digest.asksVeflow ? [await eveningOf(deps, asked)] : []),
    await bankOf(deps, asked),
    ...missing,
  ];
  const warning = paragraphs.some(({ needsPerson }) => needsPerson) ? `: ${words.needsAttention}` : '';
  const texts = paragraphs.flatMap(({ text }) => text || []);
  return { subject: words.subject(pt.day(asked.today)) + warning, text: texts.join('\n\n') };
}

async function moneyOf(deps: DigestDeps, asked: Asked): Promise<Paragraph[]> {
  const { words, today, lastBankingDay } = asked;
  const { received, due, overdue, uncovered, ...news } = {
    ...(await newsOf(deps.history, asked, asked.outOfTime)),
    ...(await owedOf(deps, asked)),
    ...(await discrepanciesOf(deps, asked)),
  };
  const names = (Object.keys(words.news) as (keyof typeof news)[]).filter((name) => news[name].count > 0);
  const forAPerson = ['unpaid', 'takenBack', 'discrepancies'];
  return [
    { text: received.text(words.received(pt.day(lastBankingDay)), words) },
    { text: due.text(words.due(pt.day(today)), words) },
    { text: overdue.text(words.overdue, words) },
    ...names.map((name) => ({
      text: news[name].text(words.news[name], words),
      needsPerson: forAPerson.includes(name),
    })),
    { text: names.length === 0 && words.noNews },
    { text: uncovered.count > 0 && uncovered.text(words.uncovered, words), needsPerson: uncovered.count > 0 },
  ];
}

async function owedOf({ book }: DigestDeps, { today, lastBankingDay, isPast, outOfTime }: Asked) {
  const [due, overdue, unpaid] = [new Section(), new Section(), new Section()];
  const [overdueBefore, yesterday] = [overdueThrough(lastBankingDay), addDays(today, -1)];
  const dueThrough = isBankingDay(today) ? today : lastBankingDay;

  await forEachRow(book, { liveSince: yesterday }, outOfTime, (contractId, row) => {
    const figures = isPast ? stepOn(row, yesterday) : row.steps.at(-1);
    if (!figures?.dueDate || figures.dueDate > dueThrough) return;
    const { upcomingCents, overdueCents } = shareOf(figures, standingOf(figures, lastBankingDay));
    if (upcomingCents > 0) due.add(row.acquirer, row.acquirerName, upcomingCents);
    if (overdueCents > 0) overdue.add(row.acquirer, row.acquirerName, overdueCents);
    if (figures.dueDate > overdueBefore && overdueCents > 0)
      unpaid.add(pathOf(addressOfUr({ contractId, urId: row.id })), row.merchantName, overdueCents);
  });
  return { due, overdue, unpaid };
}

/** The new ones, and all that are UNCOVERED: the book still counts their gaps, so they are told until they close. */
async function discrepanciesOf(deps: DigestDeps, { lastBankingDay, since, until, isPast, language }: Asked) {
  const [discrepancies, uncovered] = [new Section(), new Section()];
  for await (const { discrepancy } of listDiscrepancies(deps, { lastOverdue: lastBankingDay }, 1000)) {
    const { kind, subject, amountCents, merchantName } = discrepancy;
    const openedAt = Date.parse(discrepancy.since);
    if (since <= openedAt && openedAt < until)
      discrepancies.add(`${WORDS[language].discrepancyKinds[kind]}  ${subject}`, null, amountCents ?? 0);
    if (kind === 'UNCOVERED' && (!isPast || openedAt < until)) uncovered.add(subject, merchantName, amountCents ?? 0);
  }
  return { discrepancies, uncovered };
}

/** The URs whose month is no longer as it was kept because of something in this window, with those causes alone. */
async function keptMonthsOf(deps: DigestDeps, asked: Asked): Promise<Paragraph> {
  const { since, until, words } = asked;
  const isInWindow = ({ at }: { at: string }) => since <= Date.parse(at) && Date.parse(at) < until;
  const closes = (await deps.closes.kept()).filter(({ at }) => Date.parse(at) < until);
  const months: string[] = [];
  let [count, largest] = [0, [] as (UrChange & { month: string })[]];
  for (const [month, close] of keptByMonth(closes)) {
    const news = (await changesSince(deps, close, asked.outOfTime))
      .map((change) => ({ ...change, month, causes: change.causes.filter(isInWindow) }))
      .filter(({ causes }) => causes.length > 0);
    if (news.length > 0) months.push(month);
    count += news.length;
    largest = [...largest, ...news]
      .sort((a, b) => Math.abs(effectOfChange(b)) - Math.abs(effectOfChange(a)))
      .slice(0, MOST_ITEMS);
  }
  const items = largest.map((change) => changeText(change, asked));
  const title = words.keptMonths(months.sort().map(pt.month).join(', '));
  return { text: count > 0 && counted(title, items, words, count), needsPerson: count > 0 };
}

function changeText({ month, before, after, ...change }: UrChange & { month: string }, { language }: Asked): string {
  const withQuotes = (one: UrMonth | null) => one && { ...one, scheme: one.scheme && quoted(one.scheme) };
  const shown = { ...change, before: withQuotes(before), after: withQuotes(after) };
  const { cents, contractId, urId, what, who, why } = changeRowOf(shown, language, { money, day: pt.day });
  return [
    [money(cents).padStart(16), pt.month(month), pathOf(addressOfUr({ contractId, urId }))].join('  '),
    clipped(what, LONGEST_CHANGE),
    `${inert(clipped(who, LONGEST_QUOTE))}: ${quoted(why)}`,
  ].join('\n      ');
}

/** The last banking evening's fetch. */
async function eveningOf(deps: DigestDeps, { lastBankingDay, words }: Asked): Promise<Paragraph> {
  const operation = await deps.operations.get(eveningIdOf(lastBankingDay));
  if (!operation) return { text: words.notAsked(pt.day(lastBankingDay)), needsPerson: true };
  const parts = await follow(deps, operation);
  const [{ total }, { done, failures }] = [operation, progressOf(operation, parts)];
  const mended = parts.flatMap(({ subject, webhook }) =>
    webhook?.status === 'PROCESSED' && !webhook.voided ? subject : [],
  );
  const causes = failures.map(({ subject, message }) => `${subject}  ${quoted(message)}`);
  const lines = [words.asked(pt.day(lastBankingDay), done, total), counted(words.mended, mended, words)];
  if (done < total) lines.push(counted(words.unchecked, causes, words, total - done));
  return { text: lines.join('\n'), needsPerson: done < total };
}

async function bankOf(deps: DigestDeps, { today, language, words, outOfTime }: Asked): Promise<Paragraph> {
  const { days, statements, parties, checkedThrough } = await readDays(deps, { to: addDays(today, -1) }, outOfTime);
  const breaks = new Section();
  for (const row of days.flatMap(({ rows }) => rows).filter((one) => isBreak(one) && !one.explanation)) {
    const label = [pt.day(row.day), row.acquirer ?? WORDS[language].lineKinds[row.kind], row.merchant].filter(Boolean);
    const name = parties.acquirerName(row.acquirer) ?? parties.merchantName(row.merchant);
    breaks.add(label.join('  '), name, differenceOf(row));
  }
  const needsPerson = breaks.count > 0;
  if (!checkedThrough) return { text: words.neverChecked, needsPerson };
  const skipped = gapsIn(statements).filter((day) => day < today);
  const lines = [words.checkedThrough(pt.day(checkedThrough))];
  if (skipped.length > 0) lines.push(counted(words.skippedDays, skipped.map(pt.day), words));
  return { text: [...lines, breaks.text(words.breaks, words, 'count')].join('\n'), needsPerson };
}

/** Any sender's webhooks that failed, and then what else the book lacks. */
async function missingOf(deps: DigestDeps, { language, words }: Asked): Promise<Paragraph[]> {
  const [{ webhooks, rebuilds }, count, newest] = await Promise.all([
    whatIsMissing(deps),
    deps.index.count(partitions.failed),
    search(deps, { status: 'FAILED', dismissed: false }, MOST_ITEMS),
  ]);
  const failures = newest.webhooks.map(({ webhookId, error }) => `${webhookId}  ${quoted(error ?? '')}`);
  return [
    { text: counted(words.failed, failures, words, count), needsPerson: count > 0 },
    { text: warningsOf({ webhooks: { ...webhooks, failed: 0 }, rebuilds }, WORDS[language]).join('\n') },
  ];
}
