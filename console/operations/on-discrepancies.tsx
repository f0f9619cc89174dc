import { ifFound } from '../../client/operator-client.ts';
import { dismissalsOf } from '../../client/reads.ts';
import { untilDismissed } from '../../client/wait.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { api } from '../data/api.ts';
import { detailOf } from '../discrepancies/detail.ts';
import { format, words } from '../language/index.ts';
import { Fields, namesOfSubject, Sent, SubjectName } from '../parts/values.tsx';
import type { Action, Ending, Input, Receipt } from './action.ts';
import { actIn, sinceDiscrepancy } from './meanwhile.ts';
import { requeuing } from './on-webhooks.tsx';
import { finished } from './receipts.ts';

const namesOfDiscrepancy = (discrepancy: DiscrepancyView) => ({
  about: <SubjectName path={discrepancy.subject} />,
  target: (
    <Fields
      fields={[
        ...namesOfSubject(discrepancy.subject),
        [words.fields.amountCents, discrepancy.amountCents !== null && format.money(discrepancy.amountCents)],
        [words.fields.detail, <Sent value={detailOf(discrepancy)} />],
      ]}
    />
  ),
});

export function dismissDiscrepancy(discrepancy: DiscrepancyView): Action {
  const { id, since } = discrepancy;
  const path = `discrepancies/${id}`;
  const meanwhile = () => sinceDiscrepancy(discrepancy);
  async function find({ reason }: Input): Promise<Receipt | undefined> {
    const isDone = (await dismissalsOf(api, id)).some((one) => one.at >= since && one.reason === reason);
    return isDone ? finished(path) : undefined;
  }
  async function send(input: Input): Promise<Receipt> {
    const dismissal = await api.post('/discrepancies/{id}/dismiss', { id, body: { reason: input.reason } });
    // Whatever was ahead of it in the queue may have closed the discrepancy, and that may be an earlier try.
    async function ending(stop: AbortSignal): Promise<Ending | undefined> {
      const why = await meanwhile();
      if ((await untilDismissed(api, dismissal, stop)) || (await find(input))) return { state: 'done' };
      return why ? { state: 'overtaken', why } : undefined;
    }
    return { path, ending };
  }
  return {
    ...namesOfDiscrepancy(discrepancy),
    wording: words.verbs.dismissDiscrepancy,
    needsReason: true,
    requests: [{ meanwhile, send, find }],
  };
}

export function acceptDiscrepancy(discrepancy: DiscrepancyView): Action {
  const { id, subject, webhookId } = discrepancy;
  async function ifDone({ reason }: Input) {
    if (!webhookId) return undefined;
    const webhook = await ifFound(api.get('/webhooks/{webhookId}', { webhookId, payload: false }));
    return actIn(webhook, { action: 'ACCEPT', subject }, reason) && webhook;
  }
  const meanwhile = () => sinceDiscrepancy(discrepancy);
  return requeuing('acceptDiscrepancy', { ...namesOfDiscrepancy(discrepancy), id, meanwhile, ifDone });
}
