import { expect, test } from 'vitest';
import { causesOf, restatementsOf, withRestatementsJoined } from '../../../domain/positions/past-changes.ts';
import { noMovements } from '../../../domain/positions/rules/journal.ts';

test('a UR of format 4 keeps its restatements in their order, and its count of past changes', () => {
  const late = { at: '2027-02-03T12:00:00.000Z', cause: 'LATE', webhookId: 'w2' };
  const restatements = [
    { month: '2026-11', receivedCents: 100, at: '2026-12-01T12:00:00.000Z', cause: 'LATE', webhookId: 'of-format-3' },
    { month: '2026-12', receivedCents: -40, ...late },
    { month: '2027-01', receivedCents: 40, ...late },
  ];
  const pastChanges = [
    { at: '2027-02-02T12:00:00.000Z', cause: 'REBUILD', from: '2026-11' },
    { ...late, from: '2026-12', byName: 'Ana' },
  ];

  const joined = withRestatementsJoined({ restatements, pastChanges });

  expect(joined.restatements).toBeUndefined();
  expect(restatementsOf(joined)).toEqual(restatements.map((one) => ({ ...noMovements(), ...one })));
  expect(causesOf(joined)).toEqual(pastChanges);
});
