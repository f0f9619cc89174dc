import { z } from 'zod';
import { changesSchema } from '../../domain/api/schemas.ts';
import { pathOf } from '../../domain/positions/address.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { Queued, Received, Refused } from '../actions/actions.ts';
import type { Changes, Preview } from '../actions/preview.ts';
import { BEFORE_THE_BASE } from '../folding/statements.ts';
import { fitsLambda, json, problem, problemWith } from '../http/answers.ts';
import { flag } from './parameters.ts';
import { presentPosition } from './position-view.ts';
import { presentWebhook } from './webhook-view.ts';

// How the routes that move money answer.

export const dryRunQuery = z.strictObject({
  dryRun: flag.default(false).describe('Stores nothing, and answers 200 with what would change'),
});

export const MENDING_ANSWERS = {
  200: changesSchema,
  409: 'It reaches back before what retention has deleted, or it is an accept that would change nothing.',
  422: 'In a dry run: it would fail, and the detail gives the cause. With `progress`, it is unfinished: ask again to go on.',
};

const REFUSALS = {
  'too-old': `This cannot be done: ${BEFORE_THE_BASE}. Report or import what is true now.`,
  'not-upgraded': 'Its positions are still being upgraded. Try again in a minute.',
  'no-change': 'Accepting this would change nothing: it was not behind, or later news has overtaken it.',
};

export function answerReplay(result: Queued | Refused) {
  return result.kind === 'queued' ? json(202, presentWebhook(result.webhook)) : problem(409, REFUSALS[result.kind]);
}

export function answerQueued(result: Queued | Preview | Refused) {
  return result.kind === 'queued' ? answerReplay(result) : answerUndone(result);
}

export function answerReceived(result: Received | Preview | Refused) {
  return result.kind === 'received' ? json(202, result.acknowledgement) : answerUndone(result);
}

export function presentEffect({ days, keptMonths }: Changes) {
  return { days: days.map(([day, movements]) => ({ day, ...movements })), keptMonths };
}

export function answerRefused(result: Exclude<Preview, Changes> | Refused) {
  if (result.kind === 'unfinished') {
    const { done, total } = result;
    const detail = `Its contract has a long life, and ${done} of its ${total} webhooks have been tried. Ask again to go on.`;
    return problemWith(422, detail, { progress: { done, total } });
  }
  return result.kind === 'would-fail' ? problem(422, result.cause) : problem(409, REFUSALS[result.kind]);
}

export function answerUndone(result: Preview | Refused) {
  if (result.kind !== 'changes') return answerRefused(result);

  const answerWith = (show: typeof presentPosition) =>
    json(200, {
      changes: result.changes.map(([before, after]) => ({
        subject: pathOf(after.address),
        before: before ? show(before) : null,
        after: show(after),
      })),
      ...presentEffect(result),
    });
  const withoutData = (position: Position) => ({ ...presentPosition(position), data: null });
  const fitting = [presentPosition, withoutData].values().map(answerWith).find(fitsLambda);
  return fitting ?? problem(422, `It would change ${result.changes.length} positions, too many to show.`);
}

export const noSuchSender = (name: string) => problem(404, `This stack does not take webhooks from ${name}.`);
