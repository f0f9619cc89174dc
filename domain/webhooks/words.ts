import type { Fault } from '../values/invalid-payload.ts';
import { both, type Phrases, withBlanks } from '../values/language.ts';
import type { Failure, Outcome, TrailEntry, Webhook } from './webhook.ts';

export const webhookStates = {
  RECEIVED: both('Waiting', 'Na fila'),
  PROCESSED: both('Processed', 'Processado'),
  FAILED: both('Failed', 'Com falha'),
  APPLIED: both('Applied', 'Aplicado'),
  UNCHANGED: both('Unchanged', 'Sem alteração'),
  STALE: both('Stale', 'Defasado'),
  IGNORED: both('Ignored', 'Ignorado'),
  DISMISSED: both('Dismissed', 'Arquivado'),
  VOIDED: both('Voided', 'Anulado'),
} satisfies Phrases<Webhook['status'] | Outcome | 'DISMISSED' | 'VOIDED'>;

export const actionTypes = {
  LIST_URS: both('List URs', 'Listar URs'),
  UPDATE_CONTRACT: both('Update contract', 'Atualizar contrato'),
  UPDATE_UR: both('Update UR', 'Atualizar UR'),
  REPORT_UR: both('Operator’s report', 'Informe de operador'),
  OPEN_BOOK: both('Opening book', 'Carteira inicial'),
  PAYMENT_PAID: both('Payment paid', 'Cobrança paga'),
  UPDATE_PAYMENT: both('Update payment', 'Atualizar cobrança'),
  UPDATE_ORDER: both('Update order', 'Atualizar pedido'),
  UPDATE_TRANSFER: both('Update transfer', 'Atualizar transferência'),
  UPDATE_BANK_ACCOUNT: both('Update bank account', 'Atualizar conta bancária'),
  NONE: both('None', 'Nenhuma'),
};

export const trailActions = {
  IMPORT: both('Imported', 'Importado'),
  REPORT: both('Reported', 'Informado'),
  VOID: both('Voided', 'Anulado'),
  REPLAY: both('Replayed', 'Reprocessado'),
  DISMISS: both('Dismissed', 'Arquivado'),
  ACCEPT: both('Accepted', 'Aceito'),
  FETCH: both('Asked of VeFlow', 'Consultado na VeFlow'),
  REBUILD: both('Rebuilt', 'Reconstruído'),
  IMPORT_REPEAT: both('Repeat imported', 'Reenvio importado'),
  DISMISS_REPEAT: both('Repeat set aside', 'Reenvio descartado'),
} satisfies Phrases<TrailEntry['action']>;

export const failureKinds = {
  INVALID_PAYLOAD: both('Invalid payload', 'Conteúdo inválido'),
  RETRIES_EXHAUSTED: both('Retries exhausted', 'Tentativas esgotadas'),
  PROFILE_CHANGED: both('Profile changed', 'Perfil alterado'),
} satisfies Phrases<Failure['failureKind']>;

export const failureCauses = {
  INVALID_PAYLOAD: both('The body cannot be read', 'O conteúdo não pode ser lido'),
  RETRIES_EXHAUSTED: both(
    'Processing kept failing until its retries ran out',
    'O processamento falhou até esgotar as tentativas',
  ),
  PROFILE_CHANGED: both(
    'Today’s profile cannot read this contract’s earlier webhooks',
    'O perfil atual não lê os webhooks anteriores deste contrato',
  ),
} satisfies Phrases<Failure['failureKind']>;

export const faults = {
  NOT_JSON: both(
    () => 'The body is not a JSON object, and may have been cut short',
    () => 'O conteúdo não é um objeto JSON e pode ter chegado truncado',
  ),
  MISSING: withBlanks('{field} is missing', 'Falta o campo {field}'),
  MALFORMED: withBlanks('{field} is not in a form that can be read', '{field} está em formato inválido'),
  UNKNOWN_VALUE: withBlanks(
    '{field} is “{value}”, which is not a known value',
    '{field} traz “{value}”, que não é um valor conhecido',
  ),
  TOO_LARGE: withBlanks('{field} is over the size limit', '{field} excede o tamanho máximo'),
  TOO_OLD: both(
    () => 'It is older than webhooks that retention has deleted',
    () => 'É anterior a webhooks já excluídos pela retenção',
  ),
  CONFLICT: withBlanks('{field} contradicts another part of the body', '{field} contradiz outra parte do conteúdo'),
  UNREAD_LIST: withBlanks(
    '{field} may hold URs, and the profile does not read it',
    '{field} pode conter URs, e o perfil não lê essa lista',
  ),
} satisfies Phrases<Fault['kind'], (field: string, value: string) => string>;
