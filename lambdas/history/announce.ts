import { pathOf } from '../../domain/positions/address.ts';
import { writeAll } from '../aws/table.ts';
import type { Topic } from '../aws/topic.ts';
import { type Announced, asPublished, eventTextOf } from './event-text.ts';
import type { HistoryStore } from './history-store.ts';

export interface AnnounceDeps {
  readonly topic: Topic;
  readonly history: HistoryStore;
  /** The CloudEvents `source`. */
  readonly source: string;
}

/**
 * Publishes the events of stored positions and then keeps them, or throws. An event is safe in its position
 * meanwhile, and being in the history is the proof that it was published, which saves marking it.
 */
export async function announce(deps: AnnounceDeps, positions: readonly Announced[]): Promise<void> {
  const events = positions.map((position) => ({
    ...position.event,
    position,
    whole: eventTextOf(position, deps.source),
  }));
  const messages = events.map((one) => ({ ...one, group: pathOf(one.position.address), text: asPublished(one.whole) }));
  const { accepted, refusal } = await deps.topic.publish(messages);
  const published = events.filter(({ id }) => accepted.has(id));
  await writeAll(published, ({ position, whole }) => deps.history.keep(position, whole));
  if (published.length < events.length) {
    throw new Error(`SNS refused ${events.length - published.length} of ${events.length} events with ${refusal}`);
  }
}
