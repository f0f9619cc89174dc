import { expect, test } from 'vitest';
import { run } from '../support/processes.ts';

const simulate = (...options) => run(process.execPath, ['test/simulation/simulate.ts', ...options]);

test.each([
  ['sweeper', /was acknowledged and has no record|is RECEIVED/],
  ['ordering', /differs from the truth/],
])('the simulation catches a sabotaged %s', async (sabotage, complaint) => {
  const { code, stdout, stderr } = await simulate('--histories', '400', '--sabotage', sabotage);
  expect(stdout, stderr).toMatch(complaint);
  expect(code).toBe(1);
});
