import { monthBefore, periodAfter } from '../../domain/values/periods.ts';
import { thisMonth } from '../book/periods.ts';
import { format, words } from '../language/index.ts';

export function MonthLinks({ month, hrefOf }: { month: string; hrefOf(month: string): string }) {
  const links = [
    [`‹ ${format.month(monthBefore(month))}`, monthBefore(month)] as const,
    ...(month < thisMonth() ? [[`${format.month(periodAfter(month))} ›`, periodAfter(month)] as const] : []),
    [words.periods.lastMonth, monthBefore(thisMonth())] as const,
    [words.periods.thisMonth, thisMonth()] as const,
  ];
  return (
    <span class="inline">
      {links.map(([name, to]) => (
        <a key={name} class="button" href={hrefOf(to)}>
          {name}
        </a>
      ))}
    </span>
  );
}
