import { shortNameOf } from '../../domain/bank/acquirers.ts';
import type { BankDayView, BreakDetailView, BreakView } from '../../domain/bank/api.ts';
import type { Whose } from '../../domain/bank/kinds.ts';
import { pathOf } from '../../domain/positions/address.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { dottedCompany, punctuatedCnpj } from '../../domain/words/formats.ts';
import { format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import type { TableColumn } from '../parts/table.tsx';
import { asText, Badge, IdLink, Party, Sent } from '../parts/values.tsx';

export const bankMonth = (month: string) => href('bank', { month });

export const TONES = { TIED: 'good', BREAK: 'bad', EXPLAINED: 'busy', UNCHECKED: 'warn' };

export function DayState({ state }: Pick<BankDayView, 'state'>) {
  return <Badge state={state} names={words.dayStates} tone={TONES[state]} />;
}

export const acquirerText = (cnpj: string, name?: string | null) =>
  asText(name ?? shortNameOf(cnpj) ?? punctuatedCnpj(cnpj));

/** The kind of a row, a line or an assignment, with its acquirer or its merchant. */
export function whoseText({
  kind,
  acquirer,
  acquirerName,
  merchant,
  merchantName,
}: Whose & Partial<Pick<BreakView, 'acquirerName' | 'merchantName'>>): string {
  const party = acquirer
    ? acquirerText(acquirer, acquirerName)
    : merchant && asText(merchantName ?? dottedCompany(merchant));
  return [words.lineKinds[kind], party ?? (kind === 'CARD' && words.bank.nobody)].filter(Boolean).join(': ');
}

export const WHOSE = { field: 'kind', look: 'words', cell: whoseText } as const;

const FEW_LINES = 10;

/** What the bank says of a break, on which any report for it rests. */
export function BankSays({ found: { lines, bankCents } }: { found: BreakView }) {
  const shown = lines.slice(0, FEW_LINES);
  const restCents = bankCents - receivedIn(shown);
  return (
    <ul class="secondary from-bank">
      {shown.map(({ lineId, day, description, cents }) => (
        <li key={lineId}>
          {words.bank.inBank(format.day(day))} <Sent value={description} />, {format.money(cents)}
        </li>
      ))}
      {restCents !== 0 && <li>{words.bank.moreLines(format.money(restCents))}</li>}
      {lines.length === 0 && <li>{words.bank.noLines}</li>}
    </ul>
  );
}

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
