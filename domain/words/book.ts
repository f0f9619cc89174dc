import type { Grouping, TotalName } from '../book/vocabulary.ts';
import type { Movement, RestatementCause } from '../positions/statuses.ts';
import { both, type Phrases } from '../values/language.ts';
import { en, type Formats, pt } from './formats.ts';

/** These also head the columns of exported lists, where programs look for them by name. */
export const fields = {
  from: both('From', 'De'),
  to: both('To', 'Até'),
  contract: both('Contract', 'Contrato'),
  contractId: both('Contract', 'Contrato'),
  ownerId: both('Contract or agenda', 'Contrato ou agenda'),
  urId: both('UR', 'UR'),
  dueDate: both('Due date', 'Vencimento'),
  dueDay: both('Due day', 'Dia previsto'),
  day: both('Day', 'Dia'),
  month: both('Month', 'Mês'),
  age: both('Age', 'Prazo'),
  standing: both('Standing', 'Situação'),
  status: both('Status', 'Status'),
  merchant: both('Merchant', 'Cedente'),
  merchantName: both("Merchant's name", 'Nome do cedente'),
  company: both('Company', 'Empresa'),
  acquirer: both('Acquirer', 'Credenciadora'),
  acquirerName: both("Acquirer's name", 'Nome da credenciadora'),
  scheme: both('Scheme', 'Arranjo'),
  removed: both('Removed', 'Saiu da lista'),
  urs: both('URs', 'URs'),
  unreadable: both('Unreadable', 'Dados inválidos'),
  amountCents: both('Amount', 'Valor'),
  receivedCents: both('Received', 'Recebido'),
  payments: both('Payments', 'Pagamentos'),
  upcomingCents: both('Upcoming', 'A vencer'),
  overdueCents: both('Overdue', 'Vencido'),
  shortCents: both('Short', 'Diferença a menor'),
  owedCents: both('Owed', 'Saldo'),
  openingCents: both('Opening', 'Saldo inicial'),
  addedCents: both('Added', 'Aquisições'),
  raisedCents: both('Raised', 'Aumentos'),
  reducedCents: both('Reduced', 'Reduções'),
  releasedCents: both('Released', 'Liberado'),
  excessCents: both('Excess', 'Diferença a maior'),
  closingCents: both('Closing', 'Saldo final'),
  constitutedCents: both('Constituted', 'Constituído'),
  firstAmountCents: both('First amount', 'Valor inicial'),
  lastPaidOn: both('Last payment', 'Último pagamento'),
  freeCents: both('Free', 'Livre'),
  effectCents: both('Effect on owed', 'Efeito no saldo'),
  share: both('Share', 'Participação'),
  cause: both('Cause', 'Causa'),
  revision: both('Revision', 'Revisão'),
  webhookId: both('Webhook', 'Webhook'),
  updatedAt: both('Updated (São Paulo)', 'Atualização (Brasília)'),
  recordedAt: both('Recorded (São Paulo)', 'Registro (Brasília)'),
  data: both('As sent', 'Campos recebidos'),
  bankCents: both('Bank', 'Banco'),
  bookCents: both('Book', 'Carteira'),
  differenceCents: both('Difference', 'Diferença'),
  dayState: both('State', 'Situação'),
  breakId: both('Break', 'Pendência'),
  proposals: both('Proposals', 'Propostas'),
  isClear: both('Clear', 'Inequívoca'),
  explanation: both('Explanation', 'Justificativa'),
  explainedBy: both('Explained by', 'Justificada por'),
  explainedAt: both('Explained (São Paulo)', 'Justificada em (Brasília)'),
  lineId: both('Line', 'Linha'),
  account: both('Account', 'Conta'),
  description: both('Description', 'Histórico'),
  counts: both('Counts', 'Considerada'),
  statementId: both('Statement', 'Extrato'),
  format: both('Format', 'Formato'),
  lines: both('Lines', 'Linhas'),
  creditCents: both('Credits', 'Créditos'),
  debitCents: both('Debits', 'Débitos'),
  assignmentId: both('Assignment', 'Classificação'),
  contains: both('Contains', 'Contém'),
  aside: both('Set aside', 'Desconsiderada'),
  by: both('By', 'Por'),
  voidedAt: both('Voided (São Paulo)', 'Anulação (Brasília)'),
  voidedBy: both('Voided by', 'Anulado por'),
  voidReason: both('Why voided', 'Motivo da anulação'),
  closeId: both('Close', 'Fechamento'),
  changedUrs: both('URs changed since', 'URs alteradas desde então'),
  what: both('What changed', 'O que mudou'),
  who: both('Who', 'Quem'),
  why: both('Why', 'Motivo'),
  error: both('Error', 'Erro'),
  sha256: both('SHA-256', 'SHA-256'),
} satisfies Phrases<Grouping | TotalName | Movement> & Phrases<string>;

