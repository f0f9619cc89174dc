import { z } from 'zod';
import { pastDay, type Today } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';
import { isBankingDay } from '../values/calendar.ts';
import { LANGUAGES } from '../values/language.ts';

const digestSchema = z.object({ subject: z.string(), text: z.string() }).meta({ id: 'Digest' });

export const digestRoutes = (today: Today) =>
  ({
    'GET /digest': {
      role: 'viewer',
      summary: "Read a banking day's morning e-mail or, with no day, the e-mail as it would be now",
      query: z
        .strictObject({
          day: pastDay(today).refine(
            isBankingDay,
            'is no banking day, so it had no e-mail. The next banking day tells of it',
          ),
          language: z.enum(LANGUAGES).describe("By default, the stack's digestLanguage"),
        })
        .partial(),
      needsAllPositions: true,
      answers: { 200: digestSchema, 422: 'The book or its events are too many to read in one request.' },
    },
  }) satisfies Routes;
