import { digestSchema } from '../../domain/api/schemas.ts';
import { digestOf } from '../digest/digest.ts';
import { digestText } from '../digest/text.ts';
import { json } from '../http/answers.ts';
import { route } from './route.ts';

export const digestRoute = route({
  method: 'GET',
  path: '/digest',
  summary: 'Read the morning e-mail, as it would be now',
  needsAllPositions: true,
  answers: { 200: digestSchema },
  handle: async (deps, { outOfTime }) => json(200, digestText(await digestOf(deps, Date.now(), outOfTime))),
});
