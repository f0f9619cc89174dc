import type { Language } from '../../domain/spreadsheets/words.ts';

// What a close says besides its columns' headings, in each language.

const english = {
  fileName: (month: string, madeOn: string) => `close_${month}_made-${madeOn}.xlsx`,
  title: (month: string) => `Close of ${month}`,
  sheets: {
    summary: 'Summary',
    ages: 'Ages',
    merchants: 'Merchants',
    acquirers: 'Acquirers',
    cash: 'Cash',
    open: 'Open URs',
    entries: 'Entries',
    restatements: 'Restatements',
  },
  summary: {
    from: 'From',
    to: 'To',
    rollForward: 'Roll-forward',
    atTheEnd: 'Owed at the end',
    restated: 'Earlier months',
    openingThen: 'Opening, as known when the month began (R$)',
    restatedSince: 'Restated since then (R$)',
    whenMade: 'When this was made',
    waiting: 'VeFlow webhooks waiting',
    failed: 'VeFlow webhooks that failed',
    rebuildsLeft: 'Contracts and agendas still to be rebuilt',
    rebuildsFailed: 'Contracts and agendas that could not be rebuilt',
    discrepancies: 'Open discrepancies: how many, and the amount in doubt (R$)',
  },
  kinds: {
    MISSED: 'No word of payment',
    STEP_BACK: 'Step back',
    UNREADABLE: 'Unreadable',
    DROPPED: 'Left while owed',
    UNLISTED: 'In no list',
    INCONSISTENT: 'Inconsistent',
  },
  causes: { LATE: 'Late entry', ACCEPT: 'Accepted step back', VOID: 'Void', REBUILD: 'Rebuild' },
  ages: {
    UPCOMING: 'Upcoming',
    OVERDUE: 'Overdue',
    upTo: (days: number) => `up to ${days} days`,
    between: (from: number, to: number) => `${from} to ${to} days`,
    over: (days: number) => `over ${days} days`,
    undated: 'No due date',
  },
  inDoubt: (count: number) => `Open discrepancies may change these figures: ${count}.`,
  notOver: (month: string) => `${month} is not over yet in São Paulo, so it cannot be closed.`,
  keptMoving: 'The figures changed each time that they were read, so no file was written. Try again in a few minutes.',
};

export type CloseWords = typeof english;

const portuguese: CloseWords = {
  fileName: (month, madeOn) => `fechamento_${month}_gerado-${madeOn}.xlsx`,
  title: (month) => `Fechamento de ${month.slice(5)}/${month.slice(0, 4)}`,
  sheets: {
    summary: 'Resumo',
    ages: 'Prazos',
    merchants: 'Cedentes',
    acquirers: 'Credenciadoras',
    cash: 'Caixa',
    open: 'Estoque',
    entries: 'Lançamentos',
    restatements: 'Ajustes retroativos',
  },
  summary: {
    from: 'De',
    to: 'Até',
    rollForward: 'Movimentação',
    atTheEnd: 'Saldo no fim do mês',
    restated: 'Meses anteriores',
    openingThen: 'Saldo inicial conhecido no início do mês (R$)',
    restatedSince: 'Ajustes retroativos desde então (R$)',
    whenMade: 'Na geração deste arquivo',
    waiting: 'Notificações da VeFlow em processamento',
    failed: 'Notificações da VeFlow que falharam',
    rebuildsLeft: 'Contratos e agendas por recalcular',
    rebuildsFailed: 'Contratos e agendas cujo recálculo falhou',
    discrepancies: 'Divergências abertas: quantidade e valor em dúvida (R$)',
  },
  kinds: {
    MISSED: 'Sem notícia do pagamento',
    STEP_BACK: 'Retrocesso de status',
    UNREADABLE: 'Dados inválidos',
    DROPPED: 'Saiu com saldo',
    UNLISTED: 'Fora da lista',
    INCONSISTENT: 'Inconsistente',
  },
  causes: { LATE: 'Lançamento tardio', ACCEPT: 'Retrocesso aceito', VOID: 'Anulação', REBUILD: 'Recálculo' },
  ages: {
    UPCOMING: 'A vencer',
    OVERDUE: 'Vencido',
    upTo: (days) => `até ${days} dias`,
    between: (from, to) => `de ${from} a ${to} dias`,
    over: (days) => `acima de ${days} dias`,
    undated: 'Sem vencimento',
  },
  inDoubt: (count) => `Divergências abertas podem alterar estes valores: ${count}.`,
  notOver: (month) => `${month.slice(5)}/${month.slice(0, 4)} ainda não terminou no horário de Brasília.`,
  keptMoving: 'Os valores mudaram a cada leitura, e o arquivo não foi gerado. Tente de novo em alguns minutos.',
};

export const CLOSE_WORDS: Record<Language, CloseWords> = { en: english, pt: portuguese };
