import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { SQSEvent } from 'aws-lambda';
import * as z from 'zod';
import { cursor, limit } from '../domain/api/parameters.ts';
import { parseJson } from '../domain/values/json.ts';
import { toCursor } from '../lambdas/api/page.ts';
import { type Answer, json, problem } from '../lambdas/http/answers.ts';

const query = z.strictObject({ limit, cursor: cursor(z.string().regex(/^\d+$/)) });

/** What the subscribed queue has received, kept so that `GET /local/events` can list it more than once. */
export function openEventLog(folder: string) {
  const database = new DatabaseSync(join(folder, 'events.db'));
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  database.exec('CREATE TABLE IF NOT EXISTS events (position INTEGER PRIMARY KEY, messageId TEXT UNIQUE, body TEXT)');
  const insert = database.prepare('INSERT OR IGNORE INTO events (messageId, body) VALUES (?, ?)');
  const select = database.prepare('SELECT position, body FROM events WHERE position > ? ORDER BY position LIMIT ?');

  return {
    async append({ Records }: SQSEvent): Promise<void> {
      for (const { messageId, body } of Records) insert.run(messageId, body);
    },

    page(parameters: URLSearchParams): Answer {
      const asked = query.safeParse(Object.fromEntries(parameters));
      if (!asked.success) return problem(400, z.prettifyError(asked.error));
      const rows = select.all(Number(asked.data.cursor ?? 0), asked.data.limit + 1);
      const shown = rows.slice(0, asked.data.limit);
      const last = rows.length > shown.length ? String(shown.at(-1)?.position) : undefined;
      return json(200, { items: shown.map(({ body }) => parseJson(String(body))), nextCursor: toCursor(last) });
    },

    close: (): void => database.close(),
  };
}