export const reports = {
  rollForward: both('Roll-forward', 'Movimentação da carteira'),
  entries: both('Entries', 'Lançamentos'),
};

export const ages = {
  UPCOMING: both('Due in', 'A vencer em'),
  OVERDUE: both('Overdue by', 'Vencido há'),
  upTo: both(
    (days: number) => `up to ${en.number(days)} days`,
    (days) => `até ${pt.number(days)} dias`,
  ),
  between: both(
    (least: number, most: number) => `${en.number(least)} to ${en.number(most)} days`,
    (least, most) => `${pt.number(least)} a ${pt.number(most)} dias`,
  ),
  over: both(
    (days: number) => `over ${en.number(days)} days`,
    (days) => `mais de ${pt.number(days)} dias`,
  ),
  undated: both('No due date', 'Sem vencimento'),
};

export const restatementCauses = {
  LATE: both('Late entry', 'Lançamento tardio'),
  ACCEPT: both('Accepted step back', 'Retrocesso aceito'),
  VOID: both('Void', 'Anulação'),
  REBUILD: both('Rebuild', 'Recálculo'),
} satisfies Phrases<RestatementCause>;

/** What figures may lack. */
export const gaps = {
  waiting: both(
    (count: number) => `These figures lack ${en.counted(count, 'VeFlow webhook')} still waiting.`,
    (count) => `Os valores não incluem as notificações da VeFlow em processamento: ${pt.number(count)}.`,
  ),
  failed: both(
    (count: number) => `These figures lack ${en.counted(count, 'VeFlow webhook')} that failed.`,
    (count) => `Os valores não incluem as notificações da VeFlow que falharam: ${pt.number(count)}.`,
  ),
  counting: both(
    'The stack is checking what it must rebuild after a deploy, so these figures may change.',
    'Os valores podem mudar: o sistema verifica o que deve recalcular após uma implantação.',
  ),
  rebuilding: both(
    (count: number) => `These figures may change. Contracts and agendas still to be rebuilt: ${en.number(count)}.`,
    (count) => `Os valores podem mudar. Contratos ou agendas ainda por recalcular: ${pt.number(count)}.`,
  ),
  notRebuilt: both(
    (count: number) =>
      `These figures may be wrong. Contracts and agendas that could not be rebuilt: ${en.number(count)}.`,
    (count) => `Os valores podem estar errados. Contratos ou agendas cujo recálculo falhou: ${pt.number(count)}.`,
  ),
};

/** Where a file came from. */
export const about = {
  name: both('About', 'Sobre'),
  stack: both('Stack', 'Ambiente'),
  madeAt: both('Made (São Paulo)', 'Gerado em (Brasília)'),
  warning: both('Warning', 'Aviso'),
  filters: both('Filters', 'Filtros'),
  noFilters: both('No filters', 'Sem filtros'),
};

export const formats = both<Formats>(en, pt);
