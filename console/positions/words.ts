import type { DaySource } from '../../domain/positions/statuses.ts';
import { both, type Phrases, withBlanks } from '../../domain/values/language.ts';
import type { Outcome } from '../../domain/webhooks/webhook.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const position = {
  life: both('Life of the contract', 'Etapas do contrato'),
  noStatus: both('No notification has given it a status yet.', 'Nenhuma notificação informou o status ainda.'),
  notHeld: both('No position is held under this id', 'Não há posição com este ID'),
  notThen: both('It was not yet in the book on that day', 'Ainda não estava na carteira nessa data'),
  noneYet: both('None has arrived yet', 'Nenhum registro até agora'),
  deleted: both('Deleted', 'Excluída'),
  asSent: both('Fields as sent', 'Campos recebidos'),
  asItWas: withBlanks('This is how it stood at {time}.', 'Esta é a posição em {time}.'),
  asItIs: both('See it as it is now', 'Ver a posição atual'),
  notifications: both('Notifications', 'Notificações'),
  staleNotifications: both('See the stale ones', 'Ver as defasadas'),
  allNotifications: both('These are the newest. See all', 'Estas são as mais recentes. Ver todas'),
  failedNews: both(
    (count: number, time: string) =>
      `${count === 1 ? `A notification of ${time}` : en.counted(count, 'notification')} about this contract failed, and may hold news of this UR.`,
    (count, time) =>
      count === 1
        ? `Uma notificação de ${time} sobre este contrato falhou e pode conter dados desta UR.`
        : `${pt.number(count)} notificações sobre este contrato falharam e podem conter dados desta UR.`,
  ),
  seeFailure: both('See the failure', 'Ver a falha'),
  effects: {
    APPLIED: both('Changed the position', 'Alterou a posição'),
    UNCHANGED: both('Said what was already held', 'Repetiu o que já constava'),
    STALE: both('Behind what was already held, so it changed nothing', 'Anterior ao que já constava, nada mudou'),
    IGNORED: both('Has no action', 'Não gera ação'),
    VOIDED: both('Was voided, and counts no more', 'Foi anulado e não vale mais'),
    ANNOUNCED: both('Was announced to subscribers', 'Foi repassado aos sistemas assinantes'),
  } satisfies Phrases<Outcome | 'VOIDED' | 'ANNOUNCED'>,
};

export const history = {
  title: both('History', 'Histórico'),
  none: both('No change has been recorded.', 'Nenhuma alteração registrada.'),
  dayFrom: {
    OPENING: both('received before the opening', 'recebido antes da abertura'),
    REPORT: both('reported', 'informado pelo operador'),
    SENDER: both('said by VeFlow', 'informado pela VeFlow'),
    GUESS: both('day guessed', 'dia presumido'),
  } satisfies Phrases<DaySource>,
  payment: {
    added: both('Payment added', 'Pagamento incluído'),
    removed: both('Payment removed', 'Pagamento removido'),
    changed: both('Payment changed', 'Pagamento alterado'),
  },
  firstSeen: both('First seen', 'Primeiro registro'),
  set: withBlanks('set to {after}', 'passou a ser {after}'),
  cleared: withBlanks('was {before}, and is now empty', 'era {before} e ficou em branco'),
  relisted: both('Came back to the list', 'Voltou à lista'),
  restored: both('Restored', 'Restaurada'),
  notWrittenOff: both('No longer written off', 'Baixa por perda desfeita'),
  byMerchant: both('paid by the merchant', 'pago pelo cedente'),
  owedAgain: both('No longer released', 'Deixou de estar liberada'),
  urs: both(
    ({ added, removed, changed }: Record<'added' | 'removed' | 'changed', number>) =>
      `${en.counted(added, 'UR')} came, ${en.number(removed)} left and ${en.number(changed)} changed`,
    ({ added, removed, changed }) =>
      `${pt.counted(added, 'UR entrou', 'URs entraram')}, ${pt.counted(removed, 'saiu', 'saíram')} e ${pt.counted(changed, 'mudou', 'mudaram')}`,
  ),
  partlyKnown: both(
    'More may have changed than is on record',
    'Pode haver outras alterações que não constam no histórico',
  ),
  asItWas: both('As it was then', 'Posição na data'),
  partial: both(
    (count: number) => `These are the newest ${en.counted(count, 'change')}. There are earlier ones.`,
    (count) => `Estas são as ${pt.number(count)} alterações mais recentes. Há outras mais antigas.`,
  ),
  more: both('Load more', 'Carregar mais'),
};
