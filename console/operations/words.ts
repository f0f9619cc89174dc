import type { RefusedReportView } from '../../domain/operations/api.ts';
import { EARLIEST_DAYS } from '../../domain/positions/rules/timeline.ts';
import { both, type Phrases, type Sentence, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const actions = {
  title: both('Actions', 'Ações'),
  all: both(
    (verb: string, count: number) => `${verb} all ${en.number(count)}`,
    (verb, count) => `${verb} os ${pt.number(count)}`,
  ),
  optionalReason: both('Reason (optional)', 'Motivo (opcional)'),
  exhausted: both(
    (count: number) =>
      `${en.counted(count, 'webhook')} ran out of retries. The body may be good and only partly applied, so replay before you dismiss.`,
    (count) =>
      `${pt.counted(count, 'webhook esgotou', 'webhooks esgotaram')} as tentativas. O conteúdo pode estar correto e ter sido aplicado só em parte. Reprocesse antes de arquivar.`,
  ),
  refused: both(
    (count: number, all: number) => `${en.number(count)} of ${en.number(all)} could not be done.`,
    (count, all) => `Não foi possível concluir ${pt.number(count)} de ${pt.number(all)}.`,
  ),
  progress: both(
    (done: number, all: number) => `${en.number(done)} of ${en.number(all)} done`,
    (done, all) => `Concluído: ${pt.number(done)} de ${pt.number(all)}`,
  ),
  unchanged: both(
    (count: number, all: number) => (all === 1 ? 'Nothing changed' : `${en.number(count)} changed nothing`),
    (count, all) => (all === 1 ? 'Nada mudou' : `${pt.number(count)} sem alteração`),
  ),
  overtaken: both(
    (count: number, all: number) =>
      `${all === 1 ? 'Not done' : `${en.number(count)} not done`}, because of what happened meanwhile`,
    (count, all) =>
      `${all === 1 ? 'Não realizado' : pt.counted(count, 'não realizado')}, porque a situação mudou nesse meio-tempo`,
  ),
  why: {
    UNCHANGED: both(
      'The position already says the same, or later notifications have overtaken it.',
      'A posição já registra o mesmo, ou há notificações mais recentes.',
    ),
    STALE: both(
      'It has a lower status than the one that is held, or later notifications have overtaken it.',
      'Traz um status anterior ao que consta, ou há notificações mais recentes, que prevalecem.',
    ),
    IGNORED: both('This kind of notification has no action.', 'Este tipo de notificação não gera ação.'),
  },
  meanwhile: both(
    'This cannot be done as it stands, because of what happened meanwhile.',
    'Não é possível prosseguir, porque a situação mudou nesse meio-tempo.',
  ),
  changedAt: withBlanks('A notification changed it on {time}.', 'Uma notificação alterou a posição em {time}.'),
  trying: both('Trying it out', 'Simulando'),
  notDone: both('Nothing was done.', 'Nada foi feito.'),
  lookAgain: both(
    'Things have changed since this was shown. Look again.',
    'A situação mudou desde que foi exibida. Confira de novo.',
  ),
  mayHaveArrived: both(
    'It may have been done all the same. Confirm again to find out.',
    'A ação pode ter sido feita mesmo assim. Confirme de novo para verificar.',
  ),
  willChange: both('What will change', 'O que vai mudar'),
  discrepancies: {
    CLOSES: both(
      (count: number) => `Closes ${en.counted(count, 'discrepancy', 'discrepancies')}`,
      (count) => `Encerra ${pt.counted(count, 'divergência')}`,
    ),
    OPENS: both(
      (count: number) => `Opens ${en.counted(count, 'discrepancy', 'discrepancies')}`,
      (count) => `Abre ${pt.counted(count, 'divergência')}`,
    ),
  },
  voidsAll: both(
    'This does not just take back what was accepted. It voids all that the webhook says, of every UR that it names.',
    'Isto não desfaz apenas o aceite. Anula tudo o que o webhook informa, sobre todas as URs que ele menciona.',
  ),
  inReceived: both('Received, in all', 'Total recebido'),
  inOwed: both('Owed, in all', 'Saldo a receber'),
  redated: withBlanks('{amount} changes day within the month', '{amount} muda de dia dentro do mês'),
  noNews: both(
    'Nothing would change: later notifications have overtaken it, or what is held says the same or is further along.',
    'Nada mudaria: notificações mais recentes prevalecem, ou o que consta já registra o mesmo ou está mais adiantado.',
  ),
  noChange: both('No status, figure or day would change.', 'Nenhum status, valor ou data mudaria.'),
  open: both('Open', 'Abrir'),
};

export const report = {
  status: both('What happened', 'O que aconteceu'),
  amount: both('Amount (R$)', 'Valor (R$)'),
  add: both('Add a payment', 'Incluir pagamento'),
  remove: both('Remove', 'Remover'),
  inFull: both('The whole amount', 'O valor integral'),
  reverse: both('Reverse it all', 'Estornar tudo'),
  byMerchant: both('Paid by the merchant', 'Pago pelo cedente'),
  writeOff: both('Write off what it lacks, as a loss', 'Baixar o saldo como perda'),
  tooMuch: withBlanks(
    'These payments come to {amount} more than the UR’s amount. Check them.',
    'Estes pagamentos somam {amount} a mais que o valor da UR. Confira.',
  ),
  whichStatus: both('Choose what happened.', 'Escolha o que aconteceu.'),
  merchantSettles: both(
    'A merchant’s payment needs the status Settled.',
    'Um pagamento do cedente exige o status Liquidada.',
  ),
  on: both('On', 'Data'),
  notYet: both('The day cannot be later than today.', 'A data não pode ser futura.'),
  whichDay: both('Give each day in full, with its year.', 'Informe cada data completa, com o ano.'),
  whichAmount: both(
    'Give each payment an amount, such as 1500 or 1,500.00. A reversal has a minus.',
    'Informe o valor de cada pagamento, como 1500 ou 1.500,00. Um estorno leva sinal de menos.',
  ),
};

export const refusals = {
  TOO_OLD: both(
    'It is older than what the stack keeps. Report what is true now instead.',
    'É anterior ao período de retenção. Em vez disso, informe a situação atual.',
  ),
  NOT_UPGRADED: both(
    'Its contract is still being upgraded. Try again in a minute.',
    'O contrato ainda está sendo migrado para a nova versão. Tente de novo em um minuto.',
  ),
  wouldFail: withBlanks('This would fail. {cause}.', 'Isto falharia. {cause}.'),
  tooMany: both(
    (count: number) => `${en.number(count)} positions would change, which is too many to list.`,
    (count) => `${pt.number(count)} posições mudariam, um número grande demais para listar.`,
  ),
  unfinished: both(
    'Its contract kept changing while this was tried out. Try again later.',
    'O contrato mudou várias vezes durante a simulação. Tente de novo mais tarde.',
  ),
  ofReport: {
    DAY_TOO_EARLY: both(
      (day) =>
        `${day} is before it was in the book, and over ${EARLIEST_DAYS} days before its due date. Check the year.`,
      (day) =>
        `${day} é anterior à entrada na carteira e antecede o vencimento em mais de ${EARLIEST_DAYS} dias. Confira o ano.`,
    ),
    OVERDRAWN: withBlanks(
      'the reversal on {day} takes back more than had been paid by then.',
      'o estorno de {day} é maior do que o valor pago até então.',
    ),
    MONEY_WHILE_UNPAID: both(
      'with this status it has received nothing. Remove its payments, or add their reversal.',
      'com este status não há valor recebido. Remova os pagamentos ou inclua o estorno.',
    ),
    PAID_WITH_NOTHING: both(
      'with this status it has received something. Add a payment or, to give it up, choose Cancelled.',
      'este status exige um valor recebido. Inclua um pagamento ou, para dar baixa sem receber, escolha Cancelada.',
    ),
    BEFORE_A_PAYMENT: withBlanks(
      'the day cannot be before its payment of {day}.',
      'a data não pode ser anterior ao pagamento de {day}.',
    ),
    UR_UNKNOWN: both('it is not in the book.', 'não consta na carteira.'),
    UR_UNNAMED: both('no notification names it any more.', 'nenhuma notificação a menciona mais.'),
    UR_CHANGED: both('it has changed since it was shown. Look again.', 'mudou desde que foi exibida. Confira de novo.'),
    NOTHING_BOUGHT_BACK: both(
      'the merchant’s payment must add to what it has received.',
      'o pagamento do cedente precisa se somar ao que já foi recebido.',
    ),
    REPORT_VOIDED: both(
      'this report was made before, and then voided.',
      'este registro já foi feito e depois anulado.',
    ),
  } satisfies Phrases<RefusedReportView['code'], Sentence<string>>,
  VOIDED: both('This was done before, and then voided.', 'Isto já foi feito e depois anulado.'),
  BREAK_GONE: both(
    'This break has changed, or someone else has just mended it. Look again.',
    'Esta pendência mudou, ou outra pessoa acabou de resolvê-la. Confira de novo.',
  ),
  LATER_REPORT: withBlanks(
    'UR {ur} has a later report, which rests on this one. Undo that first, or report what is true now.',
    'A UR {ur} tem um registro posterior, que se apoia neste. Desfaça aquele antes, ou registre o que vale agora.',
  ),
  OTHER_OPENING: withBlanks(
    'Contract {contract} has a different opening. Undo that import first.',
    'O contrato {contract} tem outra abertura. Desfaça aquela importação antes.',
  ),
};

const accept = {
  name: both('Accept', 'Aceitar'),
  question: both('Accept this step back?', 'Aceitar este retrocesso?'),
  done: both('Accepted and applied', 'Aceito e aplicado'),
  failed: both('Accepted, but it failed', 'Aceito, mas o processamento falhou'),
};

export const verbs = {
  replay: {
    name: both('Replay', 'Reprocessar'),
    question: both(
      (count: number) => `Replay ${en.counted(count, 'webhook')}?`,
      (count) => `Reprocessar ${pt.counted(count, 'webhook')}?`,
    ),
    explanation: both(
      "Each is processed again with today's profile. Nothing is applied twice, and no position goes back. Money counts on its own day, even in a month whose close is kept.",
      'Cada um é processado de novo com o perfil atual. Nada é aplicado em duplicidade e nenhuma posição retrocede. Cada valor conta na sua data, mesmo em mês já fechado.',
    ),
    done: both(
      (count: number) => `${en.number(count)} processed`,
      (count) => pt.counted(count, 'processado'),
    ),
    failed: both(
      (count: number) => `${en.number(count)} failed again`,
      (count) => `${pt.counted(count, 'falhou', 'falharam')} de novo`,
    ),
  },
  dismiss: {
    name: both('Dismiss', 'Arquivar'),
    question: both(
      (count: number) => `Dismiss ${en.counted(count, 'webhook')}?`,
      (count) => `Arquivar ${pt.counted(count, 'webhook')}?`,
    ),
    explanation: both(
      'Each stays stored and failed, and stops counting towards the alarm. It can still be replayed.',
      'Cada um continua guardado como falha e deixa de contar para o alarme. Ainda pode ser reprocessado.',
    ),
    done: both(
      (count: number) => `${en.number(count)} dismissed`,
      (count) => pt.counted(count, 'arquivado'),
    ),
  },
  report: {
    name: both('Report', 'Informar'),
    question: both('Report what happened to this UR', 'Informar o que aconteceu com esta UR'),
    explanation: both(
      'For what you learnt from VeFlow or the bank. The payments below replace the UR’s, and a report can be voided.',
      'Para o que você apurou com a VeFlow ou com o banco. Os pagamentos abaixo substituem os da UR, e o informe pode ser anulado.',
    ),
    done: both('Reported', 'Informe registrado'),
    failed: both('Reported, but it failed', 'Informe registrado, mas o processamento falhou'),
  },
  void: {
    name: both('Void', 'Anular'),
    question: both('Void this import?', 'Anular este conteúdo importado?'),
    explanation: both(
      'It will count no more, for good, in today’s figures or in past ones. Its record stays.',
      'Ele deixa de valer em definitivo, nos valores de hoje e nos passados. O registro permanece.',
    ),
    done: both('Voided', 'Anulado'),
    failed: both('It could not be voided', 'Não foi possível anular'),
  },
  dismissRepeat: {
    name: both('Set aside', 'Descartar'),
    question: both('Set this repeat aside?', 'Descartar este reenvio?'),
    explanation: both(
      'It is marked as looked into, and is not applied. It can still be imported.',
      'Ele fica marcado como analisado e não é aplicado. Ainda pode ser importado.',
    ),
    done: both('Repeat set aside', 'Reenvio descartado'),
  },
  import: {
    name: both('Import', 'Importar'),
    question: both('Import this repeat?', 'Importar este reenvio?'),
    explanation: both(
      'It becomes a webhook of its own, which ranks by when it came. The first stays as it is.',
      'Ele se torna um webhook próprio, ordenado pela hora em que chegou. O original não muda.',
    ),
    done: both('Imported and processed', 'Importado e processado'),
    failed: both('Imported, but it failed', 'Importado, mas o processamento falhou'),
  },
  dismissDiscrepancy: {
    name: both('Dismiss', 'Arquivar'),
    question: both('Dismiss this discrepancy?', 'Arquivar esta divergência?'),
    explanation: both(
      'No figure changes. It stays closed unless something new causes it.',
      'Nenhum valor muda. Ela só reabre se houver uma nova ocorrência.',
    ),
    done: both('Discrepancy dismissed', 'Divergência arquivada'),
  },
  accept: {
    ...accept,
    explanation: both(
      'What this webhook says will stand, for all that it names, as if nothing before it had been further along. Money counted as received may be taken back, and subscribers are told.',
      'Tudo o que este webhook informa passa a valer, mesmo que a posição já estivesse mais adiantada. Valores dados como recebidos podem ser estornados, e os sistemas assinantes são avisados.',
    ),
  },
  acceptDiscrepancy: {
    ...accept,
    explanation: both(
      'The later status will stand, for this alone. Subscribers are told.',
      'O status que chegou por último passa a valer, só para este item. Os sistemas assinantes são avisados.',
    ),
  },
};
