import { shortNameOf } from '../../domain/bank/acquirers.ts';
import type { BankDayView, BreakDetailView, BreakView } from '../../domain/bank/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { punctuatedCnpj } from '../../domain/words/formats.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { asText } from '../parts/sent-values.ts';
import type { TableColumn } from '../parts/table.tsx';
import { Badge, IdLink, Party } from '../parts/values.tsx';

export const bankMonth = (month: string) => href('bank', { month });

export const TONES = { TIED: 'good', BREAK: 'bad', EXPLAINED: 'busy', UNCHECKED: 'warn' };

export function DayState({ state }: Pick<BankDayView, 'state'>) {
  return <Badge state={state} names={words.dayStates} tone={TONES[state]} />;
}

export const acquirerText = (cnpj: string, name?: string | null) =>
  asText(name ?? shortNameOf(cnpj) ?? punctuatedCnpj(cnpj));

export const whoseBreak = ({ acquirer, acquirerName }: BreakView) =>
  acquirer === null ? words.bank.nobody : acquirerText(acquirer, acquirerName);

type Sums = Pick<BankDayView, 'bankCents' | 'bookCents'>;

export const differenceOf = ({ bankCents, bookCents }: Sums) => bankCents - bookCents;

export const SUMS: TableColumn<Sums>[] = [
  'bankCents',
  'bookCents',
  { field: 'differenceCents', cell: (sums) => <strong>{format.signedMoney(differenceOf(sums))}</strong> },
];

/** Some of a UR's money. */
export type OfUr = BreakDetailView['unpaid'][number];

type UrIds = Pick<OfUr, 'contractId' | 'urId'>;

export const addressOf = ({ contractId, urId }: UrIds) => ({ collection: 'contracts', id: contractId, urId }) as const;

export const keyOfUr = (ur: UrIds) => pathOf(addressOf(ur));

/** Which UR it is, in brief. */
export const UR_NAMES: TableColumn<OfUr>[] = [
  { field: 'urId', look: 'id', cell: (ur) => <IdLink address={addressOf(ur)} /> },
  { field: 'merchant', look: 'party', cell: (ur) => <Party cnpj={ur.merchant} name={ur.merchantName} /> },
];

/** `amount` says what the row's cents are. */
export const urColumns = (amount: 'amountCents' | 'lacksCents'): TableColumn<OfUr>[] => [
  ...UR_NAMES,
  { field: 'acquirer', look: 'party', cell: (ur) => <Party cnpj={ur.acquirer} name={ur.acquirerName} /> },
  'scheme',
  'dueDay',
  { field: amount, key: 'cents' },
];
