import { STATEMENT_CAUSES } from '../bank/files/faults.ts';
import { STATEMENT_LIMITS } from '../bank/files/limits.ts';
import { TABLE_LIMITS } from '../tables/limits.ts';
import { TABLE_CAUSES } from '../tables/refusal.ts';
import { LIMITS } from '../values/invalid-payload.ts';
import { both, type Phrases } from '../values/language.ts';
import { en, pt } from './formats.ts';

/** The English is the readers' own. This does not compile while one of their codes has no Portuguese. */
function translated<Code extends string>(english: Record<Code, string>, portuguese: Record<NoInfer<Code>, string>) {
  const codes = Object.keys(english) as Code[];
  return Object.fromEntries(codes.map((code) => [code, both(english[code], portuguese[code])])) as Phrases<Code>;
}

export const fileRow = both('Row', 'Linha');

/** What the preview of any upload says of its headings. */
export const fileColumns = {
  used: both('Columns used', 'Colunas usadas'),
  unused: both('Columns not used', 'Colunas não usadas'),
  none: both('none', 'nenhuma'),
};

/** The rows of a fund's existing book that are imported, though they may have been read wrongly. */
export const openingDoubts = {
  withoutAcquirer: both('Rows with no acquirer', 'Linhas sem credenciadora'),
  withoutMerchant: both('Rows with no merchant', 'Linhas sem cedente'),
  overpaid: both('Rows that have received more than their amount', 'Linhas com recebido maior que o valor'),
};

/** What is wrong with a fund's existing book, beyond what can be wrong with any table. */
export const openingFaults = {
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
  NO_OPEN_URS: both('The file has no UR that is open.', 'O arquivo não tem nenhuma UR em aberto.'),
  TOO_MANY_URS: both(
    `This contract has more than ${en.number(LIMITS.ursPerNotification)} URs.`,
    `Este contrato tem mais de ${pt.number(LIMITS.ursPerNotification)} URs.`,
  ),
};

