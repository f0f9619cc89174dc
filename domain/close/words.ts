import { both, type Phrases, withBlanks } from '../values/language.ts';
import type { CLOSE_STATUSES } from './close.ts';

export const closeStatuses = {
  PENDING: both('Being made', 'Em geração'),
  DONE: both('Kept', 'Guardado'),
  FAILED: both('Failed', 'Com falha'),
} satisfies Phrases<(typeof CLOSE_STATUSES)[number]>;

/** What has changed in a UR's month since it was kept. */
export const monthChanges = {
  sender: both('VeFlow', 'VeFlow'),
  stack: both('The system', 'O sistema'),
  none: both('none', 'nenhum'),
  fromTo: withBlanks('from {before} to {after}', 'de {before} para {after}'),
  paidOn: withBlanks('{amount} on {day}', '{amount} em {day}'),
  changesKept: withBlanks(
    'This changes a month whose close has been kept: {months}.',
    'Isto altera um mês cujo fechamento foi guardado: {months}.',
  ),
};

/** What a month's workbook says. */
export const workbook = {
  fileName: withBlanks('close_{month}_made-{madeOn}.xlsx', 'fechamento_{month}_gerado-{madeOn}.xlsx'),
  title: both(
    (month: string) => `Close of ${month}`,
    (month) => `Fechamento de ${month.slice(5)}/${month.slice(0, 4)}`,
  ),
  sheets: {
    bridge: both('Bridge', 'Ponte'),
    bank: both('Bank', 'Banco'),
    debits: both('Debits', 'Débitos'),
    summary: both('Summary', 'Resumo'),
    ages: both('Ages', 'Prazos'),
    merchants: both('Merchants', 'Cedentes'),
    acquirers: both('Acquirers', 'Credenciadoras'),
    cash: both('Cash', 'Caixa'),
    stock: both('Custodian', 'Custodiante'),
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
    uncheckedDays: both('Days with no statement', 'Dias sem extrato'),
    outsideTheBook: both('Bank less book: how many, and the sum (R$)', 'Banco menos carteira: quantidade e soma (R$)'),
    explainedLess: both('Explained breaks in which the bank has less', 'Diferenças justificadas, a menor no banco'),
    explainedMore: both('Explained breaks in which the bank has more', 'Diferenças justificadas, a maior no banco'),
    merchantDebits: both('Debits to merchants', 'Débitos para cedentes'),
    otherDebits: both('Other debits', 'Outros débitos'),
    cash: both('Of which from acquirers, as in Cash (R$)', 'Dos quais de credenciadoras, como em Caixa (R$)'),
    fromOpenings: both('Of which stated by an opening file (R$)', 'Dos quais informados na carga inicial (R$)'),
    replaces: both('The close of this month that this one replaces', 'Fechamento deste mês que este substitui'),
    differsBy: withBlanks('{name}: this one less that one (R$)', '{name}: este menos o substituído (R$)'),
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
    (count: number) => `Days that no statement covers: ${count}.`,
    (count) => `Dias que nenhum extrato cobre: ${count}.`,
  ),
  stockDiffers: both(
    (count: number) => `Sums in which the custodian’s stock and the book differ: ${count}.`,
    (count) => `Somas em que o estoque do custodiante e a carteira diferem: ${count}.`,
  ),
  noStock: both('No custodian’s stock is of this month.', 'Não há estoque do custodiante neste mês.'),
  failed: withBlanks(
    'The workbook could not be made, and nothing was kept: {cause}',
    'Não foi possível gerar a planilha, e nada foi guardado: {cause}',
  ),
};
