import { useRef } from 'preact/hooks';
import type { Report } from '../../client/reports/send.ts';
import { signedCents } from '../../client/typed-amount.ts';
import { type Address, pathOf } from '../../domain/positions/address.ts';
import type { UrView } from '../../domain/positions/api.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { canHaveReceived, type DaySource, type UrStatus } from '../../domain/positions/statuses.ts';
import { LIMITS } from '../../domain/values/invalid-payload.ts';
import { later } from '../../domain/values/lists.ts';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import { Badge, Fields, moneyOrNothing, namesOfSubject, Party, SubjectName } from '../parts/values.tsx';
import type { Action, Change, Input, Meanwhile } from './action.ts';
import { sincePosition } from './meanwhile.ts';
import { receiptOf } from './on-webhooks.tsx';

function Target({ address, ur }: { address: Address; ur: UrView }) {
  const { fields } = words;
  return (
    <Fields
      fields={[
        ...namesOfSubject(pathOf(address)),
        [fields.merchant, ur.merchant && <Party cnpj={ur.merchant} name={ur.merchantName} />],
        [fields.acquirer, ur.acquirer && <Party cnpj={ur.acquirer} name={ur.acquirerName} />],
        [fields.dueDay, ur.dueDay && format.day(ur.dueDay)],
        [fields.amountCents, moneyOrNothing(ur.amountCents)],
        [fields.status, ur.status && <Badge state={ur.status} names={words.urStatuses} />],
      ]}
    />
  );
}

/** What an operator learnt about a contract's UR. `sinceCause` is for one that is reached from its discrepancy. */
export function report(address: Address, ur: UrView, sinceCause?: Meanwhile): Action {
  const path = '/contracts/{id}/urs/{urId}/report';
  const request = (input: Input) => ({ id: address.id, urId: ur.id, body: reportOf(ur, input) });
  const run = async (input: Input) => api.dryRun(path, request(input));
  const send = async (input: Input, key: string) => receiptOf(await api.post(path, { ...request(input), key }));
  return {
    wording: words.verbs.report,
    target: <Target address={address} ur={ur} />,
    about: <SubjectName path={pathOf(address)} />,
    needsReason: true,
    fields: (input, change) => <ReportFields ur={ur} input={input} change={change} />,
    dryRun: { run },
    requests: [{ meanwhile: async () => (await sinceCause?.()) ?? sincePosition(address, ur), send }],
  };
}

const STATUSES = ['SETTLED', 'PARTIALLY_SETTLED', 'UNSETTLED', 'CANCELLED', 'OPEN'] as const;

function DayField({ label, day, onDay }: { label: string; day: string; onDay(day: string): void }) {
  return (
    <label class="control">
      {label}
      <input
        type="date"
        min={FIRST_DAY}
        max={today()}
        value={day}
        onInput={(event) => onDay(event.currentTarget.value)}
      />
    </label>
  );
}

function Payment({ row, onRow, onRemove }: { row: Row; onRow(row: Row): void; onRemove(): void }) {
  const source = row.dayFrom ? ` (${words.history.dayFrom[row.dayFrom]})` : '';
  return (
    <li>
      <DayField label={words.fields.day + source} day={row.day} onDay={(day) => onRow({ day, amount: row.amount })} />
      <label class="control">
        {words.report.amount}
        {/* A phone's keys for decimals have no minus, which a reversal needs. */}
        <input
          autoComplete="off"
          value={row.amount}
          onInput={(event) => onRow({ ...row, amount: event.currentTarget.value })}
        />
      </label>
      <button type="button" onClick={onRemove}>
        {words.report.remove}
      </button>
    </li>
  );
}

function ReportFields({ ur, input, change }: { ur: UrView; input: Input; change: Change }) {
  const { status, rows, on } = draftOf(ur, input);
  const inFull = status === 'SETTLED' && rowsInFull(ur, rows);
  const add = useRef<HTMLButtonElement>(null);
  const setRows = (changed: readonly Row[]) => change({ rows: JSON.stringify(changed) });
  /** For a button that disappears when it is pressed, and would take the focus with it. */
  function setRowsAndFocus(changed: readonly Row[]) {
    setRows(changed);
    add.current?.focus();
  }

  return (
    <>
      <div class="side-by-side">
        <label class="control">
          {words.report.status}
          <select name="status">
            {STATUSES.map((choice) => (
              <option key={choice} value={choice}>
                {words.urStatuses[choice]}
              </option>
            ))}
          </select>
        </label>
        {on !== undefined && <DayField label={words.report.on} day={on} onDay={(day) => change({ on: day })} />}
      </div>
      <fieldset class="payments">
        <legend>{words.fields.payments}</legend>
        <ol>
          {rows.map((row, index) => (
            <Payment
              key={index}
              row={row}
              onRow={(changed) => setRows(rows.with(index, changed))}
              onRemove={() => setRowsAndFocus(rows.toSpliced(index, 1))}
            />
          ))}
        </ol>
        <div class="apart">
          <span>
            {words.actions.inReceived}: <strong>{format.money(sumOf(rows))}</strong>
          </span>
          {inFull && (
            <button type="button" onClick={() => setRowsAndFocus(inFull)}>
              {words.report.inFull}
            </button>
          )}
          <button ref={add} type="button" onClick={() => setRows([...rows, newRow(ur)])}>
            {words.report.add}
          </button>
        </div>
      </fieldset>
    </>
  );
}

