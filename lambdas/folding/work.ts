import type { DiscrepancyDismissal } from '../../domain/positions/discrepancy.ts';
import type { NewIds } from '../../domain/positions/position.ts';
import type { Revised } from '../../domain/positions/revise.ts';
import type { Statement } from '../../domain/positions/rules/statement.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { Log, LogEntry } from '../positions/log-store.ts';

/** Why a resource is to be folded. With none of these, it is folded from its start and made to agree with its log. */
export interface Work {
  /** A webhook that is new, replayed, accepted or void. */
  readonly webhook?: Webhook;
  /** What it says. A void one says nothing. */
  readonly statement?: Statement;
  /** The webhook is not stored as it is given here, since this only asks what it would do. */
  readonly isTrial?: boolean;
  readonly dismissal?: DiscrepancyDismissal;
  /** URs to revise although no webhook names them, such as the one that a dismissal is about. */
  readonly urIds?: readonly string[];
}

/** The result of folding from some rank on. */
export interface Folded extends Pick<Revised, 'stored' | 'snapshots'> {
  readonly from: string;
  /** The webhooks that the log does not have yet. */
  readonly added: readonly LogEntry[];
  /** `stored` has every UR, and an earlier attempt may have left the book or the history behind them. */
  readonly mayBeHalfDone: boolean;
}

/** All that some work changes. Making it writes nothing. */
export interface Plan extends Folded, Revised {
  /** What the log should say from the first write on. */
  readonly log: Log;
  /** For the URs whose ids change. */
  readonly newIds?: NewIds;
  /** Runs once the positions are written. What it gives takes effect in the log's last write. */
  conclude?(): Promise<Partial<Log>>;
}
