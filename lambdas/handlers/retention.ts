import { DEFAULT_LIMITS, outOfTimeFor } from '../aws/calls.ts';
import { expire } from '../retention/expire.ts';
import { loggedHandler } from '../telemetry/telemetry.ts';
import { wireIntake } from '../wiring/records.ts';
import { setting } from '../wiring/settings.ts';
import { withStores } from '../wiring/stores.ts';

const deps = withStores(wireIntake(DEFAULT_LIMITS));
const retentionMs = Number(setting('RETENTION_DAYS')) * 86_400_000;

export const handler = loggedHandler(deps.telemetry, async (_, context) => {
  // Until a recovery has ended, the logs may lack webhooks that a base would have to hold.
  if (!(await deps.isRecovering())) await expire(deps, Date.now() - retentionMs, outOfTimeFor(context));
});
