import { dismissalsOf } from '../../client/reads.ts';
import { waitFor } from '../../client/wait.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import { api } from '../data/api.ts';
import { detailOf } from '../discrepancies/detail.ts';
import { format, words } from '../language/index.ts';
import { Fields, namesOfSubject, Sent, SubjectName } from '../parts/values.tsx';
import type { Action, Ending, Input, Receipt } from './action.ts';
import { sinceDiscrepancy } from './meanwhile.ts';
import { acceptance, receiptOfReopened } from './on-webhooks.tsx';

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
  const { id } = discrepancy;
  const meanwhile = () => sinceDiscrepancy(discrepancy);
  async function send({ reason }: Input, key: string): Promise<Receipt> {
    const { at } = await api.post('/discrepancies/{id}/dismiss', { id, body: { reason }, key });
    // Whatever was ahead of it in the queue may have closed the discrepancy.
    async function look(): Promise<Ending | undefined> {
      const why = await meanwhile();
      if ((await dismissalsOf(api, id)).some((one) => one.at === at)) return { state: 'done' };
      return why ? { state: 'overtaken', why } : undefined;
    }
    return { path: `discrepancies/${id}`, ending: (patience) => waitFor(look, () => 'ended', patience) };
  }
  return {
    ...namesOfDiscrepancy(discrepancy),
    wording: words.verbs.dismissDiscrepancy,
    needsReason: true,
    requests: [{ meanwhile, send }],
  };
}

export function acceptDiscrepancy(discrepancy: DiscrepancyView): Action {
  const [path, { id }] = ['/discrepancies/{id}/accept' as const, discrepancy];
  const send = ({ reason }: Input, key: string) =>
    api.post(path, { id, body: { reason }, key }).then(receiptOfReopened);
  return {
    ...namesOfDiscrepancy(discrepancy),
    wording: words.verbs.acceptDiscrepancy,
    needsReason: true,
    dryRun: { ...acceptance, run: ({ reason }) => api.dryRun(path, { id, body: { reason } }) },
    requests: [{ meanwhile: () => sinceDiscrepancy(discrepancy), send }],
  };
}