// From what the report dialog holds to the report that it sends.

const FIRST_DAY = `${LIMITS.firstYear}-01-01`;

/** A payment as it is typed. It has `dayFrom` while its day is the one that the UR holds. */
interface Row {
  readonly day: string;
  readonly amount: string;
  readonly dayFrom?: DaySource;
}

const amountText = (cents: number) => format.money(cents).replace(/R\$\s*/, '');

const sumOf = (rows: readonly Row[]): number =>
  receivedIn(rows.map(({ amount }) => ({ cents: signedCents(amount) ?? 0 })));

/** The day that a new payment starts with: the due day, but never after today or before the last payment. */
function usualDayOf({ dueDay, payments }: UrView): string {
  return later(dueDay && dueDay < today() ? dueDay : today(), payments.at(-1)?.day ?? '');
}

const newRow = (ur: UrView, cents = 0): Row => ({ day: usualDayOf(ur), amount: cents ? amountText(cents) : '' });

/** The UR's payments, and the one that this status would most likely bring. */
function suggestedRows(ur: UrView, status: string): Row[] {
  const held = ur.payments.map(({ cents, ...payment }) => ({ ...payment, amount: amountText(cents) }));
  const received = receivedIn(ur.payments);
  const owed = ur.status === 'SETTLED' ? 0 : (ur.amountCents ?? 0) - received;
  if (!canHaveReceived(status)) return received > 0 ? [...held, newRow(ur, -received)] : held;
  if (status === 'SETTLED' && owed > 0) return [...held, newRow(ur, owed)];
  return status !== 'CANCELLED' && received === 0 ? [...held, newRow(ur)] : held;
}

/** With the last payment made up to the UR's amount, if the rows lack something. */
function rowsInFull(ur: UrView, rows: readonly Row[]): Row[] | undefined {
  const lacking = (ur.amountCents ?? 0) - sumOf(rows);
  if (lacking <= 0) return undefined;
  const last = rows.at(-1);
  if (!last || sumOf([last]) < 0) return [...rows, newRow(ur, lacking)];
  return rows.with(-1, { ...last, amount: amountText(sumOf([last]) + lacking) });
}

function draftOf(ur: UrView, { status = 'SETTLED', on = usualDayOf(ur), ...input }: Input) {
  const rows: Row[] = input.rows ? JSON.parse(input.rows) : suggestedRows(ur, status);
  const isHeld = (row: Row, index: number) =>
    row.dayFrom && row.day === ur.payments[index]?.day && signedCents(row.amount) === ur.payments[index].cents;
  const keepsPayments = rows.length === ur.payments.length && rows.every(isHeld);
  // Only a new status that moves no money needs a day of its own. With any other, `on` would move the last payment.
  return { status, rows, keepsPayments, on: keepsPayments && status !== ur.status ? on : undefined };
}

function checkedDay(day: string): string {
  if (day < FIRST_DAY) throw new Unanswerable(words.report.whichDay);
  if (day > today() || day.length > FIRST_DAY.length) throw new Unanswerable(words.report.notYet);
  return day;
}

function paymentOf({ day, amount }: Row) {
  const cents = signedCents(amount);
  if (!cents) throw new Unanswerable(words.report.whichAmount);
  return { day: checkedDay(day), cents };
}

function reportOf(ur: UrView, input: Input): Report {
  const { status, rows, keepsPayments, on } = draftOf(ur, input);
  const report = { status: status as UrStatus, revision: ur.revision, reason: input.reason };
  if (!keepsPayments) return { ...report, payments: rows.map(paymentOf) };
  return { ...report, receivedCents: sumOf(rows), on: on === undefined ? undefined : checkedDay(on) };
}
