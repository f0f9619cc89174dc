import type { Gaps } from '../../domain/words/warnings.ts';
import type { WebhookIndex } from '../webhooks/webhook-index.ts';
import { partitions } from '../webhooks/webhook-index.ts';

export interface MissingDeps {
  readonly index: WebhookIndex;
  countRebuilds(): Promise<Gaps['rebuilds']>;
}

/**
 * What the book does not have yet. Call it before reading the book: what is applied meanwhile is then in the count,
 * the figures or both, and never in neither.
 */
export async function whatIsMissing({ index, countRebuilds }: MissingDeps): Promise<Gaps> {
  const [waiting, failed, rebuilds] = await Promise.all([
    index.count(partitions.received, 'veflow'),
    index.count(partitions.failed, 'veflow'),
    countRebuilds(),
  ]);
  return { webhooks: { waiting, failed }, rebuilds };
}
