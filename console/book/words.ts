import type { Movement } from '../../domain/positions/statuses.ts';
import { both, type Phrases, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const book = {
  title: both('Book', 'Carteira'),
  meanings: {
    urs: both('Not counting the released', 'Sem contar as liberadas'),
    receivedCents: both('Paid, in whole or in part', 'Liquidações totais e parciais'),
    upcomingCents: both('Owed, and not yet late', 'Saldo dentro do prazo'),
    overdueCents: both('Owed after the due day', 'Saldo em atraso'),
    shortCents: both('Settled for less than the amount', 'O que faltou nas liquidadas'),
  },
  by: both(
    (grouping: string) => `By ${grouping.toLowerCase()}`,
    (grouping) => `Por ${grouping.toLowerCase()}`,
  ),
  owedUrs: both('What is owed', 'Saldo a receber'),
  allUrs: both('Also what was paid', 'Também o recebido'),
  asTable: both('The same figures as a table', 'Os mesmos valores em tabela'),
  today: both('Today', 'Hoje'),
  notStated: both('Not stated', 'Não informado'),
  readAt: withBlanks('Read at {time}, São Paulo time', 'Posição às {time}, horário de Brasília'),
  unreadable: both(
    (count: number) =>
      `${en.counted(count, 'UR has', 'URs have')} a date or an amount that cannot be read. Only what is known is counted.`,
    (count) =>
      `${pt.counted(count, 'UR está', 'URs estão')} com data ou valor ausente ou inválido. Só os dados válidos entram nos totais.`,
  ),
  see: both('See which', 'Ver quais'),
  empty: both('No contract has a UR yet', 'Nenhum contrato tem URs ainda'),
  emptyThen: both('The book had no UR on that day', 'A carteira não tinha URs nessa data'),
  onDay: both('As of', 'Data-base'),
  endOfLastMonth: both('End of last month', 'Fim do mês passado'),
  pastDay: withBlanks(
    'This is the book at the end of {day}, by all that is known now.',
    'Esta é a carteira ao fim de {day}, com tudo o que se sabe hoje.',
  ),
  futureDay: withBlanks(
    'This is how the book will stand on {day} if nothing more is paid.',
    'Assim ficará a carteira em {day} se nada mais for pago.',
  ),
  nameOrCnpj: both('Name or CNPJ', 'Nome ou CNPJ'),
  noCnpj: withBlanks(
    '“{id}” was sent in place of a CNPJ, so it cannot be used as a filter.',
    '“{id}” foi enviado no lugar de um CNPJ, e por isso não serve de filtro.',
  ),
  noSuchName: withBlanks('No name in the book has “{text}” in it.', 'Nenhum nome na carteira contém “{text}”.'),
  whichScheme: withBlanks(
    'More than one scheme matches. Type the code of one: {all}.',
    'Mais de um arranjo corresponde. Digite a sigla de um: {all}.',
  ),
  weekByDay: both('This week, by day', 'Esta semana, por dia'),
  whichName: both(
    (count: number, some: string) => `${en.number(count)} names match. Type more of one, or its CNPJ: ${some}.`,
    (count, some) => `${pt.number(count)} nomes correspondem. Digite mais do nome, ou o CNPJ: ${some}.`,
  ),
};

/** The usual schemes, by their codes. */
export const schemes = {
  VCC: both('Visa credit', 'Visa Crédito'),
  VCD: both('Visa debit', 'Visa Débito'),
  MCC: both('Mastercard credit', 'Mastercard Crédito'),
  MCD: both('Mastercard debit', 'Mastercard Débito'),
  ECC: both('Elo credit', 'Elo Crédito'),
  ECD: both('Elo debit', 'Elo Débito'),
  ACC: both('American Express (Amex)', 'American Express (Amex)'),
  HCC: both('Hipercard', 'Hipercard'),
};

export const urs = {
  dueFrom: both('Due from', 'Previsto de'),
  dueTo: both('Due until', 'Previsto até'),
  dated: withBlanks('dated {day}', 'venc. {day}'),
  notBanking: withBlanks(
    '{day} is not a banking day. URs of that date are due on {due}.',
    '{day} não é dia útil bancário. As URs dessa data estão previstas para {due}.',
  ),
  countsIn: both('Counts in', 'Compõe o total'),
  id: both('UR id', 'ID da UR'),
  removed: both('Left the list', 'Saiu da lista'),
  none: both('No notification has named a UR', 'Nenhuma notificação informou URs'),
  download: both('Download xlsx', 'Baixar xlsx'),
  downloading: both(
    (count: number) => `Reading… ${en.counted(count, 'row')}`,
    (count) => `Lendo… ${pt.counted(count, 'linha')}`,
  ),
  downloadFailed: both('No file was made.', 'O arquivo não foi gerado.'),
};

export const agenda = {
  amountField: both('Amount to total', 'Valor a somar'),
  past: both('Date passed', 'Data passada'),
  removed: both('Removed', 'Removida'),
  meanings: {
    urs: both('Not counting the removed', 'Sem contar as removidas'),
    upcomingCents: both('Offered, and not in the book', 'Ofertado, fora da carteira'),
    overdueCents: both('Offered for a day that has ended', 'Ofertado para data já encerrada'),
  },
};

export const month = {
  title: both('Month', 'Fechamento'),
  allEntries: both('All entries', 'Todos os lançamentos'),
  notOver: both(
    'The close can be downloaded once the month is over.',
    'O fechamento pode ser baixado quando o mês terminar.',
  ),
  cash: both('Cash by day', 'Recebimentos por dia'),
  noCash: both('Nothing was received in this month.', 'Nada foi recebido neste mês.'),
};

export const journal = {
  title: both('Journal', 'Diário'),
  meanings: {
    openingCents: both('Owed at the start', 'A receber no início'),
    addedCents: both('New URs', 'Novas URs'),
    raisedCents: both('Amounts that rose', 'Valores que subiram'),
    reducedCents: both('Amounts that fell', 'Valores que caíram'),
    receivedCents: both('Paid, less reversals', 'Pago, menos estornos'),
    shortCents: both('Settled for less', 'Liquidado por menos'),
    releasedCents: both('No longer expected', 'Não é mais esperado'),
    excessCents: both('Paid above the amount', 'Pago acima do valor'),
    closingCents: both('Owed at the end', 'A receber no fim'),
  } satisfies Phrases<Movement | 'openingCents' | 'closingCents'>,
};
