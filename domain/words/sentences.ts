import type { ProposalView } from '../bank/api.ts';
import type { BookView } from '../book/api.ts';
import { AGE_LIMITS } from '../book/vocabulary.ts';
import type { CloseChangeView } from '../close/api.ts';
import { effectOfChange } from '../close/close.ts';
import type { ChangesView } from '../operations/api.ts';
import { MOVEMENTS } from '../positions/statuses.ts';
import type { FileColumns } from '../tables/headings.ts';
import type { Language } from '../values/language.ts';
import { en, type Formats, pt } from './formats.ts';
import { WORDS, type Words } from './words.ts';

type Change = Pick<CloseChangeView, 'before' | 'after'>;
type Cause = Pick<CloseChangeView['causes'][number], 'cause'> & {
  readonly at: string;
  readonly byName?: string | null;
  readonly reason?: string | null;
};

/** Each difference in a UR's month, such as "Payments: from none to R$ 100,00 on 15/10/2025". */
export function whatChanged(
  { before, after }: Change,
  language: Language,
  format: Formats = { en, pt }[language],
): string[] {
  const { fields, monthChanges: words } = WORDS[language];
  const paymentsOf = (month: Change['before']) =>
    month?.payments.map(({ day, cents }) => words.paidOn(format.money(cents), format.day(day))).join(', ');

  const money = (['boughtBackCents', 'closingCents', ...MOVEMENTS, 'writtenOffCents'] as const).filter(
    (name) => name !== 'receivedCents',
  );
  const parts: [name: string, textOf: (month: Change['before']) => string | null | undefined][] = [
    [fields.payments, paymentsOf],
    ...money.map((name): (typeof parts)[number] => [fields[name], (month) => format.money(month?.[name] ?? 0)]),
  ];
  if (before && after) {
    parts.push([fields.dueDate, (month) => month?.dueDate && format.day(month.dueDate)]);
    for (const name of ['merchant', 'acquirer', 'scheme'] as const)
      parts.push([fields[name], (month) => month?.[name]]);
  }
  return parts.flatMap(([name, textOf]) => {
    const [was, is] = [textOf(before) || words.none, textOf(after) || words.none];
    return was === is ? [] : `${name}: ${words.fromTo(was, is)}`;
  });
}

export function whoAndWhyOf({ cause, byName, reason }: Cause, language: Language): { who: string; why: string } {
  const { monthChanges, restatementCauses } = WORDS[language];
  return {
    who: byName ?? monthChanges[cause === 'REBUILD' ? 'stack' : 'sender'],
    // An entry's reason speaks for itself, but a void's would read as one more entry.
    why: reason && cause === 'LATE' ? reason : [restatementCauses[cause], reason].filter(Boolean).join(': '),
  };
}

/** A change as the bridge, the command line and the morning e-mail tell it. */
export function changeRowOf(
  change: Pick<CloseChangeView, 'contractId' | 'urId'> & Change & { readonly causes: readonly Cause[] },
  language: Language,
  format?: Formats,
) {
  const causes = change.causes.map((cause) => whoAndWhyOf(cause, language));
  return {
    contractId: change.contractId,
    urId: change.urId,
    merchant: (change.after ?? change.before)?.merchant,
    what: whatChanged(change, language, format).join('; '),
    cents: effectOfChange(change),
    at: change.causes.at(-1)?.at,
    who: [...new Set(causes.map(({ who }) => who))].join('; '),
    why: [...new Set(causes.map(({ why }) => why))].join('; '),
  };
}

export type ChangeRow = ReturnType<typeof changeRowOf>;

/** `OVERDUE_60` is from 31 to 60 days overdue. `OVERDUE_OVER_60` is from 61, and has no `most`. */
export function rangeOfAge(age: string) {
  const standing = age.startsWith('OVERDUE') ? 'OVERDUE' : 'UPCOMING';
  const most = AGE_LIMITS.find((days) => age === `${standing}_${days}`);
  const over = AGE_LIMITS.find((days) => age === `${standing}_OVER_${days}`);
  const least = 1 + (over ?? AGE_LIMITS.findLast((days) => days < (most ?? Infinity)) ?? -1);
  return { standing, least, most } as const;
}

export function ageName(age: string | null, { ages }: Words): string {
  if (age === null) return ages.undated;
  const { standing, least, most } = rangeOfAge(age);
  if (most === undefined) return `${ages[standing]} ${ages.over(least - 1)}`;
  return `${ages[standing]} ${least === 0 ? ages.upTo(most) : ages.between(least, most)}`;
}

export type Gaps = Pick<BookView, 'webhooks' | 'rebuilds'>;

/** The figures are right for what has been applied, which is not always all that VeFlow has said. */
export function warningsOf({ webhooks, rebuilds }: Gaps, { gaps }: Words): string[] {
  return [
    webhooks.waiting > 0 && gaps.waiting(webhooks.waiting),
    webhooks.failed > 0 && gaps.failed(webhooks.failed),
    rebuilds.counting && gaps.counting,
    rebuilds.left > 0 && gaps.rebuilding(rebuilds.left),
    rebuilds.failed > 0 && gaps.notRebuilt(rebuilds.failed),
  ].filter((warning) => warning !== false);
}

/** Such as "Settle 3 URs (VCC) of Padaria Ltda. due on 15 Mar 2027 with R$222.00 paid on 15 Mar 2027." */
export function proposalText({ kind, payments, reports }: ProposalView, day: string, words: Words) {
  const format = words.formats;
  function shared(field: (payment: ProposalView['payments'][number]) => string | null) {
    const values = new Set(payments.map(field));
    return values.size === 1 ? [...values][0] : null;
  }
  const scheme = shared((one) => one.scheme);
  const merchant = shared((one) => one.merchantName ?? one.merchant);
  const dueDay = shared((one) => one.dueDay);
  const urs = [
    words.proposalParts.urs(reports.length),
    scheme && `(${scheme})`,
    merchant && words.proposalParts.merchant(merchant),
    dueDay && words.proposalParts.due(format.day(dueDay)),
  ];
  const daysNow = [...new Set(payments.flatMap((one) => one.day ?? []))].sort();
  return words.proposalKinds[kind]({
    money: format.money(payments.reduce((sum, { cents }) => sum + cents, 0)),
    urs: urs.filter(Boolean).join(' '),
    day: format.day(day),
    from: daysNow.map((one) => format.day(one)).join(', '),
  });
}

export const caveatsOf = (preview: Partial<ChangesView>) =>
  (['isStepBack', 'isAnnounced'] as const).filter((name) => preview[name]);

/** Each label with its headings. They are quoted, since a heading may hold a comma. OFX and CNAB have none. */
export function columnFields(columns: FileColumns | null, { fileColumns }: Pick<Words, 'fileColumns'>) {
  if (!columns) return [];
  const listed = (headings: readonly string[]) => headings.map((one) => `"${one}"`).join(', ') || fileColumns.none;
  return (['used', 'unused'] as const).map((kind) => [fileColumns[kind], listed(columns[kind])] as const);
}
