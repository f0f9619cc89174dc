import { LIMITS } from '../values/invalid-payload.ts';
import { both } from '../values/language.ts';
import { TABLE_LIMITS } from './limits.ts';

const en = (count: number) => count.toLocaleString('en');
const pt = (count: number) => count.toLocaleString('pt-BR');

export const fileRow = both('Row', 'Linha');

/** What the preview of any upload says of its headings. */
export const fileColumns = {
  used: both('Columns used', 'Colunas usadas'),
  unused: both('Columns not used', 'Colunas não usadas'),
  none: both('none', 'nenhuma'),
};

/** Why a file of any kind is refused, and what to do about it. Each follows the place and the value that it is about. */
export const fileFaults = {
  EMPTY_FILE: both('The file is empty.', 'O arquivo está vazio.'),
  PDF: both('This is a PDF. Ask for the same as CSV or xlsx.', 'Este arquivo é um PDF. Peça o mesmo em CSV ou xlsx.'),
  OLD_EXCEL: both(
    'This is an old .xls file, or one with a password. Save it again as xlsx, with no password.',
    'Este arquivo é um .xls antigo ou tem senha. Salve-o novamente como xlsx, sem senha.',
  ),
  MARKUP: both(
    'This is a web page or XML, whatever its name says. Open it in Excel, and save it as xlsx.',
    'Apesar do nome, este arquivo é uma página da web ou um XML. Abra-o no Excel e salve-o como xlsx.',
  ),
  DAMAGED: both(
    'This is not a whole xlsx workbook. Download it again, or save it again as xlsx or CSV.',
    'Este arquivo não é um xlsx completo. Baixe-o novamente ou salve-o como xlsx ou CSV.',
  ),
  SENT_AS_TEXT: both(
    'The file was sent as text, and the gateway replaced some of its bytes. Send it with Content-Type: application/octet-stream.',
    'O arquivo foi enviado como texto, e o gateway trocou alguns dos seus bytes. Envie-o com Content-Type: application/octet-stream.',
  ),
  TOO_MANY_BYTES: both(
    `The file has more than ${en(TABLE_LIMITS.bytes)} bytes. Split it.`,
    `O arquivo tem mais de ${pt(TABLE_LIMITS.bytes)} bytes. Divida-o.`,
  ),
  TOO_MANY_ROWS: both(
    `The file has more than ${en(TABLE_LIMITS.rows)} rows below its headings. Delete any that are empty or not needed.`,
    `O arquivo tem mais de ${pt(TABLE_LIMITS.rows)} linhas abaixo dos cabeçalhos. Exclua as vazias e as que não são necessárias.`,
  ),
  TOO_MANY_COLUMNS: both(
    `The file goes past column ${TABLE_LIMITS.columns}. Delete those that are not needed.`,
    `O arquivo passa da coluna ${TABLE_LIMITS.columns}. Exclua as que não são necessárias.`,
  ),
  TOO_LARGE_UNPACKED: both(
    'The workbook is too large once unpacked. Split it, or save the one sheet as CSV.',
    'A planilha fica grande demais ao ser descompactada. Divida-a ou salve só a aba como CSV.',
  ),
  MISSING_COLUMN: both(
    `No column has this heading, in the first ${TABLE_LIMITS.headingRows} rows.`,
    `Nenhuma coluna tem este cabeçalho nas primeiras ${TABLE_LIMITS.headingRows} linhas.`,
  ),
  REPEATED_COLUMN: both(
    'Another column means the same. Delete one of the two.',
    'Outra coluna tem o mesmo significado. Exclua uma das duas.',
  ),
  SEVERAL_SHEETS: both(
    'Another sheet has these columns too. Save each in a file of its own.',
    'Outra aba também tem estas colunas. Salve cada uma em um arquivo.',
  ),
  UNKNOWN_UNIT: both('Amounts must be in reais or in cents.', 'Os valores devem estar em reais ou em centavos.'),
  OPEN_QUOTE: both(
    'A quotation mark is not closed where its cell ends.',
    'Há aspas que não se fecham no fim da célula.',
  ),
  EXTRA_CELLS: both(
    'It has more cells than there are headings. A value that holds the separator needs quotes.',
    'Há mais células do que cabeçalhos. Um valor que contém o separador precisa de aspas.',
  ),
  CUT_SHORT: both('The file ends in the middle of this row.', 'O arquivo termina no meio desta linha.'),
  EMPTY: both('It is empty.', 'Está em branco.'),
  TOO_LONG: both(
    `It has more than ${en(TABLE_LIMITS.cellLength)} characters.`,
    `Tem mais de ${pt(TABLE_LIMITS.cellLength)} caracteres.`,
  ),
  NOT_A_DATE: both(
    'It is not a date such as 15/03/2027 or 2027-03-15.',
    'Não é uma data como 15/03/2027 ou 2027-03-15.',
  ),
  MONTH_FIRST: both(
    'Its month comes before its day. Write dates as 15/03/2027 or 2027-03-15.',
    'O mês vem antes do dia. Escreva as datas como 15/03/2027 ou 2027-03-15.',
  ),
  AMBIGUOUS_DATE: both(
    'Its day and its month could be either way round. Write dates as 05/03/2027 or 2027-03-05.',
    'Não é possível saber qual é o dia e qual é o mês. Escreva as datas como 05/03/2027 ou 2027-03-05.',
  ),
  SWAPPED_DATE: both(
    'Excel may have swapped its day and month, as it left the later days of this column as text. Use the file from before Excel opened it, or write dates as 2027-03-05.',
    'O Excel pode ter trocado o dia e o mês, pois deixou como texto os dias mais altos desta coluna. Use o arquivo de antes de ser aberto no Excel ou escreva as datas como 2027-03-05.',
  ),
  NOT_AN_AMOUNT: both('It is not an amount such as 1.200,03 or 1200.03.', 'Não é um valor como 1.200,03 ou 1200.03.'),
  AMBIGUOUS_AMOUNT: both(
    'Its mark could be for thousands or for decimals. Write it with two decimals.',
    'O separador pode ser de milhar ou decimal. Escreva o valor com duas casas decimais.',
  ),
  NOT_WHOLE_CENTS: both('It is not a whole number of cents.', 'Não é um número inteiro de centavos.'),
  NEGATIVE: both('It is below 0.', 'É menor que 0.'),
  MANGLED_ID: both(
    'Excel has made a number, a date or an error of it. Format the column as text, and fill it again.',
    'O Excel o transformou em número, data ou erro. Formate a coluna como texto e preencha-a novamente.',
  ),
  NOT_A_CNPJ: both('It is not a CNPJ.', 'Não é um CNPJ.'),

  // A bank's statement
  PDF_STATEMENT: both(
    'This is a PDF. Ask the bank for the same statement as OFX, CNAB 240, CSV or xlsx.',
    'Este arquivo é um PDF. Peça ao banco o mesmo extrato em OFX, CNAB 240, CSV ou xlsx.',
  ),
  TOO_MANY_LINES: both(
    `The statement has more than ${en(TABLE_LIMITS.statementLines)} lines. Download a shorter period.`,
    `O extrato tem mais de ${pt(TABLE_LIMITS.statementLines)} lançamentos. Baixe um período mais curto.`,
  ),
  NO_LINES: both(
    'No line was found, and the file does not show a whole period with no movement. Download a longer period.',
    'Nenhum lançamento foi encontrado, e o arquivo não mostra um período completo sem movimento. Baixe um período mais longo.',
  ),
  UNFINISHED: both(
    'The file stops before the end of the statement. Download it again.',
    'O arquivo termina antes do fim do extrato. Baixe-o novamente.',
  ),
  OUT_OF_PLACE: both(
    'This is out of place, so a part of the file is missing or repeated. Download it again.',
    'Está fora de lugar, portanto uma parte do arquivo falta ou se repete. Baixe-o novamente.',
  ),
  SEVERAL_STATEMENTS: both(
    'The file has more than one account or statement. Download each in a file of its own.',
    'O arquivo tem mais de uma conta ou mais de um extrato. Baixe cada um em um arquivo.',
  ),
  NOT_AN_ACCOUNT: both(
    'This is the statement of a credit card or of investments. Download that of the current account.',
    'Este extrato é de cartão de crédito ou de investimentos. Baixe o da conta corrente.',
  ),
  OTHER_CNAB: both(
    'This CNAB file is not a statement. Ask the bank for the one for reconciliation, with segment E.',
    'Este arquivo CNAB não é um extrato. Peça ao banco o de conciliação bancária, com o segmento E.',
  ),
  OTHER_CURRENCY: both('The statement must be in reais.', 'O extrato deve estar em reais.'),
  WRONG_TOTAL: both(
    'The lines do not add up to this total. Download the statement again.',
    'A soma dos lançamentos não confere com este total. Baixe o extrato novamente.',
  ),
  WRONG_COUNT: both(
    'The file does not have this number of records. Download it again.',
    'O arquivo não tem esta quantidade de registros. Baixe-o novamente.',
  ),
  WRONG_BALANCE: both(
    'The lines do not lead to this balance, so one is missing or has the wrong sign. Download the statement again, or ask for it as OFX.',
    'Os lançamentos não levam a este saldo, portanto algum falta ou está com o sinal trocado. Baixe o extrato novamente ou peça-o em OFX.',
  ),
  AFTER_TOTAL: both(
    'This line comes after the total. Save each statement in a file of its own.',
    'Este lançamento vem depois do total. Salve cada extrato em um arquivo.',
  ),
  CREDIT_AND_DEBIT: both(
    'It has both a credit and a debit. A value that holds the separator needs quotes.',
    'Há crédito e débito na mesma linha. Um valor que contém o separador precisa de aspas.',
  ),
  UNKNOWN_SIDE: both(
    'It is not clear whether this is a credit or a debit. Write C or D in a column headed D/C.',
    'Não está claro se é crédito ou débito. Escreva C ou D em uma coluna com o cabeçalho D/C.',
  ),
  WRONG_SIGN: both(
    'Its sign says the opposite of its column, or of its mark for credit or debit.',
    'O sinal contradiz a coluna ou a indicação de crédito ou débito.',
  ),
  NEEDS_ACCOUNT: both(
    'It is not clear which account this is. Give account: a new name, or one of {other}.',
    'Não está claro de qual conta é este extrato. Informe um nome novo ou um destes: {other}.',
  ),
  KNOWN_NUMBER: both(
    'This is the number of the account {other}, so under another name its lines would count twice. Give that account, or none.',
    'Este é o número da conta {other}, e com outro nome os lançamentos contariam duas vezes. Informe essa conta ou nenhuma.',
  ),
  SAME_CREDITS: both(
    'The account {other} has these credits already, so under another name they would count twice. Give that account.',
    'A conta {other} já tem estes créditos, e com outro nome eles contariam duas vezes. Informe essa conta.',
  ),
  OTHER_DAYS: both(
    'None of its lines is in the days that were given. They are of {other}.',
    'Nenhum lançamento está nos dias informados. Eles são de {other}.',
  ),
  OTHER_ACCOUNT: both(
    'This file counts for the account {other} already. If that is wrong, void that statement first.',
    'Este arquivo já vale para a conta {other}. Se isso estiver errado, anule antes aquele extrato.',
  ),

  // A fund's existing book
  UR_TWICE: both('This UR is in row {other} too.', 'Esta UR também está na linha {other}.'),
  TWO_MERCHANTS: both(
    'Row {other} gives this contract another merchant.',
    'A linha {other} indica outro cedente para este contrato.',
  ),
  ID_TOO_LONG: both(`It is longer than ${LIMITS.idBytes} bytes.`, `Tem mais de ${LIMITS.idBytes} bytes.`),
  UNKNOWN_STANDING: both(
    'It is not clear whether this UR is open. Empty the cell if it is, and delete the row if it is not.',
    'Não está claro se esta UR está em aberto. Se estiver, esvazie a célula. Se não, exclua a linha.',
  ),
  STOCK_AS_OPENING: both(
    "This is a custodian's stock. An opening needs VeFlow's ids, in columns headed Contract and UR. To compare this file with the book, upload it as a stock.",
    'Este arquivo é um estoque do custodiante. Uma abertura precisa dos ids da VeFlow, nas colunas Contrato e UR. Para compará-lo com a carteira, envie-o como estoque.',
  ),
  NO_OPEN_URS: both('The file has no UR that is open.', 'O arquivo não tem nenhuma UR em aberto.'),
  TOO_MANY_URS: both(
    `This contract has more than ${en(LIMITS.ursPerNotification)} URs.`,
    `Este contrato tem mais de ${pt(LIMITS.ursPerNotification)} URs.`,
  ),

  // A custodian's stock
  ARCHIVE_TOO_LARGE: both(
    `It unpacks to more than ${en(TABLE_LIMITS.unpackedBytes)} bytes. Delete the columns that are not needed.`,
    `Descompactado, tem mais de ${pt(TABLE_LIMITS.unpackedBytes)} bytes. Exclua as colunas que não são necessárias.`,
  ),
  DAMAGED_ARCHIVE: both(
    'This archive is damaged, or has a password. Send the file that is in it.',
    'Este arquivo compactado está danificado ou tem senha. Envie o arquivo que está dentro dele.',
  ),
  NOT_ONE_FILE: both('The zip must hold exactly one file.', 'O zip deve conter exatamente um arquivo.'),
  NEEDS_DAY: both(
    'The file has no reference date. Say which day it is of.',
    'O arquivo não tem data de referência. Informe de qual dia ele é.',
  ),
  OTHER_DAY: both(
    'A stock is of one day, and this one is of {other}.',
    'Um estoque é de um só dia, e este é de {other}.',
  ),
  DAY_NOT_OVER: both('That day has not ended yet.', 'Esse dia ainda não terminou.'),

  // Reports
  NO_ROWS: both('There is no row under the headings.', 'Não há nenhuma linha abaixo dos cabeçalhos.'),
  UNKNOWN_STATUS: both(
    'It must be one of {other}, or the same in English.',
    'Deve ser um destes: {other}, ou o mesmo em inglês.',
  ),
  UNKNOWN_WORD: both('It must be empty, or one of {other}.', 'Deve ficar em branco ou ser um destes: {other}.'),
  DAY_TO_COME: both('That day has not come yet.', 'Esse dia ainda não chegou.'),
  OTHER_STATUS: both(
    'An earlier row gives this UR another status. Give each of its rows the one that it has now.',
    'Uma linha anterior dá outro status a esta UR. Use em todas as suas linhas o status atual.',
  ),
  NOT_A_PAYMENT: both(
    'This UR has several rows, so each is a payment, and needs a day and an amount other than 0.',
    'Esta UR tem várias linhas, portanto cada uma é um pagamento e precisa de dia e de valor diferente de 0.',
  ),
  REPEATED_PAYMENT: both(
    'An earlier row has the same payment. Delete one, or add them up if there were two.',
    'Uma linha anterior tem o mesmo pagamento. Exclua uma ou, se houve dois, some-os.',
  ),
};
