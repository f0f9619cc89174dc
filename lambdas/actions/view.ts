import type { RefusalView } from '../../domain/actions/api.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import { type Figures, owedOn } from '../../domain/positions/rules/journal.ts';
import { NO_FIGURES } from '../../domain/positions/view.ts';
import { BEFORE_THE_BASE } from '../folding/work.ts';
import { fitsLambda, json, problem } from '../http/answers.ts';
import { presentPosition } from '../positions/routes.ts';
import { presentWebhook } from '../webhooks/view.ts';
import type { Queued, Received, Refused } from './actions.ts';
import type { Changes, Preview } from './preview.ts';

// How the routes that move money answer.

export const refuse = <Status extends number>(status: Status, detail: string, refusal: RefusalView) =>
  problem(status, detail, { refusal });

const REFUSALS = {
  'too-old': refuse(409, `This cannot be done: ${BEFORE_THE_BASE}. Report or import what is true now.`, {
    code: 'TOO_OLD',
  }),
  'not-upgraded': refuse(409, 'Its positions are still being upgraded. Try again in a minute.', {
    code: 'NOT_UPGRADED',
  }),
  'no-change': refuse(409, 'Accepting this would change nothing: it was not behind, or later news has overtaken it.', {
    code: 'NO_CHANGE',
  }),
};

export function answerReplay(result: Queued | Refused) {
  return result.kind === 'queued' ? json(202, presentWebhook(result.webhook)) : REFUSALS[result.kind];
}

export function answerQueued(result: Queued | Preview | Refused) {
  return result.kind === 'queued' ? answerReplay(result) : answerUndone(result);
}

export function answerReceived(result: Received | Preview | Refused) {
  return result.kind === 'received' ? json(202, result.acknowledgement) : answerUndone(result);
}

export function presentEffect({ days, keptMonths, isStepBack, isAnnounced }: Changes) {
  return { days: days.map(([day, movements]) => ({ day, ...movements })), keptMonths, isStepBack, isAnnounced };
}

export function answerRefused(result: Exclude<Preview, Changes> | Refused) {
  if (result.kind === 'unfinished') {
    const { done, total } = result;
    const detail = `Its contract has a long life, and ${done} of its ${total} webhooks have been tried. Ask again to go on.`;
    return problem(422, detail, { progress: { done, total } });
  }
  if (result.kind !== 'would-fail') return REFUSALS[result.kind];
  const { cause, fault } = result;
  return refuse(422, cause, fault ? { code: 'INVALID_PAYLOAD', fault } : { code: 'PROFILE_CHANGED' });
}

/** Only a contract's UR is in the book. */
function effectOnBook(before: Position | undefined, after: Position) {
  const isInBook = after.address.collection === 'contracts';
  const [was, is] = [before, after].map((position) => ({ ...NO_FIGURES, ...(isInBook && position?.view) })) as [
    Figures,
    Figures,
  ];
  return {
    receivedCents: (is.receivedCents ?? 0) - (was.receivedCents ?? 0),
    owedCents: (owedOn(is) ?? 0) - (owedOn(was) ?? 0),
  };
}

export function answerUndone(result: Preview | Refused) {
  if (result.kind !== 'changes') return answerRefused(result);

  const answerWith = (show: typeof presentPosition) =>
    json(200, {
      changes: result.changes.map(([before, after]) => ({
        subject: pathOf(after.address),
        before: before ? show(before) : null,
        after: show(after),
        ...effectOnBook(before, after),
      })),
      ...presentEffect(result),
    });
  const withoutData = (position: Position) => ({ ...presentPosition(position), data: null });
  const fitting = [presentPosition, withoutData].values().map(answerWith).find(fitsLambda);
  if (fitting) return fitting;
  const count = result.changes.length;
  const refusal = { code: 'TOO_MANY_CHANGES', count, effect: presentEffect(result) } as const;
  return refuse(422, `It would change ${count} positions, too many to show.`, refusal);
}

export const noSuchSender = (name: string) => problem(404, `This stack does not take webhooks from ${name}.`);
