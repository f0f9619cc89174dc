import type { CloseChangeView } from '../close/api.ts';
import { effectOfChange } from '../close/close.ts';
import { MOVEMENTS } from '../positions/statuses.ts';
import type { Language } from '../values/language.ts';
import { en, type Formats, pt } from './formats.ts';
import { WORDS } from './words.ts';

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

  const money = (['closingCents', ...MOVEMENTS] as const).filter((name) => name !== 'receivedCents');
  const parts: [name: string, textOf: (month: Change['before']) => string | null | undefined][] = [
    [words.payments, paymentsOf],
    ...money.map((name): (typeof parts)[number] => [fields[name], (month) => format.money(month?.[name] ?? 0)]),
  ];
  if (before && after) {
    parts.push([fields.dueDate, (month) => month?.dueDate && format.day(month.dueDate)]);
    for (const name of ['merchant', 'acquirer', 'scheme'] as const)
      parts.push([fields[name], (month) => month?.[name]]);
  }
  return parts.flatMap(([name, textOf]) => {
    const [was, is] = [textOf(before) || words.none, textOf(after) || words.none];
    return was === is ? [] : words.fromTo(name, was, is);
  });
}

export function whoAndWhyOf({ cause, byName, reason }: Cause, language: Language): { who: string; why: string } {
  const { monthChanges, restatementCauses } = WORDS[language];
  return {
    who: byName ?? monthChanges[cause === 'REBUILD' ? 'stack' : 'sender'],
    why: reason ?? restatementCauses[cause],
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
