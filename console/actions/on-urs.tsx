import type { Report } from '../../client/operator-client.ts';
import { typedCents } from '../../client/typed-amount.ts';
import { type Address, pathOf } from '../../domain/positions/address.ts';
import { today } from '../book/periods.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { words } from '../language/index.ts';
import { Fields, namesOfSubject } from '../parts/values.tsx';
import type { Action, Input, Meanwhile } from './action.ts';
import { ifProcessed, submitted } from './receipts.ts';

const STATUSES = ['SETTLED', 'PARTIALLY_SETTLED', 'UNSETTLED', 'CANCELLED', 'OPEN'] as const;

const isPaid = (status: string) => status === 'SETTLED' || status === 'PARTIALLY_SETTLED';

function reportOf({ status = STATUSES[0], received, on, reason }: Input): Report {
  if (on && on > today()) throw new Unanswerable(words.report.notYet);
  const report = { status, on: on || undefined, reason };
  if (!isPaid(status) || (status === 'SETTLED' && !received)) return report;
  const receivedCents = typedCents(received ?? '');
  if (receivedCents === undefined) throw new Unanswerable(words.report.whichAmount);
  return { ...report, receivedCents };
}

function ReportFields({ input: { status = STATUSES[0] } }: { input: Input }) {
  return (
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
      <label class="control" hidden={!isPaid(status)}>
        {words.report.received}
        <input
          name="received"
          inputMode="decimal"
          autoComplete="off"
          placeholder={status === 'SETTLED' ? words.report.inFull : undefined}
        />
      </label>
      <label class="control">
        {words.report.on}
        <input name="on" type="date" required min="2000-01-01" max={today()} defaultValue={today()} />
      </label>
    </div>
  );
}

/** What an operator learnt about a contract's UR, from VeFlow or from the bank. */
export const report = (ur: Address, meanwhile: Meanwhile): Action => ({
  wording: words.verbs.report,
  target: <Fields fields={namesOfSubject(pathOf(ur))} />,
  needsReason: true,
  fields: (input) => <ReportFields input={input} />,
  dryRun: {
    run: async (input) => api.dryRun.report(ur, reportOf(input)),
    ifNothing: words.actions.nothing.atAll,
    needsChange: false,
  },
  requests: [{ meanwhile, send: async (input) => submitted(await api.report(ur, reportOf(input)), ifProcessed) }],
});
