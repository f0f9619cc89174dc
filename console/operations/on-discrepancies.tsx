import { ifFound } from '../../client/operator-client.ts';
import { dismissalsOf, positionAt } from '../../client/reads.ts';
import { waitFor } from '../../client/wait.ts';
import type { DiscrepancyView } from '../../domain/discrepancies/api.ts';
import type { DetailParts } from '../../domain/discrepancies/words.ts';
import { addressAt } from '../../domain/positions/address.ts';
import { type Sentence, worded } from '../../domain/values/language.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { Fields, NO_VALUE, namesOfSubject, Sent, SubjectName, statusName } from '../parts/values.tsx';
import { sentenceForAct } from '../webhooks/trail.tsx';
import type { Action, Ending, Input, Receipt } from './action.ts';
import { lastChangeOf } from './on-urs.tsx';
import { acceptance, receiptOfReopened } from './on-webhooks.tsx';

/** What is wrong, in the reader's language. */
export function detailOf(discrepancy: DiscrepancyView): string {
  const { kind, reason, lapsed, unreadable, subject, dueDate } = discrepancy;
  const fieldText = ({ field, value }: { field: string; value: string | null }) =>
    value === null ? `${words.faults.MISSING(field)}.` : words.discrepancies.illegible(field, value);
  if (kind === 'UNREADABLE' && !lapsed) return (unreadable ?? []).map(fieldText).join(' ');
  const details: Partial<Record<string, Sentence<DetailParts>>> = words.discrepancyDetails;
  return worded(details[lapsed ? 'LAPSED' : (reason ?? kind)] ?? NO_VALUE, {
    dueDate: dueDate ? format.day(dueDate) : NO_VALUE,
    heldStatus: statusName(subject, discrepancy.status ?? NO_VALUE),
    statedStatus: statusName(subject, discrepancy.statedStatus ?? NO_VALUE),
    received: format.money(discrepancy.receivedCents ?? 0),
    stated: format.money(discrepancy.statedCents ?? 0),
  });
}

/** What has happened to a discrepancy since the page showed it. */
export async function sinceDiscrepancy({ id, subject, since }: DiscrepancyView): Promise<string | undefined> {
  const now = await ifFound(api.get('/discrepancies/{id}', { id }));
  if (now) return now.dismissal ? sentenceForAct({ action: 'DISMISS', ...now.dismissal }) : undefined;
  const position = await ifFound(positionAt(api, addressAt(subject)));
  const cause = position && position.updatedAt > since ? ` ${await lastChangeOf(position)}` : '';
  return words.discrepancies.closed + cause;
}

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
