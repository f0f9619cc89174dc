import type { Layout } from '../../tables/headings.ts';
import type { Row } from '../../tables/row.ts';

/** Headings are matched whatever their case, accents, punctuation and unit. */
const COLUMNS = {
  day: [
    ...['Data', 'Data Lançamento', 'Data do lançamento', 'Data de lançamento', 'Dt. Lançamento', 'Data Mov.'],
    ...['Data Movimento', 'Data do movimento', 'Data Movimentação', 'Data da movimentação', 'Data da transação'],
    ...['Data da ocorrência', 'Data/hora', 'Data e hora', 'Dia', 'Date', 'Release date'],
  ],
  // A file may have several of these four, so each is a column of its own.
  entry: ['Lançamento', 'Lançamentos', 'Transação', 'Transaction type'],
  history: ['Histórico', 'Título'],
  description: ['Descrição', 'Descrição do lançamento', 'Description'],
  /** Some banks say `Entrada` or `Saída` here, and others `Pix`. */
  kind: ['Tipo', 'Tipo Lançamento', 'Tipo de lançamento', 'Tipo Transação', 'Tipo de transação', 'Type'],
  cnpj: ['CPF/CNPJ', 'CNPJ/CPF', 'CNPJ'],
  amount: [
    'Valor',
    'Valor do lançamento',
    'Valor Lançamento',
    'Valor da transação',
    'Amount',
    'Transaction net amount',
  ],
  credit: ['Crédito', 'Créditos', 'Entrada', 'Entradas', 'Valor Crédito', 'Credit'],
  debit: ['Débito', 'Débitos', 'Saída', 'Saídas', 'Valor Débito', 'Debit'],
  side: ['D/C', 'C/D', 'Deb_Cred', 'Débito/Crédito', 'Crédito/Débito', 'Entrada/Saída', 'Inf.', 'Sinal', 'Natureza'],
  balance: ['Saldo', 'Saldos', 'Balance', 'Partial balance'],
  status: ['Situação', 'Status'],
  account: ['Conta', 'Conta corrente'],
  currency: ['Moeda', 'Currency'],
  /** Only a credit card's statement has these. */
  card: ['Final do cartão', 'Portador'],
};

export type Column = keyof typeof COLUMNS;

export type SheetRow = Row<Column>;

export const TEXT_COLUMNS = ['history', 'entry', 'description', 'kind'] as const;
export const AMOUNT_COLUMNS = ['amount', 'credit', 'debit'] as const;

/** A column of credits needs one of debits, or debits under a heading that is not known would pass for none. */
export const LAYOUT: Layout<Column> = {
  columns: COLUMNS,
  needed: ['day', TEXT_COLUMNS, ['amount', 'credit'], ['amount', 'debit']],
};

/** Within the heading of any other column in which a bank says more of a line. A person's own notes are left out. */
export const SAYS_MORE =
  /^$|detalh|descri|hist[oó]r|informa|complement|documento|raz[aã]o|nome|identifica[cç]|favorecid|benefici|pagador|remetente|contraparte|origem|destin/i;
