import { expect, test } from 'vitest';
import { run } from '../support/processes.ts';

const simulate = (...options) => run(process.execPath, ['test/simulation/simulate.ts', ...options]);

test('a short simulation loses nothing', async () => {
  const { code, stdout } = await simulate('--histories', '40');
  expect(stdout).toContain('\n0 histories broke a guarantee');
  expect(stdout).toMatch(/the totals were read [1-9]/);
  expect(code).toBe(0);
});

test.each([
  ['sweeper', /was acknowledged and has no record|is RECEIVED/],
  ['ordering', /differs from the truth/],
])('it catches a sabotaged %s', async (sabotage, complaint) => {
  const { code, stdout } = await simulate('--histories', '400', '--sabotage', sabotage);
  expect(stdout).toMatch(complaint);
  expect(code).toBe(1);
});
