import type { DiscrepancyDismissal } from '../../domain/positions/discrepancy.ts';
import type { Positions } from '../../domain/positions/position.ts';
import type { Statement } from '../../domain/positions/rules/statement.ts';
import type { Snapshots } from '../../domain/positions/snapshots.ts';
import type { Webhook } from '../../domain/webhooks/webhook.ts';
import type { LogEntry } from '../positions/log-store.ts';

/** Why a resource is to be folded. With none of these, it is folded from its start and made to agree with its log. */
export interface Work {
  /** A webhook that is new, replayed, accepted or void. */
  readonly webhook?: Webhook;
  /** What it says. A void one says nothing. */
  readonly statement?: Statement;
  /** The webhook is not stored as it is given here, since this only asks what it would do. */
  readonly isTrial?: boolean;
  /** An operator asks for a rebuild, and so allows what it loses. `KEEP` also lets a base stand under a new profile. */
  readonly rebuild?: 'ASKED' | 'KEEP';
  readonly dismissal?: DiscrepancyDismissal;
  /** URs to revise although no webhook names them, such as the one that a dismissal is about. */
  readonly urIds?: readonly string[];
}

/** The result of folding from some rank on. */
export interface Folded {
  readonly from: string;
  /** Every position that the fold may have changed, as it is stored. */
  readonly stored: Positions;
  /** The same positions as they should be. */
  readonly snapshots: Snapshots;
  /** The webhooks that the log does not have yet. */
  readonly added: readonly LogEntry[];
  /** `stored` has every UR, and an earlier attempt may have left the book or the history behind them. */
  readonly mayBeHalfDone: boolean;
}
