import { z } from 'zod';
import { plainId, reason } from '../api/parameters.ts';
import type { Routes } from '../api/route.ts';

const MOST_CONTRACTS = 10_000;

export const fetchRoutes = () =>
  ({
    'POST /fetches': {
      role: 'operator',
      summary: "Ask VeFlow's API for some contracts, and record each answer that changes something",
      body: z.strictObject({
        contracts: z
          .array(plainId)
          .min(1)
          .max(MOST_CONTRACTS)
          .optional()
          .describe(
            'By default, each that is owed anything, has an open discrepancy or changed in the last seven days',
          ),
        force: z.boolean().optional().describe('Also records an answer that is doubtful'),
        checkOnly: z.boolean().optional().describe('Asks and reads, and records nothing'),
        reason: reason.optional(),
      }),
      answers: {
        202: z.object({ operationId: z.uuidv7(), total: z.int().describe('How many contracts it asks for') }),
        409: 'The stack has no setting veflowApi, or no token for it.',
        422: 'The book is too large to choose from in one request. Name the contracts.',
      },
    },
  }) satisfies Routes;
