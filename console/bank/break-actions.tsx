import { openOnes, reportsIn } from '../../client/bank.ts';
import { type SeenReport, sendReports, tryReports } from '../../client/reports/send.ts';
import type { BreakView } from '../../domain/bank/api.ts';
import { proposalText } from '../../domain/words/sentences.ts';
import { api } from '../data/api.ts';
import { Unanswerable } from '../data/errors.ts';
import { format, words } from '../language/index.ts';
import type { Action, Input } from '../operations/action.ts';
import { fieldsOf } from '../parts/table.tsx';
import { asText, Sent } from '../parts/values.tsx';
import { decision } from './decisions.tsx';
import { BankSays, SUMS, WHOSE } from './values.tsx';

const MOST_NAMED = 5;

export const breakFields = (one: BreakView) => fieldsOf(one, ['day', WHOSE, ...SUMS]);

/** A break's id changes with its difference, so one whose id is still open is unchanged. `seen` are in order of day. */
async function sinceBreaks(seen: readonly BreakView[]): Promise<string | undefined> {
  const { items } = await api.list('/bank/breaks', { from: seen[0]?.day, to: seen.at(-1)?.day });
  const open = new Set(openOnes(items).map(({ breakId }) => breakId));
  return seen.every(({ breakId }) => open.has(breakId)) ? undefined : words.bank.gone;
}

export function refuse(urs: readonly { urId: string }[]): never {
  const named = urs.slice(0, MOST_NAMED).map(({ urId }) => asText(urId));
  throw new Unanswerable(words.bank.refused([...named, ...(urs.length > MOST_NAMED ? ['…'] : [])].join(', ')));
}

/** An action that moves money, by reports that carry the revisions that were shown. */
export function reporting(
  name: string,
  target: Action['target'],
  breaks: readonly BreakView[],
  reports: () => Promise<SeenReport[]>,
): Action {
  const [first = '', last = ''] = [breaks[0], breaks.at(-1)].map((one) => one && format.day(one.day));
  const send = async ({ reason }: Input, key: string) =>
    sendReports(api, await reports(), reason || words.bank.usualReason, key);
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

      needsChange: true,
    },
    requests: [{ meanwhile: () => sinceBreaks(breaks), send }],
  };
}

/** Each break has only the proposal that was chosen. */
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
  return reporting(name, target, breaks, async () => reportsIn(breaks));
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
