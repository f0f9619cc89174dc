import { type Requeuing, requeuingOf } from '../../client/operator-client.ts';
import type { WebhookSummaryView } from '../../domain/webhooks/api.ts';
import { api } from '../data/api.ts';
import { words } from '../language/index.ts';
import type { Action, Input, Meanwhile } from './action.ts';
import { ifApplied, ifProcessed, requeued } from './receipts.ts';

interface Target extends Pick<Action, 'target' | 'about'> {
  readonly id: string;
  readonly meanwhile: Meanwhile;
  /** The record, if its trail has this very act. */
  ifDone(input: Input): Promise<WebhookSummaryView | undefined>;
}

/** An acceptance is of use only if it changes something. A void may only close a discrepancy. */
export function requeuing(verb: Requeuing, { id, meanwhile, ifDone, ...names }: Target): Action {
  function request(reason: string) {
    const [path, given] = requeuingOf(verb, id, reason);
    return [path, given] as const;
  }
  const needsChange = verb !== 'void';
  const verdict = needsChange ? ifApplied : ifProcessed;
  const ifNothing = needsChange ? words.actions.nothing.overtaken : words.actions.nothing.atAll;
  return {
    ...names,
    wording: words.verbs[verb],
    needsReason: true,
    dryRun: { run: ({ reason }) => api.dryRun(...request(reason)), ifNothing, needsChange },
    requests: [
      {
        meanwhile,
        send: async ({ reason }) => requeued(await api.post(...request(reason)), verdict),
        find: (input) => ifDone(input).then((done) => done && requeued(done, verdict)),
      },
    ],
  };
}
