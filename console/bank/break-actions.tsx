import pMap from 'p-map';
import { openOnes, reportsIn } from '../../client/bank.ts';
import { REQUESTS_AT_ONCE } from '../../client/operator-client.ts';
import { urAt } from '../../client/reads.ts';
import { type SeenReport, sendReports, tryReports } from '../../client/reports/send.ts';
import type { BreakView } from '../../domain/bank/api.ts';
import { changeOn } from '../../domain/bank/proposed-reports.ts';
import { addressOfUr } from '../../domain/positions/address.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { proposalText } from '../../domain/words/sentences.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { asText, format, words } from '../language/index.ts';
import type { Action, Input } from '../operations/action.ts';
import { fieldsOf } from '../parts/table.tsx';
import { type Field, Fields, Sent } from '../parts/values.tsx';
import { decision } from './decisions.tsx';
import { BankSays, type OfUr, SUMS, WHOSE } from './values.tsx';

const MOST_NAMED = 5;

const breakFields = (one: BreakView) => fieldsOf(one, ['day', WHOSE, ...SUMS]);

/** A break's id changes with its difference, so one whose id is still open is unchanged. `seen` are in order of day. */
async function sinceBreaks(seen: readonly BreakView[]): Promise<string | undefined> {
  const { items } = await api.list('/bank/breaks', { from: seen[0]?.day, to: seen.at(-1)?.day });
  const open = new Set(openOnes(items).map(({ breakId }) => breakId));
  return seen.every(({ breakId }) => open.has(breakId)) ? undefined : words.bank.gone;
}

function refuse(urs: readonly { urId: string }[]): never {
  const named = urs.slice(0, MOST_NAMED).map(({ urId }) => asText(urId));
  throw new Unanswerable(words.bank.refused([...named, ...(urs.length > MOST_NAMED ? ['…'] : [])].join(', ')));
}

/** In place of the words for confirming a proposal. */
type Wording = { readonly name: string; readonly question?: string };

/** An action that moves money, by reports that carry the revisions that were shown. */
function reporting(
  wording: Wording,
  target: Action['target'],
  breaks: readonly BreakView[],
  reports: () => Promise<SeenReport[]>,
): Action {
  const [first = '', last = ''] = [breaks[0], breaks.at(-1)].map((one) => one && format.day(one.day));
  const send = async ({ reason }: Input, key: string) =>
    sendReports(api, await reports(), reason || words.bank.usualReason, key);
  return {
    wording: { ...words.verbs.report, ...words.bankVerbs.confirm, ...wording },
    target,
    about: `${words.bank.title}, ${first === last ? first : words.statements.between(first, last)}`,
    needsReason: false,
    dryRun: {
      async run({ reason }) {
        const { seen, refused, ...changes } = await tryReports(api, await reports(), reason);
        return refused.size === 0 ? changes : refuse(seen.filter((_, place) => refused.has(place)));
      },
      needsChange: true,
    },
    requests: [{ meanwhile: () => sinceBreaks(breaks), send }],
  };
}

/** Confirms every proposal of these breaks, so each break must hold only the one that was chosen. */
export function confirm(breaks: readonly BreakView[], name = words.bankVerbs.confirm.name): Action {
  const target = (
    <ul class="sentences">
      {breaks.map((found) => (
        <li key={found.breakId}>
          {found.proposals.map((one) => (
            <Sent value={proposalText(one, found.day, words)} />
          ))}
          <BankSays found={found} />
        </li>
      ))}
    </ul>
  );
  return reporting({ name }, target, breaks, async () => reportsIn(breaks));
}

export const explain = (one: BreakView) =>
  decision(
    words.bankVerbs.explain,
    breakFields(one),
    ({ reason }, key) => api.post('/bank/breaks/{id}/explain', { id: one.breakId, body: { reason }, key }),
    () => sinceBreaks([one]),
  );

export const reopen = (one: BreakView) =>
  decision(
    words.bankVerbs.reopen,
    [...breakFields(one), [words.fields.explanation, <Sent value={one.explanation?.reason} />]],
    ({ reason }, key) => api.post('/bank/breaks/{id}/reopen', { id: one.breakId, body: { reason }, key }),
  );

/** A row of a break's URs, and the cents to add to that UR's payments of the day. They are below 0 to take some away. */
interface Ticked {
  readonly row: OfUr;
  readonly cents: number;
}

/** A break lists its URs without their revisions. So each is read, and must still have the sum that its row showed. */
async function reportOn({ day, kind, breakId }: BreakView, { row, cents }: Ticked): Promise<SeenReport> {
  const ur = await urAt(api, addressOfUr(row));
  const lacks =
    ur.status === 'SETTLED' || ur.status === 'CANCELLED' ? 0 : (ur.amountCents ?? 0) - receivedIn(ur.payments);
  const paidThatDay = receivedIn(ur.payments.filter((payment) => payment.day === day));
  if (row.cents !== (cents > 0 ? lacks : paidThatDay)) refuse([row]);
  const { contractId, urId } = row;

  const content =
    kind === 'MERCHANT' && cents > 0
      ? ({ status: 'SETTLED', payer: 'MERCHANT', receivedCents: receivedIn(ur.payments) + cents, on: day } as const)
      : changeOn(day, cents, { figures: ur, payments: ur.payments });
  return { contractId, urId, revision: ur.revision, breakId, ...content };
}

export function reportTicked(found: BreakView, ticked: readonly Ticked[], sums: Field[], wording: Wording): Action {
  let reports: SeenReport[] | undefined;
  async function readOnce() {
    reports ??= await pMap(ticked, (one) => reportOn(found, one), REQUESTS_AT_ONCE);
    return reports;
  }
  const target = [<Fields fields={[...breakFields(found), ...sums]} />, <BankSays found={found} />];
  return reporting(wording, target, [found], readOnce);
}
