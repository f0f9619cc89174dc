import { both } from '../../domain/values/language.ts';

export const opening = {
  title: both('Opening import', 'Carga inicial'),
  offer: both('Does the fund have contracts already?', 'O fundo já tem contratos?'),
  start: both('Import its book from a spreadsheet', 'Importar a carteira de uma planilha'),
  about: both(
    'A fund that already has contracts starts from a list of the URs that were open at the end of one day. Contract, UR, Due date and Amount are needed, and the ids must be VeFlow’s. Keep each contract’s rows in one file.',
    'Um fundo que já tem contratos parte da lista das URs em aberto ao fim de um dia. Contrato, UR, Vencimento e Valor são obrigatórios, e os IDs devem ser os da VeFlow. Mantenha as linhas de cada contrato em um só arquivo.',
  ),
  past: both('Past imports', 'Cargas anteriores'),
  noneYet: both('No book has been imported', 'Nenhuma carteira foi importada'),
  example: both('Download an example', 'Baixar um exemplo'),
  drop: both('Drop the list here, or choose it: CSV or xlsx', 'Solte aqui a lista ou escolha-a: CSV ou xlsx'),
  file: both('File', 'Arquivo'),
  day: both('Open at the end of', 'Em aberto ao fim de'),
  whichDay: both(
    'Give the day at whose end the file was true. It cannot be later than today.',
    'Informe o dia a cujo fim o arquivo se refere. A data não pode ser futura.',
  ),
  check: both('Check these totals against the custodian’s', 'Confira estes totais com os do custodiante'),
  imported: both('Of those, imported already', 'Desses, já importados'),
  passedOver: both('Rows passed over as settled or released', 'Linhas ignoradas, liquidadas ou liberadas'),
  import: {
    name: both('Import', 'Importar'),
    question: both('Import this as the book of that day?', 'Importar isto como a carteira dessa data?'),
    explanation: both(
      'Any list from VeFlow outranks it. It can be taken back.',
      'Qualquer lista da VeFlow prevalece sobre ela. A carga pode ser desfeita.',
    ),
    done: both('Book imported', 'Carteira importada'),
    failed: both('Imported, but a part failed. See Failures', 'Importada, mas uma parte falhou. Veja em Falhas'),
  },
  takeBack: {
    name: both('Take back', 'Desfazer'),
    question: both('Take back the whole of this earlier import?', 'Desfazer toda esta carga anterior?'),
    explanation: both(
      'Each contract’s import is voided. What VeFlow has sent stays.',
      'A importação de cada contrato é anulada. O que a VeFlow enviou permanece.',
    ),
    done: both('Import taken back', 'Carga desfeita'),
    failed: both('A part could not be taken back. See Failures', 'Uma parte não pôde ser desfeita. Veja em Falhas'),
  },
};

export const fileRefused = both('This file cannot be taken.', 'Este arquivo não pode ser aceito.');
