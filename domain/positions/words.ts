import type { Standing } from '../book/vocabulary.ts';
import { both, type Phrases } from '../values/language.ts';
import type { Collection } from './address.ts';
import type { ContractStatus, UrStatus } from './statuses.ts';

export const collections = {
  contracts: both('Contracts', 'Contratos'),
  agendas: both('Agendas', 'Agendas'),
  payments: both('Payments', 'Cobranças'),
  orders: both('Orders', 'Pedidos'),
  transfers: both('Transfers', 'Transferências'),
  'bank-accounts': both('Bank accounts', 'Contas bancárias'),
} satisfies Phrases<Collection>;

export const resources = {
  contracts: both('Contract', 'Contrato'),
  agendas: both('Agenda', 'Agenda'),
  payments: both('Payment', 'Cobrança'),
  orders: both('Order', 'Pedido'),
  transfers: both('Transfer', 'Transferência'),
  'bank-accounts': both('Bank account', 'Conta bancária'),
} satisfies Phrases<Collection>;

export const contractStatuses = {
  REGISTERING: both('Registering', 'Registrando'),
  AWAITING_SETTLEMENT: both('Awaiting settlement', 'Aguardando liquidação'),
  SETTLING: both('Settling', 'Em liquidação'),
  SETTLED: both('Settled', 'Liquidado'),
  CANCELLED: both('Cancelled', 'Cancelado'),
} satisfies Phrases<ContractStatus>;

export const urStatuses = {
  OPEN: both('Open', 'Em aberto'),
  UNSETTLED: both('Unsettled', 'Não liquidada'),
  PARTIALLY_SETTLED: both('Partially settled', 'Liquidada parcialmente'),
  CANCELLED: both('Cancelled', 'Cancelada'),
  SETTLED: both('Settled', 'Liquidada'),
} satisfies Phrases<UrStatus>;

export const standings = {
  UPCOMING: both('Upcoming', 'A vencer'),
  OVERDUE: both('Overdue', 'Vencida'),
  SETTLED: both('Settled', 'Liquidada'),
  RELEASED: both('Released', 'Liberada'),
} satisfies Phrases<Standing>;

export const billingStatuses = {
  PENDING: both('Pending', 'Pendente'),
  AWAITING_RISK_ANALYSIS: both('Awaiting risk analysis', 'Em análise de risco'),
  AUTHORIZED: both('Authorised', 'Autorizada'),
  OVERDUE: both('Overdue', 'Vencida'),
  DUNNING_REQUESTED: both('Dunning requested', 'Negativação solicitada'),
  CONFIRMED: both('Confirmed', 'Confirmada'),
  RECEIVED: both('Received', 'Recebida'),
  RECEIVED_IN_CASH: both('Received in cash', 'Recebida em dinheiro'),
  DUNNING_RECEIVED: both('Received after dunning', 'Recebida após negativação'),
  REFUND_REQUESTED: both('Refund requested', 'Estorno solicitado'),
  REFUND_IN_PROGRESS: both('Refund in progress', 'Estorno em andamento'),
  CHARGEBACK_REQUESTED: both('Chargeback requested', 'Chargeback solicitado'),
  CHARGEBACK_DISPUTE: both('Chargeback in dispute', 'Chargeback em disputa'),
  AWAITING_CHARGEBACK_REVERSAL: both('Awaiting chargeback reversal', 'Aguardando reversão do chargeback'),
  REFUNDED: both('Refunded', 'Estornada'),
  BANK_PROCESSING: both('With the bank', 'Em processamento bancário'),
  DONE: both('Done', 'Concluída'),
  FAILED: both('Failed', 'Falhou'),
  CANCELLED: both('Cancelled', 'Cancelada'),
  CANCELED: both('Cancelled', 'Cancelado'),
  ACTIVE: both('Active', 'Ativo'),
  PAID: both('Paid', 'Pago'),
  EXPIRED: both('Expired', 'Expirado'),
  AWAITING_APPROVAL: both('Awaiting approval', 'Aguardando aprovação'),
  APPROVED: both('Approved', 'Aprovada'),
  REJECTED: both('Rejected', 'Reprovada'),
};
