import * as catalogue from '../../domain/words/catalogue.ts';
import { both, inEachLanguage } from '../../domain/words/language.ts';

/** The trade's terms, and what only a close says. */
export const CLOSE_WORDS = inEachLanguage({
  ...catalogue,
  fileName: both(
    (month: string, madeOn: string) => `close_${month}_made-${madeOn}.xlsx`,
    (month, madeOn) => `fechamento_${month}_gerado-${madeOn}.xlsx`,
  ),
  title: both(
    (month: string) => `Close of ${month}`,
    (month) => `Fechamento de ${month.slice(5)}/${month.slice(0, 4)}`,
  ),
  sheets: {
    summary: both('Summary', 'Resumo'),
    ages: both('Ages', 'Prazos'),
    merchants: both('Merchants', 'Cedentes'),
    acquirers: both('Acquirers', 'Credenciadoras'),
    cash: both('Cash', 'Caixa'),
    open: both('Open URs', 'Estoque'),
    restatements: both('Restatements', 'Ajustes retroativos'),
  },
  summary: {
    atTheEnd: both('Owed at the end', 'Saldo no fim do mês'),
    restated: both('Earlier months', 'Meses anteriores'),
    openingThen: both('Opening, as known when the month began (R$)', 'Saldo inicial conhecido no início do mês (R$)'),
    restatedSince: both('Restated since then (R$)', 'Ajustes retroativos desde então (R$)'),
    whenMade: both('When this was made', 'Na geração deste arquivo'),
    waiting: both('VeFlow webhooks waiting', 'Notificações da VeFlow em processamento'),
    failed: both('VeFlow webhooks that failed', 'Notificações da VeFlow que falharam'),
    rebuildsLeft: both('Contracts and agendas still to be rebuilt', 'Contratos e agendas por recalcular'),
    rebuildsFailed: both(
      'Contracts and agendas that could not be rebuilt',
      'Contratos e agendas cujo recálculo falhou',
    ),
    discrepancies: both(
      'Open discrepancies: how many, and the amount in doubt (R$)',
      'Divergências abertas: quantidade e valor em dúvida (R$)',
    ),
  },
  inDoubt: both(
    (count: number) => `Open discrepancies may change these figures: ${count}.`,
    (count) => `Divergências abertas podem alterar estes valores: ${count}.`,
  ),
  notOver: both(
    (month: string) => `${month} is not over yet in São Paulo, so it cannot be closed.`,
    (month) => `${month.slice(5)}/${month.slice(0, 4)} ainda não terminou no horário de Brasília.`,
  ),
  keptMoving: both(
    'The figures changed each time that they were read, so no file was written. Try again in a few minutes.',
    'Os valores mudaram a cada leitura, e o arquivo não foi gerado. Tente de novo em alguns minutos.',
  ),
});

export type CloseWords = typeof CLOSE_WORDS.en;
