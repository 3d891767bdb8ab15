import fc from 'fast-check';
import { afterAll } from 'vitest';
import { clearScratch, scratch, SOAK } from './support/files';

fc.configureGlobal({ seed: 1279, numRuns: SOAK ? 20_000 : 200 });
// No test may touch the library of whoever runs it.
process.env.JUDOU_HOME = scratch();
afterAll(clearScratch);
