import type { Requeuing } from '../../client/operator-client.ts';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import type { Action, Meanwhile } from './action.ts';
import { ifApplied, ifProcessed, requeued } from './receipts.ts';

/** An acceptance is of use only if it changes something. A void may only close a discrepancy. */
export function requeuing(verb: Requeuing, id: string, target: Action['target'], meanwhile: Meanwhile): Action {
  const needsChange = verb !== 'void';
  const verdict = needsChange ? ifApplied : ifProcessed;
  const ifNothing = needsChange ? words.actions.nothing.overtaken : words.actions.nothing.atAll;
  return {
    wording: words.verbs[verb],
    target,
    needsReason: true,
    dryRun: { run: ({ reason }) => api.dryRun[verb](id, reason), ifNothing, needsChange },
    requests: [{ meanwhile, send: async ({ reason }) => requeued(await api[verb](id, reason), verdict) }],
  };
}
