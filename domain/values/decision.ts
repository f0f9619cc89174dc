import { z } from 'zod';
import { isoTimeOf } from './ids.ts';

export const decision = z.object({
  by: z.uuid(),
  byName: z.string(),
  at: z.iso.datetime(),
  reason: z.string().nullable(),
});

/** Who did something, when and why. */
export type Decision = Readonly<z.infer<typeof decision>>;

/** Its time is that of the request's id, so each try of one request decides the same. */
export function decisionBy(
  { id, actor }: { id: string; actor: { id: string; name: string } },
  reason: string | undefined,
): Decision {
  return { by: actor.id, byName: actor.name, at: isoTimeOf(id), reason: reason ?? null };
}

export const given = { ...decision.shape, voided: decision.nullable().describe('Who took it back') };

export type Given = Decision & { readonly voided: Decision | null };
