import { expect, test } from 'vitest';
import { run } from '../support/processes.ts';

const simulate = (...options) => run(process.execPath, ['test/simulation/simulate.ts', ...options]);

test('a short simulation loses nothing', async () => {
  const { code, stdout } = await simulate('--histories', '40');
  expect(stdout).toContain('\n0 histories broke a guarantee');
  expect(stdout).toMatch(/the totals were read [1-9]/);
  expect(stdout).toMatch(/undid [1-9]/);
  expect(stdout).toMatch(/made [1-9]\d* fetches/);
  expect(code).toBe(0);
});
