import { untilDismissed } from '../../client/wait.ts';
import type { DiscrepancyView } from '../../domain/api/schemas.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { Fields, namesOfSubject, Sent } from '../parts/values.tsx';
import { detailOf } from '../text/discrepancy-detail.ts';
import type { Action, Ending, Input, Receipt } from './action.ts';
import { sinceDiscrepancy } from './meanwhile.ts';
import { requeuing } from './requeuing.ts';

const targetOf = (discrepancy: DiscrepancyView) => (
  <Fields
    fields={[
      ...namesOfSubject(discrepancy.subject),
      [words.fields.amountCents, discrepancy.amountCents !== null && format.money(discrepancy.amountCents)],
      [words.discrepancies.detail, <Sent value={detailOf(discrepancy)} />],
    ]}
  />
);

export function dismissDiscrepancy(discrepancy: DiscrepancyView): Action {
  const meanwhile = () => sinceDiscrepancy(discrepancy);
  async function send({ reason }: Input): Promise<Receipt> {
    const dismissal = await api.dismissDiscrepancy(discrepancy.id, reason);
    // Whatever was ahead of it in the queue may have closed the discrepancy.
    async function ending(stop: AbortSignal): Promise<Ending | undefined> {
      const why = await meanwhile();
      if (await untilDismissed(api, dismissal, stop)) return { state: 'done' };
      return why ? { state: 'overtaken', why } : undefined;
    }
    return { path: `discrepancies/${discrepancy.id}`, ending };
  }
  return {
    wording: words.verbs.dismissDiscrepancy,
    target: targetOf(discrepancy),
    needsReason: true,
    requests: [{ meanwhile, send }],
  };
}

export const acceptDiscrepancy = (discrepancy: DiscrepancyView): Action =>
  requeuing('acceptDiscrepancy', discrepancy.id, targetOf(discrepancy), () => sinceDiscrepancy(discrepancy));
