import type { Term, Terms, Unreadable, UrBlock } from '../notice.ts';
import { canHaveReceived } from '../statuses.ts';

// How much a UR is worth and has received, when it is due, and who pays it.

type Values = { readonly [Name in Exclude<keyof Terms, 'paidOn'>]?: Exclude<Terms[Name], Unreadable> };
type Name = keyof Values;
type Stated = [Name, Term<string | number>];

export interface UrTerms {
  /** The last readable value of each. Once it is settled, `receivedCents` is only what was stated with or after that. */
  readonly known: Values;
  /** What could not be read, until a readable value follows. */
  readonly unreadable?: { readonly [N in Name]?: Unreadable };
  /** The terms that a type 3 has stated since the status was reached. */
  readonly sinceStatus: readonly Name[];
  /** What was said to be received before the settlement. It counts again if the settlement is taken back. */
  readonly partlyPaid?: number;
  /** An operator gave the received amount, and the status is still the one that they reported. */
  readonly isReceivedReported?: true;
  /** The latest received amount above 0 that was stated since the status was reached, whether or not it counted. */
  readonly claimedCents?: number;
  /** The latest amount above 0. */
  readonly lastAmountCents?: number;
}

export const NO_TERMS: UrTerms = { known: {}, sinceStatus: [] };

const isPositive = (term: unknown): term is number => typeof term === 'number' && term > 0;
const isReadable = ([, value]: Stated) => typeof value !== 'object';

/** Undefined if it has not been stated, or cannot be read. */
export function receivedOf(status: string | null, { known, unreadable }: UrTerms): number | undefined {
  if (!canHaveReceived(status)) return 0;
  if (known.receivedCents !== undefined) return known.receivedCents;
  if (status === 'PARTIALLY_SETTLED' || unreadable?.receivedCents) return undefined;
  return status === 'SETTLED' ? known.amountCents : 0;
}

/** The terms as a UR goes from one status to another. It goes back only where an operator has said so. */
export function termsAtStatus(held: UrTerms, from: string | null, to: string): UrTerms {
  const partlyPaid = from === 'SETTLED' ? held.partlyPaid : held.known.receivedCents;
  const isTakenBack = canHaveReceived(from) && !canHaveReceived(to);
  const startsAfresh = to === 'SETTLED' || isTakenBack;
  return {
    known: { ...held.known, receivedCents: startsAfresh ? undefined : partlyPaid },
    unreadable: startsAfresh ? without(held.unreadable, ['receivedCents']) : held.unreadable,
    sinceStatus: [],
    partlyPaid: to === 'SETTLED' ? partlyPaid : undefined,
    lastAmountCents: held.lastAmountCents,
  };
}

/** The terms that a block states, less the zeros that senders put in fields that they have nothing for. */
export function statedIn({ kind, status, terms: { paidOn: _, ...terms } }: UrBlock): Stated[] {
  function isFiller([name, value]: Stated): boolean {
    if (value !== 0) return false;
    if (name === 'receivedCents') return kind === 'whole' || status === null;
    return kind === 'whole' && (status === 'SETTLED' || status === 'PARTIALLY_SETTLED');
  }
  return (Object.entries(terms) as Stated[]).filter((term) => term[1] !== undefined && !isFiller(term));
}

interface Circumstances {
  /** The UR's status, with this block. */
  readonly status: string | null;
  /** Whether it had received any money before this block. */
  readonly hadReceived: boolean;
  readonly isReport: boolean;
  /** See `isFresh`. */
  readonly isFresh: boolean;
  /** The block is of an outdated list. Only its status, and what that paid, can be news. */
  readonly isOutdated: boolean;
}

/** The terms after a block that is not behind. */
export function termsAfter(held: UrTerms, block: UrBlock, circumstances: Circumstances): UrTerms {
  const { status, hadReceived, isReport, isFresh, isOutdated } = circumstances;

  function counts([name, value]: Stated): boolean {
    const wasGivenByOperator = name === 'receivedCents' && held.isReceivedReported;
    if (wasGivenByOperator) return isReport;
    const mayBeFiller = block.kind === 'whole' && value === 0 && hadReceived;
    if (isFresh && !mayBeFiller) return true;

    const isUnknown = held.known[name] === undefined;
    if (name === 'amountCents' && isUnknown) return true;
    if (isOutdated && name !== 'receivedCents') return isUnknown;

    const wasStatedByType3 = held.sinceStatus.includes(name);
    const couldTakeMoneyBack = hadReceived && (name === 'amountCents' || name === 'receivedCents');
    if (couldTakeMoneyBack) return block.status !== null && isPositive(value) && !wasStatedByType3;
    const wasStatedWithSettlement = status === 'SETTLED' && wasStatedByType3;
    return !wasStatedWithSettlement;
  }

  const stated = statedIn(block);
  const readableNames = stated.filter(isReadable).map(([name]) => name);
  const { receivedCents: claimed } = block.terms;
  const reportsSum = isReport && claimed !== undefined;
  const endsClaim = reportsSum || (isReport && !canHaveReceived(status));
  const unreadable = without(held.unreadable, readableNames);
  return {
    ...withValues({ ...held, unreadable }, Object.fromEntries(stated.filter(counts))),
    sinceStatus: isFresh ? [...new Set([...held.sinceStatus, ...readableNames])] : held.sinceStatus,
    isReceivedReported: reportsSum || held.isReceivedReported,
    claimedCents: isPositive(claimed) ? claimed : endsClaim ? undefined : held.claimedCents,
  };
}

/** A block that is behind gives values only to the terms that have none. */
export function termsFilledFrom(held: UrTerms, block: UrBlock, takesSum: boolean): UrTerms {
  const isGap = (name: Name) => held.known[name] === undefined && (takesSum || name !== 'receivedCents');
  const filling = statedIn(block).filter(([name]) => isGap(name));
  return withValues(held, Object.fromEntries(filling));
}

/** What is known is not forgotten: a value that cannot be read is noted beside the one that it would have replaced. */
export function withValues(held: UrTerms, values: Omit<Terms, 'paidOn'>): UrTerms {
  const terms = Object.entries(values) as Stated[];
  const [readable, faults] = [terms.filter(isReadable), terms.filter((term) => !isReadable(term))];
  const isOtherAcquirer =
    typeof values.acquirer === 'string' && values.acquirer !== (held.known.acquirer ?? values.acquirer);
  const known: Values = {
    ...held.known,
    ...(isOtherAcquirer && { acquirerName: undefined }),
    ...Object.fromEntries(readable),
  };
  const readableNames = readable.map(([name]) => name);
  const unreadable = without({ ...held.unreadable, ...Object.fromEntries(faults) }, readableNames);
  const lastAmountCents = isPositive(known.amountCents) ? known.amountCents : held.lastAmountCents;
  return { ...held, known, unreadable, lastAmountCents };
}

function without(faults: UrTerms['unreadable'] = {}, names: readonly Name[]): UrTerms['unreadable'] {
  const left = Object.entries(faults).filter(([name]) => !names.includes(name as Name));
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}
