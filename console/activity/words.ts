import type { OperationKind, OperationProgressView } from '../../domain/operations/api.ts';
import { both, type Phrases } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const activity = {
  title: both('Activity', 'Atividade'),
  none: both('Nobody has changed anything by hand yet', 'Nenhuma operação foi feita ainda'),
  kinds: {
    REPORT: both('Report', 'Informe'),
    IMPORT: both('Import of a notification', 'Importação de notificação'),
    OPENING: both('Import of a book', 'Importação de carteira'),
    ACCEPT: both('Acceptance', 'Aceite'),
    VOID: both('Void', 'Anulação'),
    REPLAY: both('Replay', 'Reprocessamento'),
    FETCH: both('Question to VeFlow', 'Consulta à VeFlow'),
    UNDO: both('Undoing', 'Desfazimento'),
  } satisfies Phrases<OperationKind>,
  states: {
    PENDING: both('Under way', 'Em andamento'),
    DONE: both('Done', 'Concluído'),
    FAILED: both('Failed', 'Com falha'),
    UNDONE: both('Undone', 'Desfeito'),
  } satisfies Phrases<OperationProgressView['status'] | 'UNDONE'>,
  failures: {
    BAD_TOKEN: both('VeFlow’s API does not accept the stack’s token', 'A API da VeFlow não aceita o token do sistema'),
    NO_ANSWER: both('VeFlow did not answer', 'A VeFlow não respondeu'),
    NOT_FOUND: both('VeFlow does not find this contract', 'A VeFlow não encontra este contrato'),
    UNUSABLE: both('VeFlow’s answer cannot be used', 'A resposta da VeFlow não pode ser usada'),
    DOUBTFUL: both('The answer lacks most of the URs that are owed', 'Falta na resposta a maioria das URs com saldo'),
    CUT_OFF: both('It was cut off. Ask for it again', 'A operação foi interrompida. Peça de novo'),
    DIFFERING_REPEAT: both('Another body has this event id', 'Já existe outro conteúdo com este ID de evento'),
    VOIDED: both('It failed, and was then voided', 'Falhou e depois foi anulado'),
  },
  decided: both('Who, when and why', 'Quem, quando e por quê'),
  undoes: both('See what it undid', 'Ver o que foi desfeito'),
  undoEach: both('Undo in Activity', 'Desfazer em Atividade'),
  records: both('Its records', 'Registros'),
  more: both(
    (count: number) => `and ${en.number(count)} more`,
    (count) => `e mais ${pt.number(count)}`,
  ),
  undo: {
    name: both('Undo', 'Desfazer'),
    question: both('Undo the whole of this?', 'Desfazer toda esta operação?'),
    explanation: both(
      'What it recorded is voided for good, in today’s figures and in past ones. What was there already stays.',
      'O que ela registrou é anulado em definitivo, nos valores de hoje e nos passados. O que já existia permanece.',
    ),
    done: both('Undone', 'Operação desfeita'),
    failed: both('A part could not be undone. See Failures', 'Uma parte não pôde ser desfeita. Veja em Falhas'),
  },
};

export const askVeflow = {
  name: both('Ask VeFlow', 'Consultar a VeFlow'),
  question: both('Ask VeFlow how things stand?', 'Consultar a situação atual na VeFlow?'),
  explanation: both(
    'An answer that changes something is recorded like a notification, and can be undone.',
    'Uma resposta que muda algo é registrada como uma notificação, e pode ser desfeita.',
  ),
  done: both('VeFlow’s answer is recorded', 'Resposta da VeFlow registrada'),
  failed: both('An answer did not come, or could not be used', 'Uma resposta não veio ou não pôde ser usada'),
  wholeBook: both(
    'Every contract that is owed anything, has an open discrepancy or changed in the last seven days.',
    'Todos os contratos com saldo a receber, com divergência em aberto ou alterados nos últimos sete dias.',
  ),
  noNews: both('VeFlow has nothing new.', 'A VeFlow não tem novidades.'),
  noToken: both(
    'The stack has no token for VeFlow’s API. Tell whoever runs it.',
    'O sistema não tem o token da API da VeFlow. Avise o responsável.',
  ),
  checkedAt: both('Last checked with VeFlow', 'Última consulta à VeFlow'),
};
