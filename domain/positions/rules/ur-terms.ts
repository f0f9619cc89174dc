import { readable, type Term, type Terms, type UrBlock } from '../notice.ts';

type Name = keyof Terms;

/** A UR's date, money and parties, as its blocks have stated them. */
export interface UrTerms {
  /** Once the UR is settled, `receivedCents` is only what was stated with or after the settlement. */
  readonly values: Terms;
  /** What was said to be received before the settlement. It counts again if the settlement is taken back. */
  readonly partlyPaid?: Term<number>;
  /** The terms whose value is a type 3's. A list that leaves one out does not erase it. */
  readonly byType3: readonly Name[];
  /** Those that a type 3 has stated since the status was reached. */
  readonly sinceStatus: readonly Name[];
  /** An operator gave the received amount, and the status is still the one that they reported. */
  readonly isReceivedReported?: true;
  /** The latest received amount above 0 that was stated since the status was reached, whether or not it counted. */
  readonly claimedCents?: number;
  /** The latest amount above 0. */
  readonly lastAmountCents?: number;
}

export const NO_TERMS: UrTerms = { values: {}, byType3: [], sinceStatus: [] };

const withNames = (names: readonly Name[], terms: readonly [Name, unknown][]): Name[] => [
  ...new Set([...names, ...terms.map(([name]) => name)]),
];

const isPositive = (term: unknown): term is number => typeof term === 'number' && term > 0;

export function receivedOf(status: string | null, { amountCents, receivedCents }: Terms): Term<number> | undefined {
  if (status === 'SETTLED') return receivedCents ?? amountCents;
  if (status === 'PARTIALLY_SETTLED') return receivedCents;
  return status === 'CANCELLED' ? (receivedCents ?? 0) : 0;
}

/** The terms that a block states, less the zeros that senders put in fields that they have nothing for. */
function statedIn({ kind, status, terms: { paidOn: _, ...terms } }: UrBlock): [Name, Terms[Name]][] {
  const isFiller = (name: string) =>
    name === 'receivedCents'
      ? kind === 'whole' || status === null
      : kind === 'whole' && (status === 'SETTLED' || status === 'PARTIALLY_SETTLED');
  const entries = Object.entries(terms) as [Name, Terms[Name]][];
  return entries.filter(([name, value]) => value !== undefined && !(value === 0 && isFiller(name)));
}

/** The terms as a UR goes from one status to another. It goes back only where an operator has said so. */
export function termsAtStatus(held: UrTerms, from: string | null, to: string): UrTerms {
  const paid = from === 'SETTLED' ? held.partlyPaid : held.values.receivedCents;
  const wasPaid = from === 'SETTLED' || from === 'PARTIALLY_SETTLED' || from === 'CANCELLED';
  const isTakenBack = wasPaid && (to === 'OPEN' || to === 'UNSETTLED');
  return {
    values: { ...held.values, receivedCents: to === 'SETTLED' || isTakenBack ? undefined : paid },
    partlyPaid: to === 'SETTLED' ? paid : undefined,
    byType3: held.byType3,
    sinceStatus: [],
    lastAmountCents: held.lastAmountCents,
  };
}

interface Circumstances {
  /** The UR's status, with this block. */
  readonly status: string | null;
  /** Whether it had received any money before this block. */
  readonly hadReceived: boolean;
  readonly isReport: boolean;
  /** The block is of an outdated list. Only its status, and what that paid, can be news. */
  readonly isOutdated: boolean;
}

/** The terms after a block that is not behind. */
export function termsAfter(held: UrTerms, block: UrBlock, circumstances: Circumstances): UrTerms {
  const { status, hadReceived, isReport, isOutdated } = circumstances;
  function counts([name, value]: [Name, Terms[Name]]): boolean {
    if (name === 'receivedCents' && held.isReceivedReported) return isReport;
    if (block.kind === 'partial') return true;
    if (name === 'amountCents' && readable(held.values.amountCents) === null) return true;
    if (isOutdated && name !== 'receivedCents') return held.values[name] === undefined;
    const isType3s = held.sinceStatus.includes(name);
    // A list does not take money back.
    if (hadReceived && (name === 'amountCents' || name === 'receivedCents')) {
      return block.status !== null && isPositive(value) && !isType3s;
    }
    return !(isType3s && status === 'SETTLED');
  }

  /** A list replaces the list before it. But money that has come does not leave because a list is silent about it. */
  function stays([name]: [string, unknown]): boolean {
    const isMoney = name === 'receivedCents' || (name === 'amountCents' && hadReceived);
    return (
      block.kind === 'partial' || isOutdated || isMoney || name in block.terms || held.byType3.includes(name as Name)
    );
  }

  const stated = statedIn(block);
  const counted = stated.filter(counts);
  const values: Terms = Object.fromEntries([...Object.entries(held.values).filter(stays), ...counted]);
  const isType3 = block.kind === 'partial';
  const notReplaced = held.byType3.filter((name) => !counted.some(([other]) => other === name));
  const { receivedCents: claimed } = block.terms;
  const reportsReceived = isReport && claimed !== undefined;
  return {
    ...held,
    values,
    byType3: isType3 ? withNames(held.byType3, counted) : notReplaced,
    sinceStatus: isType3 ? withNames(held.sinceStatus, stated) : held.sinceStatus,
    isReceivedReported: reportsReceived || held.isReceivedReported,
    claimedCents: isPositive(claimed) ? claimed : reportsReceived ? undefined : held.claimedCents,
    lastAmountCents: isPositive(values.amountCents) ? values.amountCents : held.lastAmountCents,
  };
}

/** A block that is behind gives values only to the terms that have none. */
export function termsFilledFrom(held: UrTerms, block: UrBlock, status: string | null): UrTerms {
  function fills([name, value]: [Name, Terms[Name]]): boolean {
    // What a partial payment brought is not what the settlement did.
    if (name === 'receivedCents' && status === 'SETTLED') return false;
    const known = held.values[name];
    return known === undefined || (typeof known === 'object' && typeof value !== 'object');
  }
  const filling = statedIn(block).filter(fills);
  const values: Terms = { ...held.values, ...Object.fromEntries(filling) };
  const lastAmountCents = isPositive(values.amountCents) ? values.amountCents : held.lastAmountCents;
  const byType3 = block.kind === 'partial' ? withNames(held.byType3, filling) : held.byType3;
  return { ...held, values, byType3, lastAmountCents };
}
