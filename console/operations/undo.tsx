import type { OperationView } from '../../domain/operations/api.ts';
import { Decided } from '../bank/decisions.tsx';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import { Fields } from '../parts/values.tsx';
import type { Action, Input } from './action.ts';

/** Voids the records that an operation made. */
export function undo(operation: OperationView, wording: Action['wording'] = words.activity.undo): Action {
  const [path, id] = ['/operations/{id}/undo' as const, operation.operationId];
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
