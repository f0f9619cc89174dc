import type { OperationView } from '../../domain/operations/api.ts';
import { type Address, contractAt, pathOf } from '../../domain/positions/address.ts';
import { api } from '../data/api.ts';
import { statusOf, Unanswerable } from '../data/errors.ts';
import { useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import type { Action, Ending, Input, Receipt } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { Fields, SubjectName } from '../parts/values.tsx';
import { senders } from '../search/find.ts';
import { Decided } from '../webhooks/trail.tsx';

function askVeflow(id: string | undefined): Action {
  async function send({ reason }: Input, key: string): Promise<Receipt> {
    const body = { contracts: id === undefined ? undefined : [id], reason: reason || undefined };
    const { operationId } = await api.post('/fetches', { body, key }).catch((error) => {
      throw statusOf(error) === 409 ? new Unanswerable(words.askVeflow.noToken) : error;
    });
    async function ending(): Promise<Ending | undefined> {
      const { status, webhookIds } = await api.get('/operations/{id}', { id: operationId });
      const hasNoNews = status === 'DONE' && webhookIds.length === 0;
      return hasNoNews ? { state: 'unchanged', why: words.askVeflow.noNews } : undefined;
    }
    return { operationIds: [operationId], path: `activity/${operationId}`, ending };
  }
  const about = id !== undefined && <SubjectName path={pathOf(contractAt(id))} />;
  const target = <p>{about || words.askVeflow.wholeBook}</p>;
  return { wording: words.askVeflow, target, about, needsReason: false, requests: [{ send }] };
}

/** Asks about the contract of `address`, or else about the whole book. It shows only where the stack is set up for it. */
export function AskVeflow({ address }: { address?: Address }) {
  const { value = [] } = useData(['can ask'], senders);
  const canAsk = value.some(({ canBeAsked }) => canBeAsked) && (!address || address.collection === 'contracts');
  return canAsk ? <ActionButton action={askVeflow(address?.id)} /> : null;
}

/** Voids the records that an operation made. */
export function undo(operation: OperationView, wording: Action['wording'] = words.activity.undo): Action {
  const path = '/operations/{id}/undo';
  const id = operation.operationId;
  async function send({ reason }: Input, key: string) {
    return { operationIds: [(await api.post(path, { id, body: { reason }, key })).operationId] };
  }
  return {
    wording,
    target: <Fields fields={[[words.activity.kinds[operation.kind], <Decided decision={operation} />]]} />,
    needsReason: true,
    dryRun: { run: ({ reason }) => api.dryRun(path, { id, body: { reason } }) },
    requests: [{ send }],
  };
}
