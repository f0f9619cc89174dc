import type { ContractStatus, UrStatus } from '../../positions/statuses.ts';
import type { AmountUnit } from '../../values/money.ts';

/** Every assumption about VeFlow's payloads. A list of dotted paths is tried in order. */
export interface Profile {
  readonly agendaId: readonly string[];
  readonly contractId: readonly string[];
  readonly contractStatus: readonly string[];
  /** The CNPJ of the merchant whose receivables a contract takes. */
  readonly merchant: readonly string[];
  /** With no path, it is `nome` or `razaoSocial` beside the CNPJ. */
  readonly merchantName: readonly string[];
  /**
   * Each leads to a list of URs or to one, and all are read. `*` is every item of a list. `$` is the notification
   * itself, and counts only for a type 3 that has no other UR.
   */
  readonly urList: readonly string[];
  /** Lists that look like URs and are not to be read. */
  readonly ignoredLists: readonly string[];
  /**
   * Paths within one UR, or outside it if they start with `$.`, as in all the entries below that start with `ur`.
   * An inner list names fields that make an id together.
   */
  readonly urId: readonly (string | readonly string[])[];
  readonly urStatus: readonly string[];
  readonly urDate: readonly string[];
  readonly urAmount: readonly string[];
  readonly urReceived: readonly string[];
  readonly urPaidOn: readonly string[];
  readonly urConstituted: readonly string[];
  /** The part of that which no contract has taken. It is only shown. */
  readonly urFree: readonly string[];
  readonly urAcquirer: readonly string[];
  /** With no path, it is `nome` or `razaoSocial` beside the CNPJ. */
  readonly urAcquirerName: readonly string[];
  readonly urScheme: readonly string[];
  readonly amountUnit: AmountUnit;
  /** Where a notification states its time of change. */
  readonly changedAt: readonly string[];
  /** Whether a list in a type 1 or 2 holds every UR, or only those that changed. */
  readonly lists: 'complete' | 'changes';
  /** A lower status that comes more than this long after a higher one is a discrepancy. It applies to billing too. */
  readonly lateAfterSeconds: number;
  /** Labels or numeric codes. Case, accents and spacing do not matter. */
  readonly contractStatuses: Readonly<Record<string, ContractStatus>>;
  readonly urStatuses: Readonly<Record<string, UrStatus>>;
}

/** The two status maps add to the defaults. Any other entry replaces its default. */
export type ProfileOverrides = Partial<Profile>;

export const DEFAULT_PROFILE: Profile = {
  agendaId: ['agenda.identificador', 'identificador'],
  contractId: ['contrato.identificador'],
  contractStatus: ['contrato.status'],
  merchant: [
    'contrato.cedente.cnpj',
    'contrato.estabelecimento.cnpj',
    'contrato.cnpj',
    'cedente.cnpj',
    'estabelecimento.cnpj',
    'cnpj',
  ],
  merchantName: [],
  urList: ['titulos', 'contrato.titulos', 'agenda.titulos'],
  ignoredLists: [],
  urId: ['guid', 'identificador', 'id', ['credenciadora.cnpj', 'arranjo.sigla', 'dataLiquidacao']],
  urStatus: ['status'],
  urDate: ['dataLiquidacao'],
  urAmount: ['valorGarantido'],
  urReceived: ['valorLiquidado', 'valorPago'],
  urPaidOn: ['dataPagamento', 'dataLiquidacaoEfetiva'],
  urConstituted: ['valorConstituido'],
  urFree: ['valorLivre'],
  urAcquirer: ['credenciadora.cnpj'],
  urAcquirerName: [],
  urScheme: ['arranjo.sigla'],
  amountUnit: 'reais',
  changedAt: [],
  lists: 'complete',
  lateAfterSeconds: 900,
  contractStatuses: {
    Registrando: 'REGISTERING',
    'Aguardando liquidação': 'AWAITING_SETTLEMENT',
    'Em liquidação': 'SETTLING',
    Liquidado: 'SETTLED',
    Cancelado: 'CANCELLED',
  },
  urStatuses: {
    'Em aberto': 'OPEN',
    'Em aberta': 'OPEN',
    Pendente: 'OPEN',
    'Aguardando liquidação': 'OPEN',
    'Não liquidada': 'UNSETTLED',
    'Não liquidado': 'UNSETTLED',
    'Liquidada parcialmente': 'PARTIALLY_SETTLED',
    'Liquidado parcialmente': 'PARTIALLY_SETTLED',
    Cancelada: 'CANCELLED',
    Cancelado: 'CANCELLED',
    Liquidada: 'SETTLED',
    Liquidado: 'SETTLED',
  },
};

export function labelKey(label: string): string {
  return label
    .normalize('NFD')
    .replace(/[\p{M}\s_]/gu, '')
    .toLowerCase();
}

/** A profile ready for use, with its status maps keyed by `labelKey`. */
export function resolveProfile(overrides: ProfileOverrides) {
  const byKey = <S>(...maps: (Readonly<Record<string, S>> | undefined)[]) =>
    new Map(maps.flatMap((map) => Object.entries(map ?? {})).map(([label, status]) => [labelKey(label), status]));
  return {
    ...DEFAULT_PROFILE,
    ...overrides,
    contractStatuses: byKey(DEFAULT_PROFILE.contractStatuses, overrides.contractStatuses),
    urStatuses: byKey(DEFAULT_PROFILE.urStatuses, overrides.urStatuses),
  };
}

export type ResolvedProfile = ReturnType<typeof resolveProfile>;
