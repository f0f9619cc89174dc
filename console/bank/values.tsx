import { shortNameOf } from '../../domain/bank/acquirers.ts';
import type { BankDayView, BreakDetailView, BreakView } from '../../domain/bank/api.ts';
import type { Whose } from '../../domain/bank/kinds.ts';
import { addressOfUr, pathOf } from '../../domain/positions/address.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { dottedCompany, punctuatedCnpj } from '../../domain/words/formats.ts';
import { asText, format, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import type { TableColumn } from '../parts/table.tsx';
import { Badge, Sent } from '../parts/values.tsx';

export const bankMonth = (month: string) => href('bank', { month });

export const hrefOfDay = ({ day }: { day: string }) => href(`bank/${day}`);

export const TONES = { TIED: 'good', BREAK: 'bad', EXPLAINED: 'busy', UNCHECKED: 'warn' };

export function DayState({ state }: Pick<BankDayView, 'state'>) {
  return <Badge state={state} names={words.dayStates} tone={TONES[state]} />;
}

export const acquirerText = (cnpj: string, name?: string | null) =>
  asText(name ?? shortNameOf(cnpj) ?? punctuatedCnpj(cnpj));

/** The kind of a break, a line or an assignment, with its acquirer or its merchant. */
export function whoseText(one: Whose & Partial<Pick<BreakView, 'acquirerName' | 'merchantName'>>): string {
  const kind = words.lineKinds[one.kind];
  if (one.acquirer) return `${kind}: ${acquirerText(one.acquirer, one.acquirerName)}`;
  if (one.merchant) return `${kind}: ${asText(one.merchantName ?? dottedCompany(one.merchant))}`;
  return one.kind === 'CARD' ? `${kind}: ${words.bank.nobody}` : kind;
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

/** A UR in a break, with what it was paid that day or what it lacks. */
export type OfUr = BreakDetailView['unpaid'][number];

export const keyOfUr = (ur: Pick<OfUr, 'contractId' | 'urId'>) => pathOf(addressOfUr(ur));

/** `amount` says what the row's cents are. */
export const urColumns = (amount: 'amountCents' | 'lacksCents') =>
  ['urId', 'merchant', 'acquirer', 'scheme', 'dueDay', { field: amount, key: 'cents' }] as const;
