import { useRef } from 'preact/hooks';
import { ifFound } from '../../client/operator-client.ts';
import { positionAt, webhookAt } from '../../client/reads.ts';
import type { Report } from '../../client/reports/send.ts';
import { signedCents } from '../../client/typed-amount.ts';
import { type Address, pathOf } from '../../domain/positions/address.ts';
import type { PositionView, UrView } from '../../domain/positions/api.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { canHaveReceived, type UrStatus } from '../../domain/positions/statuses.ts';
import { LIMITS } from '../../domain/values/invalid-payload.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { Unanswerable, Unfilled } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import { DayInput } from '../parts/day-input.tsx';
import { Warning } from '../parts/states.tsx';
import { fieldsOf } from '../parts/table.tsx';
import { Badge, Fields, namesOfSubject, Options, SubjectName } from '../parts/values.tsx';
import { sentenceForAct } from '../webhooks/trail.tsx';
import type { Action, Change, Input, Meanwhile } from './action.ts';
import { receiptOf } from './on-webhooks.tsx';

/** Who or what last changed a position. */
export async function lastChangeOf({ webhookId, updatedAt }: PositionView): Promise<string> {
  const webhook = await ifFound(webhookAt(api, webhookId));
  const act = webhook?.trail.findLast(({ at }) => at <= updatedAt);
  return act ? sentenceForAct(act) : words.actions.changedAt(format.time(updatedAt));
}

/** What an operator learnt about a contract's UR. `sinceCause` is for one that is reached from its discrepancy. */
export function report(address: Address, ur: UrView, sinceCause?: Meanwhile): Action {
  const path = '/contracts/{id}/urs/{urId}/report';
  const request = (input: Input) => ({ id: address.id, urId: ur.id, body: reportOf(ur, input) });
  const run = async (input: Input) => api.dryRun(path, request(input));
  const send = async (input: Input, key: string) => receiptOf(await api.post(path, { ...request(input), key }));
  const subject = pathOf(address);
  const status = ur.status && <Badge state={ur.status} names={words.urStatuses} />;
  const details = fieldsOf(ur, ['merchant', 'acquirer', 'dueDay', 'amountCents']);
  async function sinceUr() {
    const now = await positionAt(api, address);
    return now.revision > ur.revision ? lastChangeOf(now) : undefined;
  }
  return {
    wording: words.verbs.report,
    target: <Fields fields={[...namesOfSubject(subject), ...details, [words.fields.status, status]]} />,
    about: <SubjectName path={subject} />,
    needsReason: true,
    fields: (input, change) => <ReportFields ur={ur} input={input} change={change} />,
    dryRun: { run },
    requests: [{ meanwhile: async () => (await sinceCause?.()) ?? sinceUr(), send }],
  };
}

const STATUSES = ['SETTLED', 'PARTIALLY_SETTLED', 'UNSETTLED', 'CANCELLED', 'OPEN'] as const;

function Payment({ row, onRow, onRemove }: { row: Row; onRow(row: Row): void; onRemove(): void }) {
  const source = row.day === row.held?.day ? ` (${words.history.dayFrom[row.held.dayFrom]})` : '';
  return (
    <li>
      <DayInput
        label={words.fields.day + source}
        value={row.day}
        max={today()}
        onDay={(day = '') => onRow({ ...row, day })}
      />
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
      <label class="inline">
        <input
          type="checkbox"
          checked={!!row.payer}
          onInput={() => onRow({ ...row, payer: row.payer ? undefined : 'MERCHANT' })}
        />
        {words.report.byMerchant}
      </label>
    </li>
  );
}

function ReportFields({ ur, input, change }: { ur: UrView; input: Input; change: Change }) {
  const { status, rows, on, writtenOff } = draftOf(ur, input);
  const excess = sumOf(rows) - (ur.amountCents ?? Infinity);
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
          <select value={status} onInput={(event) => change({ status: event.currentTarget.value })}>
            {!status && <option value="" />}
            <Options names={wordsFor(STATUSES, words.urStatuses)} />
          </select>
        </label>
        {on !== undefined && (
          <DayInput label={words.report.on} value={on} max={today()} onDay={(day = '') => change({ on: day })} />
        )}
      </div>
      {status === 'CANCELLED' && (
        <label class="inline">
          <input type="checkbox" checked={writtenOff} onInput={() => change({ writtenOff: String(!writtenOff) })} />
          {words.report.writeOff}
        </label>
      )}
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
          {status === 'SETTLED' && ur.amountCents !== null && excess < 0 && (
            <button type="button" onClick={() => setRowsAndFocus(madeUp(ur, rows, -excess))}>
              {words.report.inFull}
            </button>
          )}
          {!canHaveReceived(status) && sumOf(rows) > 0 && (
            <button type="button" onClick={() => setRowsAndFocus([...rows, ...reversalsOf(rows)])}>
              {words.report.reverse}
            </button>
          )}
          <button ref={add} type="button" onClick={() => setRows([...rows, newRow()])}>
            {words.report.add}
          </button>
        </div>
      </fieldset>
      {excess > 0 && <Warning tone="warn" text={words.report.tooMuch(format.money(excess))} />}
    </>
  );
}

