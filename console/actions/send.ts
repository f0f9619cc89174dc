import { statusOf } from '../data/errors.ts';
import type { Input, Receipt, Request } from './action.ts';

const overtaken = (why: string): Receipt => ({ ending: async () => ({ state: 'overtaken', why }) });

/** Sends a request, unless its target is no longer as the operator saw it. */
export async function sendIfCurrent(request: Request, input: Input): Promise<Receipt> {
  const news = await request.meanwhile();
  if (news) return overtaken(news);
  try {
    return await request.send(input);
  } catch (error) {
    // Someone may have got in between the look and the request.
    const lateNews = [404, 409].includes(statusOf(error) ?? 0) && (await request.meanwhile());
    if (lateNews) return overtaken(lateNews);
    throw error;
  }
}
