import type { RankedNotice } from '../positions/notice.ts';
import { allOf } from '../positions/position.ts';
import { journalChangesIn, type Revised } from '../positions/revise.ts';
import { ITSELF, step } from '../positions/rules/fold.ts';
import { type Movements, owedBy } from '../positions/rules/journal.ts';
import { foldFrom } from '../positions/snapshots.ts';
import { looksTheSame, viewOfResource, viewOfUr } from '../positions/view.ts';
import type { Outcome, Webhook } from './webhook.ts';

/** Below this many URs, replacing most of them at once is ordinary. */
const LARGE_CONTRACT = 50;

export function outcomeOf(revised: Revised, webhook: Webhook, notice?: RankedNotice): Outcome {
  const { stored, writes, snapshots } = revised;
  // Stored positions count too, so a retry that finds its work done still reports it as applied.
  const hasRevised = [...allOf(stored), ...allOf(writes)].some(
    ({ webhookId, generation, event }) => event && webhookId === webhook.webhookId && generation === webhook.generation,
  );
  const changesADay = ([, moved]: [string, Movements]) => owedBy(moved) !== 0 || moved.receivedCents !== 0;
  if (hasRevised || journalChangesIn([revised]).some(changesADay)) return 'APPLIED';
  if (!notice) return 'UNCHANGED';

  // It is stale if the positions are ahead of it, or say something else because a later one has overtaken it.
  const held = foldFrom(snapshots).states();
  const again = step(held, notice);
  const { collection } = notice.resource;
  const subjects = notice.block ? [ITSELF] : notice.urs.map(({ id }) => id);
  const isBehind = subjects.length > 0 && !subjects.some((subject) => again.countsFor.includes(subject));
  const agrees =
    looksTheSame(viewOfResource(collection, held.resource), viewOfResource(collection, again.resource)) &&
    again.urs.entries().every(([id, ur]) => looksTheSame(viewOfUr(held.urs.get(id) ?? ur), viewOfUr(ur)));
  return isBehind || !agrees ? 'STALE' : 'UNCHANGED';
}

/** Whether one list removes most of a large contract, which suggests that lists are not complete after all. */
export function removesMost({ stored, writes }: Revised): boolean {
  const live = [...stored.urs].filter(([, { address, view }]) => address.collection === 'contracts' && !view.removed);
  const leaving = live.filter(([id]) => writes.urs.get(id)?.view.removed);
  return live.length >= LARGE_CONTRACT && leaving.length * 2 > live.length;
}
