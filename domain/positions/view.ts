import { isObject, parseJson, sameJson } from '../values/json.ts';
import type { Collection } from './address.ts';
import type { BillingState } from './rules/billing.ts';
import type { ContractState } from './rules/contract.ts';
import type { Figures } from './rules/journal.ts';
import { type Payment, paymentsIn } from './rules/payments.ts';
import { figuresOf, type UrState } from './rules/ur.ts';

/** Who pays a UR, and for whom. */
export interface Parties {
  readonly acquirer: string | null;
  readonly acquirerName: string | null;
  readonly scheme: string | null;
  readonly merchant: string | null;
  readonly merchantName: string | null;
}

/** What routes and events show of a position. Only a UR has every field. */
export interface View extends Partial<Figures>, Partial<Parties> {
  readonly status: string | null;
  /** JSON text. */
  readonly data: string;
  readonly removed?: boolean;
  readonly payments?: readonly Payment[];
}

/** Of a position about which nothing has been said. */
export const EMPTY_VIEW: View = { status: null, data: 'null' };

export const NO_MERCHANT = { merchant: null, merchantName: null };
export const NO_PARTIES: Parties = { acquirer: null, acquirerName: null, scheme: null, ...NO_MERCHANT };

/** The parties alone, of anything that has some of them. */
export function partiesIn(ur: Partial<Parties>): Parties {
  const { merchant = null, merchantName = null, acquirer = null, acquirerName = null, scheme = null } = ur;
  return { merchant, merchantName, acquirer, acquirerName, scheme };
}

export const NO_FIGURES: Figures = {
  status: null,
  dueDate: null,
  amountCents: null,
  receivedCents: null,
  released: false,
};

export function viewOfBilling(status: string | null, data: string): View {
  const block = parseJson(data);
  return { status, data, removed: isObject(block) && block.deleted === true };
}

export function viewOfResource(collection: Collection, { contract, billing }: ResourceState): View {
  if (billing) return viewOfBilling(billing.winner?.status ?? null, billing.data);
  const { status, data } = contract ?? EMPTY_VIEW;
  if (collection !== 'contracts') return { status, data };
  return { status, data, merchant: contract?.merchant?.cnpj ?? null, merchantName: contract?.merchant?.name ?? null };
}

export function viewOfUr(ur: UrState): View {
  const { merchant } = ur.contract;
  return {
    ...figuresOf(ur),
    ...partiesIn({ ...ur.terms.known, merchant: merchant?.cnpj, merchantName: merchant?.name }),
    payments: paymentsIn(ur.paymentLine),
    data: ur.data.text,
    removed: ur.removed || ur.endedBeforeBook === true,
  };
}

/** Of a UR that no webhook names any more, after a void or a change of profile. It stays, with nothing in it. */
export function viewOfUnnamedUr(before: View): View {
  const emptied = { status: null, receivedCents: 0, payments: [], writtenOff: undefined };
  return { ...NO_FIGURES, ...NO_PARTIES, ...before, ...emptied, removed: true, released: true };
}

/** Key order and the spelling of a number make no difference. Nor does a field that an earlier release did not have. */
export function looksTheSame({ data, payments, ...before }: View, after: View): boolean {
  const hasAll = <T extends object>(old: T, now?: T) =>
    (Object.keys(old) as (keyof T)[]).every((name) => old[name] === now?.[name]);
  const hasSamePayments =
    !payments ||
    (payments.length === after.payments?.length &&
      payments.every((one, index) => hasAll({ payer: undefined, ...one }, after.payments?.[index])));
  return (
    before.writtenOff === after.writtenOff && hasAll(before, after) && hasSamePayments && sameJson(data, after.data)
  );
}

/** The state of a resource itself, apart from its URs. It has one of the two, or neither if nothing has been said. */
export interface ResourceState {
  readonly contract?: ContractState;
  readonly billing?: BillingState;
}
