import type { ProfileFingerprint } from '../../domain/positions/fingerprint.ts';
import type { Position } from '../../domain/positions/position.ts';
import type { StepBack } from '../../domain/positions/rules/statement.ts';

/** A position of an earlier format, as today's routes show it, and what it knew beyond that. */
export interface OlderPosition {
  readonly position: Position;
  /** Before there was a log: the webhooks that it is known to rest on. */
  readonly webhookIds?: readonly string[];
  readonly profile?: ProfileFingerprint;
  readonly stepBack?: Omit<StepBack, 'afterMs'>;
  /** For a contract or an agenda that had a complete list, how far along its life the best one was. */
  readonly listStage?: number;
  /** For a billing resource, the provider's time of its latest event. */
  readonly changedAt?: number;
}
