import { vi } from 'vitest';
import { giveBack } from './takeover.ts';

// Files share a process. This is not left to `afterAll`, which does not run for a file that fails while it loads.
giveBack();
vi.useRealTimers().restoreAllMocks().unstubAllEnvs();
