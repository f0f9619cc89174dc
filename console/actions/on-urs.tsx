import { useRef } from 'preact/hooks';
import { type Address, pathOf } from '../../domain/positions/address.ts';
import type { UrView } from '../../domain/positions/api.ts';
import { remembered } from '../../domain/values/lists.ts';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { Badge, Fields, moneyOrNothing, namesOfSubject, Party, SubjectName } from '../parts/values.tsx';
import type { Action, Change, Input, Meanwhile } from './action.ts';
import { sincePosition } from './meanwhile.ts';
import { ifProcessed, requeued, submitted } from './receipts.ts';
import { draftOf, FIRST_DAY, newRow, type Row, reportOf, rowsInFull, sumOf } from './report-draft.ts';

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
  // The same report has the same event id, so it is stored once however often it is sent.
  const eventIdFor = remembered(() => crypto.randomUUID());
  const eventIdOf = (input: Input) => eventIdFor(JSON.stringify(reportOf(ur, input)));
  async function find(input: Input) {
    const [stored] = (await api.list('/webhooks', { provider: 'veflow', externalEventId: eventIdOf(input) })).items;
    return stored && requeued(stored, ifProcessed);
  }
  return {
    wording: words.verbs.report,
    target: <Target address={address} ur={ur} />,
    about: <SubjectName path={pathOf(address)} />,
    needsReason: true,
    fields: (input, change) => <ReportFields ur={ur} input={input} change={change} />,
    dryRun: {
      run: async (input) =>
        api.dryRun('/contracts/{id}/urs/{urId}/report', {
          id: address.id,
          urId: ur.id,
          body: reportOf(ur, input),
        }),
      ifNothing: words.actions.nothing.atAll,
      needsChange: false,
    },
    requests: [
      {
        meanwhile: async () => (await sinceCause?.()) ?? sincePosition(address, ur),
        send: async (input) =>
          submitted(
            await api.post('/contracts/{id}/urs/{urId}/report', {
              id: address.id,
              urId: ur.id,
              body: reportOf(ur, input),
              key: eventIdOf(input),
            }),
            ifProcessed,
          ),
        find,
      },
    ],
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

export function ReportFields({ ur, input, change }: { ur: UrView; input: Input; change: Change }) {
  const { status, rows, on } = draftOf(ur, input);
  const inFull = status === 'SETTLED' && rowsInFull(ur, rows);
  const add = useRef<HTMLButtonElement>(null);
  const setRows = (changed: readonly Row[]) => change({ rows: JSON.stringify(changed) });
  /** For a button that goes when it is pressed. */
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
