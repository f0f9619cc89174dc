import pMap from 'p-map';
import { openOnes, reportsIn } from '../../client/bank.ts';
import { urAt } from '../../client/reads.ts';
import { type SeenReport, sendReports, tryReports } from '../../client/reports/send.ts';
import type { BreakView } from '../../domain/bank/api.ts';
import { changeOn } from '../../domain/bank/proposed-reports.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { proposalText } from '../../domain/words/proposals.ts';
import type { Action, Input } from '../actions/action.ts';
import { allOf, ifProcessed, repeatable, submitted } from '../actions/receipts.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import { asText } from '../parts/sent-values.ts';
import { type Field, Fields, Sent } from '../parts/values.tsx';
import { decision } from './decisions.tsx';
import { addressOf, type OfUr, sumFields, whoseBreak } from './values.tsx';

// The actions on a break that move money. Each sends reports, with the revisions that it showed.

const MOST_NAMED = 5;

export const breakFields = (one: BreakView): Field[] => [
  [words.fields.day, format.day(one.day)],
  [words.fields.acquirer, whoseBreak(one)],
  ...sumFields(one),
];

/** A break's id has its difference in it. `seen` are in order of day. */
export async function sinceBreaks(seen: readonly BreakView[]): Promise<string | undefined> {
  const { items } = await api.list('/bank/breaks', { from: seen[0]?.day, to: seen.at(-1)?.day });
  const open = new Set(openOnes(items).map(({ breakId }) => breakId));
  return seen.every(({ breakId }) => open.has(breakId)) ? undefined : words.bank.gone;
}

function refuse(urs: readonly { urId: string }[]): never {
  const named = urs.slice(0, MOST_NAMED).map(({ urId }) => asText(urId));
  throw new Unanswerable(words.bank.refused([...named, ...(urs.length > MOST_NAMED ? ['…'] : [])].join(', ')));
}

function reporting(
  name: string,
  target: Action['target'],
  breaks: readonly BreakView[],
  reports: () => Promise<SeenReport[]>,
): Action {
  const [first = '', last = ''] = [breaks[0], breaks.at(-1)].map((one) => one && format.day(one.day));
  async function send({ reason }: Input) {
    const webhookIds = await sendReports(api, await reports(), reason || words.bank.usualReason);
    return allOf(webhookIds.map((webhookId) => submitted({ webhookId }, ifProcessed)));
  }
  return {
    wording: { ...words.verbs.report, ...words.bankVerbs.confirm, name },
    target,
    about: `${words.bank.title}, ${first === last ? first : words.statements.between(first, last)}`,
    needsReason: false,
    dryRun: {
      async run({ reason }) {
        const { seen, refused, ...changes } = await tryReports(api, await reports(), reason);
        return refused.size === 0 ? changes : refuse(seen.filter((_, place) => refused.has(place)));
      },
      ifNothing: words.actions.nothing.atAll,
      needsChange: true,
    },
    requests: [repeatable(send, () => sinceBreaks(breaks))],
  };
}

/** Each break has only the proposal that was chosen. */
export function confirm(breaks: readonly BreakView[], name = words.bankVerbs.confirm.name): Action {
  const sentences = breaks.flatMap(({ day, proposals }) =>
    proposals.map((one) => proposalText(one, day, words, format)),
  );
  const target = (
    <ul class="sentences">
      {sentences.map((sentence, place) => (
        <li key={place}>
          <Sent value={sentence} />
        </li>
      ))}
    </ul>
  );
  return reporting(name, target, breaks, async () => reportsIn(breaks));
}

/** A row of a break's URs, and what its UR is to gain on that day. Below 0, it loses. */
export interface Ticked {
  readonly row: OfUr;
  readonly cents: number;
}

/** A break lists its URs without their revisions. So each is read, and must still have the sum that its row showed. */
async function reportOn(day: string, { row, cents }: Ticked): Promise<SeenReport> {
  const ur = await urAt(api, addressOf(row));
  const lacks =
    ur.status === 'SETTLED' || ur.status === 'CANCELLED' ? 0 : (ur.amountCents ?? 0) - receivedIn(ur.payments);
  const paidThatDay = receivedIn(ur.payments.filter((payment) => payment.day === day));
  if (row.cents !== (cents > 0 ? lacks : paidThatDay)) refuse([row]);
  const { contractId, urId } = row;

  return { contractId, urId, revision: ur.revision, ...changeOn(day, cents, { figures: ur, payments: ur.payments }) };
}

export function reportTicked(found: BreakView, ticked: readonly Ticked[], left: Field): Action {
  let reports: SeenReport[] | undefined;
  async function readOnce() {
    reports ??= await pMap(ticked, (one) => reportOn(found.day, one), { concurrency: 8 });
    return reports;
  }
  return reporting(words.verbs.report.name, <Fields fields={[...breakFields(found), left]} />, [found], readOnce);
}

export const explain = (one: BreakView) =>
  decision(
    words.bankVerbs.explain,
    breakFields(one),
    ({ reason }) => api.post('/bank/breaks/{id}/explain', { id: one.breakId, body: { reason } }),
    () => sinceBreaks([one]),
  );

export const reopen = (one: BreakView) =>
  decision(
    words.bankVerbs.reopen,
    [...breakFields(one), [words.fields.explanation, <Sent value={one.explanation?.reason} />]],
    ({ reason }) => api.post('/bank/breaks/{id}/reopen', { id: one.breakId, body: { reason } }),
  );
