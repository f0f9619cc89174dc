import { stringify } from 'csv-stringify/sync';
import type { StatementLine } from '../../domain/bank/statement-file.ts';
import { boundsOf, dueDayOf } from '../../domain/values/calendar.ts';
import { compare } from '../../domain/values/lists.ts';
import { reais } from '../../domain/values/shown.ts';
import { pt } from '../../domain/words/formats.ts';

/** The description of the credit that is no UR's. */
export const SUBSCRIPTION = 'PIX RECEBIDO APORTE COTISTA';

/** A made-up bank's CSV of one month: that month's credits, an investor's Pix and a fee. */
export function statementOf(month: string, credits: readonly StatementLine[]): string {
  const { from, to } = boundsOf(month);
  const lines = [
    ...credits.filter(({ day }) => day.startsWith(month)),
    { day: dueDayOf(`${month}-05`), cents: 2_500_000, description: SUBSCRIPTION },
    { day: dueDayOf(`${month}-05`), cents: -8990, description: 'TARIFA PACOTE DE SERVICOS' },
  ].sort((a, b) => compare(a.day, b.day));
  const rows = [
    ['Banco Imaginário S.A.'],
    [`Período: ${pt.day(from)} a ${pt.day(to)}`],
    ['Data', 'Histórico', 'Valor (R$)'],
    ...lines.map(({ day, description, cents }) => [pt.day(day), description, reais(cents)]),
  ];
  return stringify(rows, { delimiter: ';', bom: true });
}
