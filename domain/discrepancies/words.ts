import type { DiscrepancyKind, DiscrepancyReason } from '../positions/statuses.ts';
import { both, type Phrases, type Sentence } from '../values/language.ts';

export const discrepancyKinds = {
  MISSED: both('Missed', 'Sem retorno'),
  DROPPED: both('Dropped', 'Saída com saldo'),
  UNLISTED: both('Unlisted', 'Fora da lista'),
  INCONSISTENT: both('Inconsistent', 'Inconsistência'),
  STEP_BACK: both('Step back', 'Retrocesso'),
  UNREADABLE: both('Unreadable', 'Dados inválidos'),
  POSTPONED: both('Postponed', 'Prorrogação'),
  UNKNOWN_CONTRACT: both('Unknown contract', 'Contrato desconhecido'),
  UNCOVERED: both('Uncovered', 'Sem cobertura'),
} satisfies Phrases<DiscrepancyKind>;

/** Each is worded already. */
export type DetailParts = Record<'dueDate' | 'heldStatus' | 'statedStatus' | 'received' | 'stated', string>;

/** What is wrong, by a discrepancy's reason or else by its kind. */
export const discrepancyDetails = {
  MISSED: both(
    ({ dueDate }) => `It was due on ${dueDate}, and no notification since then says whether it was paid.`,
    ({ dueDate }) => `Venceu em ${dueDate} e, desde então, nenhuma notificação informa se foi liquidada.`,
  ),
  STEP_BACK: both(
    ({ statedStatus, heldStatus }) => `“${statedStatus}” arrived after “${heldStatus}”.`,
    ({ statedStatus, heldStatus }) => `“${statedStatus}” chegou depois de “${heldStatus}”.`,
  ),
  POSTPONED: both(
    ({ dueDate }) => `It was overdue or unpaid, and its date was moved to ${dueDate}.`,
    ({ dueDate }) => `Estava vencida ou não liquidada, e o vencimento passou para ${dueDate}.`,
  ),
  UNKNOWN_CONTRACT: both(
    'Only notifications about single URs have named this contract, so its other URs are missing.',
    'Só notificações de URs avulsas citaram este contrato, e por isso faltam as demais URs.',
  ),
  UNCOVERED: both(
    ({ stated }) => `Its constituted value fell to ${stated}, which is less than it is owed.`,
    ({ stated }) => `O valor constituído caiu para ${stated}, menos do que o saldo a receber.`,
  ),
  UNLISTED: both('Its contract’s list has never named it.', 'Nunca constou na lista do contrato.'),
  LAPSED: both('It was dismissed, and its cause has gone.', 'Foi arquivada, e a causa deixou de existir.'),
  LEFT_LIST: both(
    'It left its contract’s list while money was owed.',
    'Saiu da lista do contrato com saldo a receber.',
  ),
  CONTRACT_CANCELLED: both(
    'Its contract was cancelled while money was owed.',
    'O contrato foi cancelado com saldo a receber.',
  ),
  OVERPAID: both(
    ({ received }) => `It received ${received}, which is more than its amount.`,
    ({ received }) => `Recebeu ${received}, mais do que o seu valor.`,
  ),
  NOTHING_RECEIVED: both('It is said to be paid, with nothing received.', 'Consta como liquidada, sem valor recebido.'),
  OTHER_AMOUNT: both(
    ({ received, stated }) => `It counts as having received ${received}, and a notification says ${stated}.`,
    ({ received, stated }) => `Consta ${received} como recebido, e uma notificação informa ${stated}.`,
  ),
  OTHER_STATUS: both(
    'An operator gave its status, and VeFlow says that it is further along.',
    'Um operador informou o status, e a VeFlow informa um mais adiantado.',
  ),
  CONTRACT_SETTLED: both(
    'Money is still owed, though its contract is settled.',
    'Há saldo a receber, mas o contrato está liquidado.',
  ),
  DUPLICATE: both(
    'Another UR of this contract has the same data, so its money may count twice.',
    'Outra UR deste contrato tem os mesmos dados, e o valor pode estar contado em dobro.',
  ),
} satisfies Phrases<
  Exclude<DiscrepancyKind, 'DROPPED' | 'INCONSISTENT' | 'UNREADABLE'> | DiscrepancyReason | 'LAPSED',
  Sentence<DetailParts>
>;
