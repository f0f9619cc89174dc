import { both, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const bank = {
  title: both('Bank', 'Banco'),
  days: both('Days', 'Dias'),
  checkedThrough: withBlanks('The bank is checked through {day}.', 'O banco está conferido até {day}.'),
  noneChecked: both('No day is checked yet.', 'Nenhum dia foi conferido ainda.'),
  toClose: both('Close this month', 'Fechar este mês'),
  downloadDays: both('Download the days', 'Baixar os dias'),
  downloadLines: both('Download the lines', 'Baixar as linhas'),
  breaks: both('Breaks', 'Pendências'),
  elsewhere: both('Open breaks in other months:', 'Pendências abertas em outros meses:'),
  nobody: both('no acquirer named', 'credenciadora não identificada'),
  inBank: withBlanks('Bank, {day}:', 'Extrato, {day}:'),
  moreLines: withBlanks('More lines: {money}', 'Outras linhas: {money}'),
  noLines: both('The bank has no such line on that day.', 'O extrato não tem linha correspondente nesse dia.'),
  sayWhose: both('Assign these credits, or explain them', 'Classifique ou justifique estes créditos'),
  quietDay: both('This day has no payments, and no lines.', 'Este dia não tem pagamentos nem linhas de extrato.'),
  unchecked: both(
    'A statement is lacking for this day, for at least one account.',
    'Falta o extrato deste dia para ao menos uma conta.',
  ),
  lines: both('The bank’s lines', 'Linhas do extrato'),
  otherLines: both('The day’s other lines', 'Demais linhas do dia'),
  notCounted: both('Not counted', 'Não considerada'),
  payments: both('The book’s payments', 'Pagamentos na carteira'),
  none: both('None', 'Nada consta'),
  noProposal: both('No proposal', 'Sem proposta'),
  movedBy: withBlanks(
    'Another day’s proposal would move payments from here to {day}',
    'A proposta de outro dia moveria pagamentos daqui para {day}',
  ),
  itsUrs: both('Its URs', 'Ver as URs'),
  cutShort: both(
    'A list here has only its first 1,000 rows. The journal, the URs and the file of lines have all.',
    'Uma lista aqui traz só as primeiras 1.000 linhas. O diário, as URs e o arquivo de linhas trazem todas.',
  ),
  gone: both(
    'This break has been explained, or its difference has changed.',
    'Esta pendência foi justificada, ou sua diferença mudou.',
  ),
  refused: withBlanks(
    'These URs have changed since they were shown, or cannot have that payment: {urs}.',
    'Estas URs mudaram desde que foram exibidas, ou não podem ter esse pagamento: {urs}.',
  ),
  usualReason: both('On the bank statement', 'Conforme o extrato bancário'),
};

export const byHand = {
  paid: both(
    'Tick the URs that were paid, or type a part payment',
    'Marque as URs pagas ou digite um pagamento parcial',
  ),
  notPaid: both(
    'Tick the payments that never came, or type the part that did not',
    'Marque os pagamentos que não entraram ou digite a parte que faltou',
  ),
  mayBePaid: both('The URs that it may have paid', 'URs que podem ter sido pagas'),
  paidAmount: both('Paid (R$)', 'Pago (R$)'),
  notPaidAmount: both('Not paid (R$)', 'Não pago (R$)'),
  ticked: both('Ticked', 'Marcado'),
  left: both('Difference left', 'Diferença restante'),
  whichAmount: both('Give an amount such as 1500 or 1,500.00.', 'Informe um valor como 1500 ou 1.500,00.'),
  tooMuch: both('It is more than the book has.', 'É mais do que consta na carteira.'),
};

export const buyBack = {
  name: both('Record the buy-back', 'Registrar a recompra'),
  question: both('Did the merchant buy these URs back?', 'O cedente recomprou estas URs?'),
  mayBe: both('Is it a buy-back?', 'É uma recompra?'),
  how: both(
    'Tick the URs that the merchant bought back. Each is settled with a share of the credit, in proportion to what it lacks.',
    'Marque as URs que o cedente recomprou. Cada uma é liquidada com uma parte do crédito, proporcional ao que falta receber.',
  ),
  none: both('No UR of this merchant is owed anything.', 'Nenhuma UR deste cedente tem valor a receber.'),
  price: both('Price', 'Preço'),
  otherPrice: both('Price, if not the whole difference (R$)', 'Preço, se não for toda a diferença (R$)'),
  share: both('Share of the price', 'Parte do preço'),
  over: both('Paid in excess', 'Pago a maior'),
  under: both('Left short for good', 'Pago a menor, em definitivo'),
  tooLittle: both('The price does not reach a cent for every UR.', 'O preço não chega a um centavo para cada UR.'),
};

export const statements = {
  title: both('Statements', 'Extratos'),
  drop: both(
    'Drop the bank’s statements here, or choose them: OFX, CNAB 240, CSV or xlsx',
    'Solte aqui os extratos do banco ou escolha-os: OFX, CNAB 240, CSV ou xlsx',
  ),
  asFileSays: both(
    'Name the account if there are several. Give days only to overrule the file’s.',
    'Dê um nome à conta se houver mais de uma. Informe as datas apenas para substituir as do arquivo.',
  ),
  badAccount: both(
    'An account’s name has up to 40 letters, digits, spaces, dots and dashes.',
    'O nome da conta tem até 40 letras, números, espaços, pontos e hifens.',
  ),
  between: withBlanks('{from} to {to}', '{from} a {to}'),
  noWholeDay: both('No whole day', 'Nenhum dia completo'),
  severalAccounts: both(
    'These files are of different accounts, and each account needs its own name.',
    'Estes arquivos são de contas diferentes, e cada conta precisa de um nome próprio.',
  ),
  left: withBlanks(
    'Not uploaded now, and left on the page: {files}.',
    'Fica na página, sem ser enviado agora: {files}.',
  ),
  stored: withBlanks('Uploaded: {files}. It stopped at', 'Enviado: {files}. O envio parou em'),
  newLines: both('New lines', 'Linhas novas'),
  known: both('This file has been uploaded before.', 'Este arquivo já foi enviado.'),
  file: both('Download the file', 'Baixar o arquivo'),
};

export const assignments = {
  title: both('Assignments', 'Classificações'),
  thisLine: both('Only this line', 'Só esta linha'),
  alike: {
    CREDIT: both('Every credit like it, past or to come', 'Créditos semelhantes, passados e futuros'),
    DEBIT: both('Every debit like it, past or to come', 'Débitos semelhantes, passados e futuros'),
  },
  bothSides: both('Credits and debits like it, past or to come', 'Créditos e débitos, passados e futuros'),
  unknown: both('Unknown credits', 'Créditos não identificados'),
  whyAssign: both(
    'Say whose each group is. Until then, its days have a break and no clear proposal.',
    'Informe de quem é cada grupo. Até lá, seus dias ficam com pendência e sem proposta inequívoca.',
  ),
  anyAcquirer: both('Cards, of no one acquirer', 'Cartões, sem credenciadora definida'),
  text: both('Whose description has', 'Cujo histórico contém'),
  takesKnown: both(
    (count: number) => `This also fits ${en.counted(count, 'line')} whose kind is known already.`,
    (count) => `Isto também abrange ${pt.counted(count, 'linha já identificada', 'linhas já identificadas')}.`,
  ),
  aside: both('Nobody’s: set them aside', 'De ninguém: desconsiderar'),
};

export const bankVerbs = {
  upload: {
    name: both('Upload', 'Enviar'),
    question: both('Upload what was read?', 'Enviar o que foi lido?'),
    explanation: both(
      'A statement moves no money. Its lines are laid beside the book, and it can be voided.',
      'Um extrato não movimenta valores. Suas linhas são comparadas com a carteira, e ele pode ser anulado.',
    ),
    done: both('Statement uploaded', 'Extrato enviado'),
  },
  voidStatement: {
    question: both('Void this statement?', 'Anular este extrato?'),
    explanation: both(
      'Its lines count no more, and its days may become unchecked. Reports that were confirmed stay.',
      'Suas linhas deixam de valer, e seus dias podem voltar a não conferidos. Os informes já confirmados permanecem.',
    ),
    done: both('Statement voided', 'Extrato anulado'),
  },
  confirm: {
    name: both('Confirm', 'Confirmar'),
    question: both('Report this, as the bank shows it?', 'Informar isto, conforme o extrato?'),
    explanation: both(
      'Each UR gets a report, which can be voided in its history.',
      'Cada UR recebe um informe, que pode ser anulado no histórico dela.',
    ),
  },
  confirmClear: both(
    (count: number) => `Confirm ${en.counted(count, 'clear proposal')}`,
    (count) => `Confirmar ${pt.counted(count, 'proposta inequívoca', 'propostas inequívocas')}`,
  ),
  assign: {
    name: both('Assign', 'Classificar'),
    question: both('Whose money is this?', 'De quem é este valor?'),
    explanation: both(
      'No money moves. A line that is set aside is left out of the bank’s sums.',
      'Nenhum valor é movimentado. Uma linha desconsiderada fica fora das somas do banco.',
    ),
    done: both('Assigned', 'Classificação registrada'),
  },
  voidAssignment: {
    question: both('Void this assignment?', 'Anular esta classificação?'),
    explanation: both(
      'Its lines count as they did before it. Reports that were confirmed stay.',
      'As linhas voltam a contar como antes. Os informes já confirmados permanecem.',
    ),
    done: both('Assignment voided', 'Classificação anulada'),
  },
  explain: {
    name: both('Explain', 'Justificar'),
    question: both('Explain this break?', 'Justificar esta pendência?'),
    explanation: both(
      'No figure changes. Your reason goes into the close, and holds while the difference stays the same.',
      'Nenhum valor muda. O motivo consta no fechamento e vale enquanto a diferença for a mesma.',
    ),
    done: both('Break explained', 'Pendência justificada'),
  },
  reopen: {
    name: both('Reopen', 'Reabrir'),
    question: both('Take back this explanation?', 'Retirar esta justificativa?'),
    explanation: both('The break will be open again.', 'A pendência volta a ficar em aberto.'),
    done: both('Break reopened', 'Pendência reaberta'),
  },
};
