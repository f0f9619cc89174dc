import type { BookView } from '../book/api.ts';
import type { Words } from './words.ts';

export type Gaps = Pick<BookView, 'webhooks' | 'rebuilds'>;

/** The figures are right for what has been applied, which is not always all that VeFlow has said. */
export function warningsOf({ webhooks, rebuilds }: Gaps, { gaps }: Words): string[] {
  return [
    webhooks.waiting > 0 && gaps.waiting(webhooks.waiting),
    webhooks.failed > 0 && gaps.failed(webhooks.failed),
    rebuilds.counting && gaps.counting,
    rebuilds.left > 0 && gaps.rebuilding(rebuilds.left),
    rebuilds.failed > 0 && gaps.notRebuilt(rebuilds.failed),
  ].filter((warning) => warning !== false);
}
