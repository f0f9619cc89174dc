import { inert, saoPauloTime } from '../domain/values/shown.ts';
import { FAILURE_LOG, PROCESSED_LOG } from '../lambdas/telemetry/catalogue.ts';

/** One readable line for a log line that a person would want to see, and nothing for the rest. */
export function narrate(source: string, line: string): string | undefined {
  if (!line.startsWith('{')) return inert(`${source}: ${line}`);
  const log: Record<string, string | undefined> = JSON.parse(line);
  const say = (what: string, ...details: (string | undefined)[]) =>
    inert(
      [saoPauloTime(Date.now()).slice(11), what.padEnd(9), log.webhookId, log.provider, ...details]
        .filter(Boolean)
        .join('  '),
    );

  if (log.message === PROCESSED_LOG.message) return say(log.outcome ?? '', log.action, log.resource);
  if (log.message === FAILURE_LOG.message) return say('FAILED', log.action, log.resource, log.error);
  if (log.duplicate) return say('REPEAT', log.differs && 'with another body');
  if (log.level === 'WARN' || log.level === 'ERROR') return say(log.level, log.message, log.resource, log.cause);
  return undefined;
}
