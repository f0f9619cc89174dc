import type { z } from 'zod';
import { paging, recordParams, withReason } from './parameters.ts';
import type { Role } from './route.ts';
import { pageOf } from './schemas.ts';

// The routes that statements, assignments and stocks have in common.

export const noSuch = (kind: string) => `There is no such ${kind}.`;

export const listRoute = <Schema extends z.ZodType>(kind: string, schema: Schema) => ({
  role: 'viewer' as const,
  summary: `List the ${kind}s, oldest first, with those that were taken back`,
  query: paging,
  answers: { 200: pageOf(schema) },
});

export const voidRoute = <Schema extends z.ZodType>(kind: string, schema: Schema) => ({
  role: 'operator' as const,
  summary: `Take the ${kind} back. It is safe to repeat`,
  params: recordParams,
  body: withReason,
  answers: { 200: schema, 404: noSuch(kind) },
});

export const fileRoute = (kind: string, role: Role) => ({
  role,
  summary: 'Download the file as it was uploaded',
  params: recordParams,
  answers: { 200: 'The file.', 404: noSuch(kind) },
});