// From what the report dialog holds to the report that it sends.

/** A payment as it is typed. `held` is the UR's payment that it began as, if any. */
interface Row {
  readonly day: string;
  readonly amount: string;
  readonly payer?: 'MERCHANT';
  readonly held?: UrView['payments'][number];
}

const amountText = (cents: number) => format.money(cents).replace(/R\$\s*/, '');

const sumOf = (rows: readonly Row[]): number =>
  receivedIn(rows.map(({ amount }) => ({ cents: signedCents(amount) ?? 0 })));

/** A new payment starts with no day, since only the operator knows that. */
const newRow = (cents = 0): Row => ({ day: '', amount: cents ? amountText(cents) : '' });

const isAsHeld = ({ day, amount, payer, held }: Row) =>
  day === held?.day && signedCents(amount) === held.cents && payer === held.payer;

/** What is lacking goes on a payment that is being added, or corrects a settlement. A part that was paid stays as it is. */
function madeUp(ur: UrView, rows: readonly Row[], lacking: number): Row[] {
  const last = rows.at(-1);
  if (!last || sumOf([last]) < 0 || (last.held && ur.status !== 'SETTLED')) return [...rows, newRow(lacking)];
  return rows.with(-1, { ...last, amount: amountText(sumOf([last]) + lacking) });
}

/** One for the acquirer's money, and one for the merchant's. */
const reversalsOf = (rows: readonly Row[]): Row[] =>
  [...Map.groupBy(rows, ({ payer }) => payer)].flatMap(([payer, paid]) =>
    sumOf(paid) > 0 ? { ...newRow(-sumOf(paid)), payer } : [],
  );

/** Whether a new status needs a day of its own, as no payment or reversal that is being reported gives it one. */
function needsDay(status: string, rows: readonly Row[], keepsPayments: boolean): boolean {
  if (status === 'SETTLED' || status === 'PARTIALLY_SETTLED') return keepsPayments && rows.length > 0;
  if (status === 'UNSETTLED') return rows.length === 0 || (keepsPayments && sumOf(rows) === 0);
  return true;
}

/** The UR as it is, with whatever the operator has changed. */
function draftOf(ur: UrView, { status = ur.status ?? '', on = '', ...input }: Input) {
  const rows: Row[] = input.rows
    ? JSON.parse(input.rows)
    : ur.payments.map((held) => ({ day: held.day, amount: amountText(held.cents), payer: held.payer, held }));
  const writtenOff = status === 'CANCELLED' && (input.writtenOff ? input.writtenOff === 'true' : !!ur.writtenOff);
  const keepsPayments = rows.length === ur.payments.length && rows.every(isAsHeld);
  const isNewStatus = status !== (ur.status ?? '') || writtenOff !== !!ur.writtenOff;
  return {
    status,
    rows,
    writtenOff,
    keepsPayments,
    on: isNewStatus && needsDay(status, rows, keepsPayments) ? on : undefined,
  };
}

function checkedDay(day: string): string {
  if (!day) throw new Unfilled(words.report.whichDay);
  if (day < String(LIMITS.firstYear)) throw new Unanswerable(words.report.whichDay);
  if (day > today()) throw new Unanswerable(words.report.notYet);
  return day;
}

function paymentOf(row: Row, status: string) {
  const cents = signedCents(row.amount);
  if (!cents) throw new (row.amount ? Unanswerable : Unfilled)(words.report.whichAmount);
  // Only a settlement may name the merchant. With another status, an unchanged payment keeps its payer by naming none.
  const payer = status !== 'SETTLED' && isAsHeld(row) ? undefined : (row.payer ?? null);
  return { day: checkedDay(row.day), cents, payer };
}

function reportOf(ur: UrView, input: Input): Report {
  const { status, rows, writtenOff, keepsPayments, on } = draftOf(ur, input);
  if (!status) throw new Unfilled(words.report.whichStatus);
  const payments = rows.map((row) => paymentOf(row, status));
  if (status !== 'SETTLED' && receivedIn(payments.filter(({ payer }) => payer)) > 0)
    throw new Unanswerable(words.report.merchantSettles);
  return {
    status: status as UrStatus,
    writtenOff,
    on: on === undefined ? undefined : checkedDay(on),
    ...(keepsPayments ? { receivedCents: sumOf(rows) } : { payments }),
    revision: ur.revision,
    reason: input.reason,
  };
}
