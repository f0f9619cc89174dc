import { both } from '../../domain/values/language.ts';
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
  waiting: both(
    (count: number) => `${en.number(count)} still waiting`,
    (count) => `${pt.number(count)} ainda na fila`,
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
    STALE: both('Later notifications have overtaken it.', 'Há notificações mais recentes, que prevalecem.'),
    IGNORED: both('This kind of notification has no action.', 'Este tipo de notificação não gera ação.'),
  },
  meanwhile: both(
    'This cannot be done as it stands, because of what happened meanwhile.',
    'Não é possível prosseguir, porque a situação mudou nesse meio-tempo.',
  ),
  changedAt: both(
    (time: string) => `A notification changed it on ${time}.`,
    (time) => `Uma notificação alterou a posição em ${time}.`,
  ),
  trying: both('Trying it out', 'Simulando'),
  lookAgain: both(
    'Nothing was done: things have changed since this was shown. Look again.',
    'Nada foi feito: a situação mudou desde que foi exibida. Confira de novo.',
  ),
  willChange: both('What will change', 'O que vai mudar'),
  andMore: both(
    (count: number) => `And ${en.number(count)} more.`,
    (count) => `E mais ${pt.number(count)}.`,
  ),
  inReceived: both('Received, in all', 'Total recebido'),
  inOwed: both('Owed, in all', 'Saldo a receber'),
  redated: both(
    (amount: string) => `${amount} changes day within the month`,
    (amount) => `${amount} muda de dia dentro do mês`,
  ),
  wouldFail: both(
    'This body cannot be read either, so its import would fail.',
    'Este conteúdo também não pode ser lido, e a importação falharia.',
  ),
  nothing: {
    overtaken: both(
      'Nothing would change: later notifications have overtaken it, or already say the same.',
      'Nada mudaria: notificações mais recentes prevalecem ou já registram o mesmo.',
    ),
    atAll: both('No status, figure or day would change.', 'Nenhum status, valor ou data mudaria.'),
  },
  open: both('Open', 'Abrir'),
};

export const report = {
  status: both('What happened', 'O que aconteceu'),
  received: both('Received in all (R$)', 'Total recebido (R$)'),
  inFull: both('The whole amount', 'O valor integral'),
  on: both('On', 'Data'),
  notYet: both('The day cannot be later than today.', 'A data não pode ser futura.'),
  whichAmount: both(
    'Give what was received, such as 1500 or 1,500.00.',
    'Informe o valor recebido, como 1500 ou 1.500,00.',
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
      "Each is processed again with today's profile. Nothing is applied twice, and no position goes back.",
      'Cada um é processado de novo com o perfil atual. Nada é aplicado em duplicidade e nenhuma posição retrocede.',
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
      'For what you learnt from VeFlow or the bank. It counts as of the day that you give, and can be voided.',
      'Para o que você apurou com a VeFlow ou com o banco. Vale na data informada e pode ser anulado.',
    ),
    done: both('Reported', 'Informe registrado'),
    failed: both('Reported, but it failed', 'Informe registrado, mas o processamento falhou'),
  },
  void: {
    name: both('Void', 'Anular'),
    question: both('Void this webhook?', 'Anular este webhook?'),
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
