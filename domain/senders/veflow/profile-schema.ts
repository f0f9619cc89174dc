import * as z from 'zod';
import { CONTRACT_STATUSES, UR_STATUSES } from '../../positions/statuses.ts';
import { EVERY, keysOf } from '../../values/fields.ts';
import { AMOUNT_UNITS } from '../../values/money.ts';
import { validated } from '../senders-schema.ts';
import { labelKey, type ProfileOverrides } from './profile.ts';

/** The profile reaches the functions in an environment variable, and Lambda allows those 4 KB in all. */
const MAX_BYTES = 2500;

const listPath = z.string().regex(/^[^.]+(\.[^.]+)*$/, 'expected a dotted path such as contrato.status');
const listPaths = z.array(listPath, 'expected a list of paths such as ["contrato.titulos"]');
const path = listPath.refine((text) => !keysOf(text).includes(EVERY), 'only urList and ignoredLists take a *');
const paths = z.array(path, 'expected a list of paths such as ["contrato.status"]');

const labels = <S extends string>(statuses: readonly S[]) =>
  z.record(z.string(), z.enum(statuses)).superRefine((map, context) => {
    for (const [key, same] of groupLabels(Object.keys(map))) {
      if (key === '') context.addIssue('a label cannot be blank');
      if (new Set(same.map((label) => map[label])).size > 1) {
        context.addIssue(`${same.join(' and ')} are the same label but have different statuses`);
      }
    }
  });

/** Not `Map.groupBy`, because this also runs at synth, on whatever Node the deployer has. */
function groupLabels(all: string[]): [string, string[]][] {
  return [...new Set(all.map(labelKey))].map((key) => [key, all.filter((label) => labelKey(label) === key)]);
}

const profileSchema = z
  .strictObject({
    agendaId: paths.min(1),
    contractId: paths.min(1),
    contractStatus: paths.min(1),
    merchant: paths,
    merchantName: paths,
    urList: listPaths.min(1),
    ignoredLists: listPaths,
    urId: z.array(z.union([path, paths.min(2)])).min(1),
    urStatus: paths,
    urDate: paths.min(1),
    urAmount: paths.min(1),
    urReceived: paths.min(1),
    urPaidOn: paths,
    urConstituted: paths,
    urFree: paths,
    urAcquirer: paths,
    urAcquirerName: paths,
    urScheme: paths,
    amountUnit: z.enum(AMOUNT_UNITS),
    changedAt: paths,
    lateAfterSeconds: z.number().nonnegative(),
    lists: z.enum(['complete', 'changes']),
    contractStatuses: labels(CONTRACT_STATUSES),
    urStatuses: labels(UR_STATUSES),
  })
  .partial()
  .refine((profile) => Buffer.byteLength(JSON.stringify(profile)) <= MAX_BYTES, `takes more than ${MAX_BYTES} bytes`);

export const validateProfile = (input: unknown): ProfileOverrides =>
  validated(profileSchema, input, 'The VeFlow profile is not valid.');