/** Why a file was refused. */
export const fileFaults = {
  ...openingFaults,
  ...translated(TABLE_CAUSES, {
    EMPTY_FILE: 'O arquivo está vazio.',
    PDF: 'Este arquivo é um PDF. Peça o mesmo em CSV ou xlsx.',
    OLD_EXCEL: 'Este arquivo é um .xls antigo ou tem senha. Salve-o novamente como xlsx, sem senha.',
    MARKUP: 'Apesar do nome, este arquivo é uma página da web ou um XML. Abra-o no Excel e salve-o como xlsx.',
    DAMAGED: 'Este arquivo não é um xlsx completo. Baixe-o novamente ou salve-o como xlsx ou CSV.',
    TOO_MANY_BYTES: `O arquivo tem mais de ${pt.number(TABLE_LIMITS.bytes)} bytes. Divida-o.`,
    TOO_MANY_ROWS: `O arquivo passa da linha ${pt.number(TABLE_LIMITS.rows)}. Divida-o ou exclua as linhas vazias.`,
    TOO_MANY_COLUMNS: `O arquivo passa da coluna ${TABLE_LIMITS.columns}. Exclua as que não são necessárias.`,
    TOO_LARGE_UNPACKED: 'A planilha fica grande demais ao ser descompactada. Divida-a ou salve só a aba como CSV.',
    MISSING_COLUMN: `Nenhuma coluna tem este cabeçalho nas primeiras ${TABLE_LIMITS.headingRows} linhas.`,
    REPEATED_COLUMN: 'Outra coluna tem o mesmo significado. Exclua uma das duas.',
    SEVERAL_SHEETS: 'Outra aba também tem estas colunas. Salve cada uma em um arquivo.',
    UNKNOWN_UNIT: 'Os valores devem estar em reais ou em centavos.',
    OPEN_QUOTE: 'Há aspas que não se fecham no fim da célula.',
    EXTRA_CELLS: 'Há mais células do que cabeçalhos. Um valor que contém o separador precisa de aspas.',
    CUT_SHORT: 'O arquivo termina no meio desta linha.',
    EMPTY: 'Está em branco.',
    TOO_LONG: `Tem mais de ${pt.number(TABLE_LIMITS.cellLength)} caracteres.`,
    NOT_A_DATE: 'Não é uma data como 15/03/2027 ou 2027-03-15.',
    MONTH_FIRST: 'O mês vem antes do dia. Escreva as datas como 15/03/2027 ou 2027-03-15.',
    AMBIGUOUS_DATE: 'Não é possível saber qual é o dia e qual é o mês. Escreva as datas como 05/03/2027 ou 2027-03-05.',
    SWAPPED_DATE:
      'O Excel pode ter trocado o dia e o mês, pois deixou como texto os dias mais altos desta coluna. Use o arquivo de antes de ser aberto no Excel ou escreva as datas como 2027-03-05.',
    NOT_AN_AMOUNT: 'Não é um valor como 1.200,03 ou 1200.03.',
    AMBIGUOUS_AMOUNT: 'O separador pode ser de milhar ou decimal. Escreva o valor com duas casas decimais.',
    NOT_WHOLE_CENTS: 'Não é um número inteiro de centavos.',
    NEGATIVE: 'É menor que 0.',
    MANGLED_ID: 'O Excel o transformou em número, data ou erro. Formate a coluna como texto e preencha-a novamente.',
    NOT_A_CNPJ: 'Não é um CNPJ.',
  }),
  ...translated(STATEMENT_CAUSES, {
    PDF_STATEMENT: 'Este arquivo é um PDF. Peça ao banco o mesmo extrato em OFX, CNAB 240, CSV ou xlsx.',
    TOO_MANY_LINES: `O extrato tem mais de ${pt.number(STATEMENT_LIMITS.lines)} lançamentos. Baixe um período mais curto.`,
    NO_LINES:
      'Nenhum lançamento foi encontrado, e o arquivo não mostra um período completo sem movimento. Baixe um período mais longo.',
    UNFINISHED: 'O arquivo termina antes do fim do extrato. Baixe-o novamente.',
    OUT_OF_PLACE: 'Está fora de lugar, portanto uma parte do arquivo falta ou se repete. Baixe-o novamente.',
    SEVERAL_STATEMENTS: 'O arquivo tem mais de uma conta ou mais de um extrato. Baixe cada um em um arquivo.',
    NOT_AN_ACCOUNT: 'Este extrato é de cartão de crédito ou de investimentos. Baixe o da conta corrente.',
    OTHER_CNAB: 'Este arquivo CNAB não é um extrato. Peça ao banco o de conciliação bancária, com o segmento E.',
    OTHER_CURRENCY: 'O extrato deve estar em reais.',
    WRONG_TOTAL: 'A soma dos lançamentos não confere com este total. Baixe o extrato novamente.',
    WRONG_COUNT: 'O arquivo não tem esta quantidade de registros. Baixe-o novamente.',
    WRONG_BALANCE:
      'Os lançamentos não levam a este saldo, portanto algum falta ou está com o sinal trocado. Baixe o extrato novamente ou peça-o em OFX.',
    AFTER_TOTAL: 'Este lançamento vem depois do total. Salve cada extrato em um arquivo.',
    CREDIT_AND_DEBIT: 'Há crédito e débito na mesma linha. Um valor que contém o separador precisa de aspas.',
    UNKNOWN_SIDE: 'Não está claro se é crédito ou débito. Escreva C ou D em uma coluna com o cabeçalho D/C.',
    WRONG_SIGN: 'O sinal contradiz a coluna ou a indicação de crédito ou débito.',
    OTHER_ACCOUNT: 'Este arquivo já vale para a conta {other}. Se isso estiver errado, anule antes aquele extrato.',
    NEEDS_ACCOUNT: 'Não está claro de qual conta é este extrato. Informe um nome novo ou um destes: {other}.',
  }),
};
