import * as z from 'zod';
import { digestSchema } from '../../domain/api/schemas.ts';
import { isBankingDay } from '../../domain/values/calendar.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { digestOf } from '../digest/digest.ts';
import { digestText } from '../digest/text.ts';
import { json } from '../http/answers.ts';
import { pastDay } from './parameters.ts';
import { route } from './route.ts';

export const digestRoute = route({
  method: 'GET',
  path: '/digest',
  summary: "Read a banking day's morning e-mail or, with no day, the e-mail as it would be now",
  query: z
    .strictObject({
      day: pastDay.refine(isBankingDay, 'is no banking day, so it had no e-mail. The next banking day tells of it'),
      language: z.enum(LANGUAGES).describe("By default, the stack's digestLanguage"),
    })
    .partial(),
  needsAllPositions: true,
  answers: { 200: digestSchema, 422: 'The book or its events are too many to read in one request.' },
  handle: async (deps, { query, outOfTime }) =>
    json(200, digestText(await digestOf(deps, query, Date.now(), outOfTime))),
});
