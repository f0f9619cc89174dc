import { both, inEachLanguage } from '../values/language.ts';
import * as catalogue from './catalogue.ts';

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
    bridge: both('Bridge', 'Ponte'),
    bank: both('Bank', 'Banco'),
    summary: both('Summary', 'Resumo'),
    ages: both('Ages', 'Prazos'),
    merchants: both('Merchants', 'Cedentes'),
    acquirers: both('Acquirers', 'Credenciadoras'),
    cash: both('Cash', 'Caixa'),
    open: both('Open URs', 'Estoque'),
  },
  summary: {
    atTheEnd: both('Owed at the end', 'Saldo no fim do mês'),
    fund: both('Fund', 'Fundo'),
    registering: both(
      'Of that, under contracts that are still registering (R$)',
      'Desse saldo, em contratos ainda em registro (R$)',
    ),
    bridge: both('From the last close', 'Desde o último fechamento'),
    keptClosing: both('Closing that was kept (R$)', 'Saldo final guardado (R$)'),
    changedSince: both('Changed since (R$)', 'Alterações desde então (R$)'),
    tiedDays: both('Days that tie or are explained', 'Dias conciliados ou justificados'),
    breakDays: both('Days with a break', 'Dias com diferença'),
    uncheckedDays: both('Days with payments and no statement', 'Dias com pagamentos e sem extrato'),
    whenMade: both('When this was made', 'Na geração deste arquivo'),
    waiting: both('VeFlow webhooks waiting', 'Notificações da VeFlow em processamento'),
    failed: both('VeFlow webhooks that failed', 'Notificações da VeFlow que falharam'),
    rebuildsLeft: both('Contracts and agendas still to be rebuilt', 'Contratos e agendas por recalcular'),
    rebuildsFailed: both(
      'Contracts and agendas that could not be rebuilt',
      'Contratos e agendas cujo recálculo falhou',
    ),
    discrepancies: both(
      "This month's open discrepancies: how many, and the amount in doubt (R$)",
      'Divergências abertas do mês: quantidade e valor em dúvida (R$)',
    ),
  },
  inDoubt: both(
    (count: number) => `Open discrepancies may change these figures: ${count}.`,
    (count) => `Divergências abertas podem alterar estes valores: ${count}.`,
  ),
  breaks: both(
    (count: number) => `Days on which the bank and the book differ: ${count}.`,
    (count) => `Dias em que o banco e a carteira diferem: ${count}.`,
  ),
  unchecked: both(
    (count: number) => `Days with payments that no statement covers: ${count}.`,
    (count) => `Dias com pagamentos que nenhum extrato cobre: ${count}.`,
  ),
  failed: both(
    (cause: string) => `The workbook could not be made, and nothing was kept: ${cause}`,
    (cause) => `Não foi possível gerar a planilha, e nada foi guardado: ${cause}`,
  ),
});

export type CloseWords = typeof CLOSE_WORDS.en;
