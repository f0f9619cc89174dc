import { both, inEachLanguage, withBlanks } from '../../domain/values/language.ts';

export const DIGEST_WORDS = inEachLanguage({
  // SNS takes only ASCII in a subject.
  subject: withBlanks('The book on {day}', 'A carteira em {day}'),
  needsAttention: both('needs attention', 'itens a verificar'),

  received: withBlanks('Received on {day}', 'Recebido em {day}'),
  due: withBlanks('Due today, {day}', 'Vence hoje, {day}'),
  overdue: both('Overdue in all', 'Total vencido'),

  /** The sections that are shown only when they have something, in their order. */
  news: {
    unpaid: both('Newly unpaid', 'Novos atrasos'),
    backdated: both('Payments of earlier days, newly known', 'Pagamentos de dias anteriores, registrados agora'),
    moved: both('Payments that moved to another day', 'Pagamentos que mudaram de dia'),
    takenBack: both('Payments taken back', 'Pagamentos estornados ou anulados'),
    short: both('Paid short', 'Pago a menor'),
    reduced: both('Reduced', 'Reduções'),
    released: both('Released', 'Liberado'),
    discrepancies: both('New discrepancies', 'Novas divergências'),
  },
  noNews: both(
    'Nothing is newly unpaid, short, reduced or in discrepancy.',
    'Nenhum novo atraso, pagamento a menor, redução ou divergência.',
  ),

  uncovered: both('Owed above the constituted value, in all', 'Total a receber acima do valor constituído'),

  keptMonths: withBlanks(
    'Changes to months whose close was kept ({months})',
    'Alterações em meses com fechamento guardado ({months})',
  ),

  asked: both(
    (day: string, done: number, total: number) =>
      `Contracts checked against VeFlow on the evening of ${day}: ${done} of ${total}`,
    (day, done, total) => `Contratos conferidos com o VeFlow na noite de ${day}: ${done} de ${total}`,
  ),
  notAsked: withBlanks(
    'The check against VeFlow did not run on the evening of {day}.',
    'A conferência com o VeFlow não foi feita na noite de {day}.',
  ),
  mended: both('Mended, or found in discrepancy', 'Corrigidos ou com divergência encontrada'),
  unchecked: both('Could not be checked', 'Não puderam ser conferidos'),

  checkedThrough: withBlanks('The bank is checked through {day}.', 'Extrato bancário conferido até {day}.'),
  neverChecked: both('No day has been checked against the bank.', 'Nenhum dia foi conferido com o extrato bancário.'),
  skippedDays: both('Days missing between statements', 'Dias que faltam entre os extratos'),
  breaks: both('Open breaks (bank less book)', 'Pendências de conciliação (banco menos carteira)'),

  failed: both('Failed webhooks', 'Webhooks com falha'),
  noAcquirer: both('No acquirer', 'Sem credenciadora'),
  more: both(
    (count: number) => `and ${count} more`,
    (count) => `e mais ${count}`,
  ),
  past: both(
    'Payments and changes are as they were known that morning. The rest is as it is known now.',
    'Pagamentos e alterações estão como eram conhecidos naquela manhã. O restante, como é conhecido hoje.',
  ),
  expired: both(
    'Retention may have deleted events of these days, so payments and changes may be missing. The journal has them.',
    'A retenção pode ter apagado eventos destes dias, e podem faltar pagamentos e alterações. Consulte os lançamentos.',
  ),
});

export type DigestWords = typeof DIGEST_WORDS.en;
